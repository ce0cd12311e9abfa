// Time and peak memory at a usual size and at ten times that, each in a process of its own.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compile, createGuard } from 'agentsignore';
import { openGuard } from 'agentsignore/node';
import { generatePaths, generateRules } from '../generate.mjs';
import { scratchDirectory } from '../inputs.mjs';
import { table } from '../measure.mjs';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const guardOn = (rules) => createGuard({ files: { '.agentsignore': rules } });

function manyPaths(count) {
  const paths = generatePaths(20_000);
  return times(count, (at) => `part${Math.floor(at / paths.length)}/${paths[at % paths.length]}`);
}

/** Each has its largest size, and what prepares a size and gives the work to time. */
const JOBS = {
  'Matcher.filter, paths': [
    2e6,
    (count, paths = manyPaths(count)) =>
      () =>
        compile(generateRules(203)).filter(paths),
  ],
  'Guard.filter, paths': [
    2e6,
    (count, paths = manyPaths(count)) =>
      () =>
        guardOn(generateRules(203)).filter(paths),
  ],
  'Glob rules, each of which matches a path': [
    90_000,
    (count) => () =>
      compile(times(count, (at) => `n${at}x*[ab].c?`).join('\n')).filter(
        times(count, (at) => `src/n${at}x-a.cc`),
      ),
  ],
  'check, directories deep': [
    15_000,
    (count) => () => guardOn('**/a/**/b').check('read_file', `${'a/'.repeat(count)}c`),
  ],
  'walk, entries in one directory': [
    200_000,
    (count, cwd = scratchDirectory()) => {
      times(count, (at) => fs.writeFileSync(`${cwd}/file${at}.txt`, ''));
      return () => openGuard({ cwd, extraRules: generateRules(203) }).walk();
    },
  ],
  'check, distinct paths': [
    1e6,
    (count, guard = openGuard({ cwd: scratchDirectory(), extraRules: generateRules(203) })) =>
      () => {
        for (let at = 0; at < count; at += 1) guard.check('read_file', `d${at}/f${at}`);
      },
  ],
  'New matchers of 203 rules': [
    10_000,
    (count, rules = generateRules(203)) =>
      () => {
        for (let at = 0; at < count; at += 1) compile(`${rules}\nf${at}`).ignores('a');
      },
  ],
};

const thisFile = fileURLToPath(import.meta.url);

export function scale() {
  const row = table('Growth', 'What', 'Size', 'ms', 'Peak MB', 'Size', 'ms', 'Peak MB');
  for (const [name, [largest]] of Object.entries(JOBS)) {
    const measure = (count) => [
      count,
      ...JSON.parse(execFileSync(process.execPath, [thisFile, name, count])),
    ];
    row(name, ...measure(largest / 10), ...measure(largest));
  }
}

if (process.argv[1] === thisFile) {
  const work = JOBS[process.argv[2]][1](Number(process.argv[3]));
  const start = performance.now();
  work();
  console.log(JSON.stringify([performance.now() - start, Math.round(process.resourceUsage().maxRSS / 1024)]));
}
