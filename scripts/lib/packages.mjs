// Installs and builds what a script needs, so that each works on a fresh clone.
import fs from 'node:fs';
import path from 'node:path';
import { root, run } from './shell.mjs';

/** Runs `npm ci` in a folder of the checkout, unless its lock file is installed already. */
export function installDependencies(folder = '.') {
  const cwd = path.join(root, folder);
  const installed = fs.statSync(path.join(cwd, 'node_modules/.package-lock.json'), { throwIfNoEntry: false });
  if (installed && installed.mtimeMs >= fs.statSync(path.join(cwd, 'package-lock.json')).mtimeMs) return;
  // Standard output is left to the script itself.
  const options = { cwd, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' };
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], options);
}

/** Runs the command of a package that is installed in a folder of the checkout. */
export function runTool(folder, name, command, args, options) {
  const directory = path.join(root, folder, 'node_modules', name);
  const { bin } = JSON.parse(fs.readFileSync(path.join(directory, 'package.json'), 'utf8'));
  run(process.execPath, [path.join(directory, bin[command] ?? bin), ...args], options);
}

export function buildPackage() {
  installDependencies();
  run(process.execPath, ['scripts/build-package.mjs']);
}
