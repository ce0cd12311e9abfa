// Checks the format, the lints and the types of all the code. With --fix, it formats first.
import fs from 'node:fs';
import path from 'node:path';
import { buildPackage, installDependencies, installDevelopmentPackages, runTool } from './lib/packages.mjs';
import { root, run } from './lib/shell.mjs';
import { TARGET, ensureToolchain } from './lib/toolchain.mjs';

const fixes = process.argv.includes('--fix');

ensureToolchain();
for (const manifest of ['Cargo.toml', 'fuzz/Cargo.toml']) {
  run('cargo', ['fmt', '--all', '--manifest-path', manifest, ...(fixes ? [] : ['--check'])]);
  run('cargo', [
    'clippy',
    '--workspace',
    '--manifest-path',
    manifest,
    '--locked',
    '--quiet',
    '--all-targets',
    '--',
    '-D',
    'warnings',
  ]);
}
run('cargo', [
  'clippy',
  '--package',
  'agentsignore-binding',
  '--locked',
  '--quiet',
  '--all-targets',
  '--target',
  TARGET,
  '--',
  '-D',
  'warnings',
]);

installDevelopmentPackages();
runTool('dev', 'prettier', 'prettier', [fixes ? '--write' : '--check', '--log-level', 'warn', '.']);
runTool('dev', 'oxlint', 'oxlint', ['--deny-warnings']);

// This checks the package's own types, and gives the projects that use it theirs.
buildPackage();
const examples = fs.readdirSync(path.join(root, 'examples')).map((name) => `examples/${name}`);
for (const folder of ['www', ...examples].filter((name) =>
  fs.existsSync(path.join(root, name, 'tsconfig.json')),
)) {
  if (fs.existsSync(path.join(root, folder, 'package-lock.json'))) installDependencies(folder);
  runTool('.', 'typescript', 'tsc', ['--project', folder, '--noEmit']);
}
