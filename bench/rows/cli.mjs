// The command as a whole process, which is what each hook pays.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findProgram } from '../../scripts/lib/programs.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { expectSame, median, race, table } from '../measure.mjs';

const cli = path.join(root, 'pkg/dist/cjs/cli.js');
const PROCESSES = 41;

const outputOf = (program, args, options) =>
  spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'inherit'],
    ...options,
  }).stdout;

function timed(args, options) {
  const start = performance.now();
  const output = outputOf(process.execPath, args, options);
  return { ms: performance.now() - start, output };
}

export function cliCheck() {
  const row = table('agentsignore check PATH as a whole process, ms', 'Ours', "node -e ''", 'Times as long');
  const options = { cwd: path.join(root, 'examples/sample-project') };
  const runs = Array.from({ length: PROCESSES }, () => [
    timed([cli, 'check', 'src/greeting.js'], options),
    timed(['-e', ''], options),
  ]);
  expectSame(
    'check and its answer',
    runs.map(([ours]) => ours.output),
    ['allowed\tsrc/greeting.js\n'],
  );
  const [ours, bare] = [0, 1].map((at) => median(runs.map((run) => run[at].ms)));
  row(ours, bare, ours / bare);
}

export async function cliLs({ tree: cwd }) {
  const rg = findProgram('rg');
  if (!rg) return console.log('\ncliLs needs ripgrep; `npm run setup` installs it.');
  const row = table(
    'agentsignore ls as a whole process, ms',
    'Files',
    'Ours',
    'rg --files -j1',
    'Times as long',
  );
  // So that ripgrep lists the same files: dotfiles too, by the same ignore files.
  const sameFiles = [
    '--hidden',
    '--no-require-git',
    '--no-ignore-global',
    '--no-ignore-parent',
    '--no-ignore-dot',
    '--ignore-file=.agentsignore',
    '-g!.git',
    '-g!.agentsignore',
  ];
  const { ours, theirs } = await race({
    ours: () => outputOf(process.execPath, [cli, 'ls'], { cwd }),
    theirs: () => outputOf(rg, ['--files', '-j1', ...sameFiles], { cwd }),
  });
  // Ripgrep leaves links out.
  const isFile = (name) => fs.lstatSync(path.join(cwd, name)).isFile();
  const [listed, expected] = [ours, theirs].map(({ answer }) => answer.split('\n').slice(0, -1));
  expectSame('ls and rg', listed.filter(isFile), expected);
  row(listed.length, ours.ms, theirs.ms, ours.ms / theirs.ms);
}
