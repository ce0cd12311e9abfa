// Shows what an agent sees of the sample project, or of the directory given, and what it is refused.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { buildPackage } from './lib/packages.mjs';
import { root } from './lib/shell.mjs';

const MAX_LINES = 40;
const SAMPLE_SPELLINGS = [
  'src/greeting.js',
  'certs/public.key',
  'src/../.env',
  'src/settings.txt',
  'new.key',
];

const [given] = process.argv.slice(2);
const project = given
  ? path.resolve(process.env.INIT_CWD ?? '', given)
  : path.join(root, 'examples/sample-project');

/** Goes through the CLI, which makes names safe to print. */
function show(title, ...args) {
  const cli = [path.join(root, 'pkg/dist/cjs/cli.js'), '-C', project, ...args];
  const options = { encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'inherit'] };
  const { status, stdout } = spawnSync(process.execPath, cli, options);
  if (status !== 0 && status !== 1) process.exit(2);
  const lines = stdout.split('\n').slice(0, -1);
  const rows = lines.slice(0, MAX_LINES).map((line) => line.split('\t'));
  const widthOf = (column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  console.log(`\n${title} (agentsignore ${args.filter((arg) => !SAMPLE_SPELLINGS.includes(arg)).join(' ')})`);
  for (const cells of rows)
    console.log(`  ${cells.map((cell, column) => cell.padEnd(widthOf(column))).join('  ')}`.trimEnd());
  if (lines.length === 0) console.log('  Nothing.');
  if (lines.length > MAX_LINES) console.log(`  … and ${lines.length - MAX_LINES} more lines.`);
}

buildPackage();
show('What the agent sees', 'ls');
show('What is kept back, and why', 'ls', '--hidden');
if (!given) show('What it is told, however it spells a path', 'check', ...SAMPLE_SPELLINGS);
show('What is wrong in the ignore files', 'lint');
if (!given) console.log('\nTry your own project with: npm start -- DIR');
