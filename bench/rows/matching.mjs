// Lists of paths in memory. Each run compiles its rules anew, with default options.
import { compile, createGuard } from 'agentsignore';
import fastIgnore from 'fast-ignore';
import ignore from 'ignore';
import { anchoredRules, generatePaths, mixedRules, wildcardRules } from '../generate.mjs';
import { expectSame, race, table } from '../measure.mjs';

const BLOCK = 250;
/** npm ignore's time grows with paths times rules, so past this product it gets a sample of the paths. */
const MAX_IGNORE_WORK = 10_000_000;

function sampleOf(paths, rules) {
  const stride = Math.ceil((paths.length * rules) / MAX_IGNORE_WORK);
  return paths.filter((_, at) => Math.floor(at / BLOCK) % stride === 0);
}

function oneByOne(matcher, paths) {
  return paths.filter((path) => !matcher.ignores(path));
}

const WAYS = { filter: (matcher, paths) => matcher.filter(paths), ignores: oneByOne };

function withFastIgnore(rules, paths) {
  const ignores = fastIgnore(rules);
  return paths.filter((path) => !ignores(path));
}

async function besidePeers(way, cases) {
  const row = table(
    `Matcher.${way}, ns a path`,
    'Paths',
    'Rules',
    'Ours',
    'ignore',
    'fast-ignore',
    'Times faster',
  );
  for (const { name, paths, rules, count } of cases) {
    const sample = sampleOf(paths, count);
    const { ours, npm, fast } = await race({
      ours: () => WAYS[way](compile(rules), paths),
      npm: () => WAYS[way](ignore().add(rules), sample),
      fast: () => withFastIgnore(rules, paths),
    });
    const sampled = new Set(sample);
    expectSame(
      'ours and ignore',
      ours.answer.filter((path) => sampled.has(path)),
      npm.answer,
    );
    const times = [ours.ms / paths.length, npm.ms / sample.length, fast.ms / paths.length].map(
      (ms) => ms * 1e6,
    );
    row(name, count, ...times, Math.min(times[1], times[2]) / times[0]);
  }
}

export const filter = (inputs) => besidePeers('filter', inputs.cases());
export const ignores = (inputs) => besidePeers('ignores', inputs.cases());

/** The shapes of 11 rules, and of paths, on which the lead is smallest. Each has three draws of rules. */
export function shapes({ paths }) {
  const long = generatePaths(20_000, { long: true });
  const kinds = [
    ['wildcard rules', paths, (seed) => wildcardRules(11, seed)],
    ['anchored rules', paths, (seed) => anchoredRules(11, paths, seed)],
    ['long, non-ASCII', long, (seed) => mixedRules(11, seed)],
  ];
  const draws = ([name, list, rulesOf]) =>
    [1, 2, 3].map((seed) => ({ name, paths: list, rules: rulesOf(seed), count: 11 }));
  return besidePeers('filter', kinds.flatMap(draws));
}

const linesOf = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');

function outcomeOf(run) {
  try {
    run();
    return 'answered';
  } catch (error) {
    return error.code;
  }
}

/** Rules just inside each limit on work, and far past it. */
export async function limits() {
  const row = table('Limits on work, ms', 'What', 'Size', 'Outcome', 'Time');
  const [deep, names] = [`${'a/'.repeat(15_000)}b`, generatePaths(1000)];
  const guardOn = (rules) => createGuard({ files: { '.agentsignore': rules } });
  const cases = [
    [
      'permissions(), rules',
      20_000,
      90_000,
      (size) => guardOn(linesOf(size, (at) => `name${at}`)).permissions(),
    ],
    [
      '`**/a/` in one rule, on a path 15,000 deep',
      800,
      20_000,
      (size) => guardOn(`${'**/a/'.repeat(size)}x`).ignores(deep),
    ],
    [
      '`*{?,??}` in one rule, on 1,000 paths',
      6,
      13,
      (size) => compile(`${'*{?,??}'.repeat(size)}*[0-9]?`).filter(names),
    ],
  ];
  for (const [what, inside, past, run] of cases) {
    for (const [size, expected] of [
      [inside, 'answered'],
      [past, 'rules-unreadable'],
    ]) {
      const { ours } = await race({ ours: () => outcomeOf(() => run(size)) });
      expectSame(`${what}: the outcome and the expected one`, [ours.answer], [expected]);
      row(what, size, ours.answer, ours.ms);
    }
  }
}

export async function first(inputs) {
  const row = table(
    'compile and the first 50 paths, µs',
    'Rules',
    'Ours',
    'ignore',
    'fast-ignore',
    'Times faster',
  );
  const REPEATS = 10;
  const repeated = (run) => () => Array.from({ length: REPEATS }, run).at(-1);
  for (const { paths, rules, count } of [...inputs.cases()].slice(0, inputs.rules.length)) {
    const few = paths.slice(0, 50);
    const { ours, npm, fast } = await race({
      ours: repeated(() => compile(rules).filter(few)),
      npm: repeated(() => ignore().add(rules).filter(few)),
      fast: repeated(() => withFastIgnore(rules, few)),
    });
    expectSame('ours and ignore', ours.answer, npm.answer);
    row(
      count,
      ...[ours, npm, fast].map(({ ms }) => (ms * 1000) / REPEATS),
      Math.min(npm.ms, fast.ms) / ours.ms,
    );
  }
}

export async function layout(inputs) {
  const row = table(
    'createGuard(…).filter, ns a path',
    'Paths',
    'Rules',
    'Matcher.filter',
    'Layout of ignore files',
    'Times as long',
    'Layout of all paths',
    'Times as long',
  );
  for (const { name, paths, rules, count } of inputs.cases()) {
    const few = { '.agentsignore': rules };
    const all = { ...Object.fromEntries(paths.map((path) => [path, ''])), ...few };
    const { matcher, sparse, whole } = await race({
      matcher: () => compile(rules).filter(paths),
      sparse: () => createGuard({ files: few }).filter(paths),
      whole: () => createGuard({ files: all }).filter(paths),
    });
    // Only a guard knows that .git is git's own.
    const expected = matcher.answer.filter((path) => !/(^|\/)\.git(\/|$)/.test(path));
    for (const { answer } of [sparse, whole]) expectSame('the guard and the matcher', answer, expected);
    const ns = ({ ms }) => (ms * 1e6) / paths.length;
    row(name, count, ns(matcher), ns(sparse), sparse.ms / matcher.ms, ns(whole), whole.ms / matcher.ms);
  }
}
