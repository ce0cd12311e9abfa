// A real tree, with a warm file cache.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { connectGuard, createTools } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { fdir } from 'fdir';
import ignore from 'ignore';
import { findProgram } from '../../scripts/lib/programs.mjs';
import { expectSame, race, table } from '../measure.mjs';

const QUERIES = [
  { query: 'get_random_u8' },
  { query: 'get_\\w+_u8\\b', is_regex: true },
  { query: '(?i)random_U8|entropy_pool', is_regex: true },
  { query: '[a-z]{3}_[a-z]{6}_[a-z]8$', is_regex: true },
];

/** The lines that ripgrep prints, if it is installed, obeying the files that we obey. */
function ripgrep(cwd, ...args) {
  const own = fs.existsSync(path.join(cwd, '.agentsignore')) ? ['--ignore-file', '.agentsignore'] : [];
  const flags = [
    '-j1',
    '--no-config',
    '--hidden',
    '--no-require-git',
    '--no-ignore-parent',
    '--no-ignore-global',
  ];
  const options = { cwd, encoding: 'utf8', maxBuffer: 1 << 28, stdio: ['ignore', 'pipe', 'inherit'] };
  const { stdout } = spawnSync(
    findProgram('rg'),
    [...flags, ...own, '-g!.git', '-g!.agentsignore', ...args],
    options,
  );
  return stdout.split('\n').slice(0, -1);
}

function hasRipgrep() {
  if (!findProgram('rg')) console.log('\nA row is skipped: it needs rg, which `npm run setup` installs.');
  return Boolean(findProgram('rg'));
}

/** As hosts use it: the top files' rules alone, and no nested ones. */
function topRules(cwd) {
  const files = ['.gitignore', '.agentsignore'].map((name) => path.join(cwd, name)).filter(fs.existsSync);
  return ignore().add(files.map((file) => fs.readFileSync(file, 'utf8')).join('\n'));
}

function withFdir(cwd) {
  const rules = topRules(cwd);
  return new fdir()
    .withRelativePaths()
    .exclude((name, directory) => name === '.git' || rules.ignores(directory.slice(cwd.length + 1)))
    .filter((name) => !rules.ignores(name))
    .crawl(cwd)
    .sync();
}

function listOnly(directory) {
  for (const entry of fs.readdirSync(directory, { withFileTypes: true }))
    if (entry.isDirectory() && entry.name !== '.git') listOnly(`${directory}/${entry.name}`);
}

const callTool = async (cwd, name, args) =>
  (await (await createTools(nodeHost(), { cwd })).call(name, args)).content[0].text;

export async function walk({ tree: cwd }) {
  if (!hasRipgrep()) return;
  const times = await race({
    walk: () => openGuard({ cwd }).walk(),
    directory_tree: () => callTool(cwd, 'directory_tree', { path: '.' }),
    'fdir with ignore': () => withFdir(cwd),
    'rg --files -j1': () => ripgrep(cwd, '--files'),
    'readdirSync alone': () => listOnly(cwd),
  });
  const files = times.walk.answer.filter((name) => fs.lstatSync(path.join(cwd, name)).isFile());
  expectSame('walk and rg', files, times['rg --files -j1'].answer);
  const row = table(`Listing ${files.length} files`, 'What', 'ms', 'Times as long as walk');
  for (const [name, { ms }] of Object.entries(times)) row(name, ms, ms / times.walk.ms);
}

export async function lists({ tree: cwd }) {
  const all = new fdir()
    .withRelativePaths()
    .exclude((name) => name === '.git')
    .crawl(cwd)
    .sync();
  const scattered = all.filter((_, at) => at % Math.ceil(all.length / 50) === 0);
  const later = () => connectGuard(nodeHost(), { cwd });
  const { walk: walked, ...times } = await race({
    walk: () => openGuard({ cwd }).walk(),
    filter: () => openGuard({ cwd }).filter(all),
    classify: () => openGuard({ cwd }).classify(all),
    'filter, asynchronous': async () => (await later()).filter(all),
    'classify, asynchronous': async () => (await later()).classify(all),
    [`filter of ${scattered.length} scattered paths`]: () => openGuard({ cwd }).filter(scattered),
  });
  const given = new Set(all);
  expectSame(
    'filter and walk',
    times.filter.answer,
    walked.answer.filter((name) => given.has(name)),
  );
  const row = table(`A list of ${all.length} paths on a real disk`, 'What', 'ms', 'Times as long as walk');
  for (const [name, { ms }] of Object.entries({ walk: walked, ...times })) row(name, ms, ms / walked.ms);
}

export async function check({ tree: cwd }) {
  const guard = openGuard({ cwd });
  const files = guard.walk().filter((name) => !name.endsWith('/'));
  const paths = files.filter((_, at) => at % Math.ceil(files.length / 4000) === 0);
  const withIgnore = (realpath) => () => {
    const rules = topRules(cwd);
    return paths
      .map((name) => realpath(path.resolve(cwd, name)))
      .filter((real) => !rules.ignores(path.relative(cwd, real)));
  };
  const { ours, ...peers } = await race({
    ours: () => {
      const { check: checkOne } = openGuard({ cwd });
      return paths.map((name) => checkOne('read_file', name).resolved);
    },
    'realpathSync with ignore': withIgnore(fs.realpathSync),
    'realpathSync.native with ignore': withIgnore(fs.realpathSync.native),
  });
  expectSame(
    'check and realpathSync',
    ours.answer,
    paths.map((name) => fs.realpathSync(path.join(cwd, name))),
  );
  const row = table('One path on a real disk', 'What', 'µs', 'Times as long as check');
  for (const [name, { ms }] of Object.entries({ check: ours, ...peers }))
    row(name, (ms * 1000) / paths.length, ms / ours.ms);
}

export async function search({ tree: cwd }) {
  if (!hasRipgrep()) return;
  const row = table('search_files_content, ms', 'Query', 'Hits', 'Ours', 'rg -j1', 'Times as long');
  const placesOf = (lines) => lines.flatMap((line) => /^[^:]+:\d+:/.exec(line) ?? []);
  for (const args of QUERIES) {
    const { ours, rg } = await race({
      ours: () => callTool(cwd, 'search_files_content', { path: '.', ...args }),
      rg: () => ripgrep(cwd, '-n', ...(args.is_regex ? [] : ['-F']), '-e', args.query),
    });
    expectSame('the search and rg', placesOf(ours.answer.split('\n')), placesOf(rg.answer));
    row(`\`${args.query.replace('|', '\\|')}\``, rg.answer.length, ours.ms, rg.ms, ours.ms / rg.ms);
  }
}
