// Installs and builds what a script needs, so that each works on a fresh clone.
import fs from 'node:fs';
import path from 'node:path';
import { root, run } from './shell.mjs';

/** The folders whose imports are the packages of `dev`. */
const DEVELOPMENT_FOLDERS = ['scripts', 'tests', 'bench', 'www', 'examples'];

/** Runs `npm ci` in a folder of the checkout, unless its lock file is installed already. */
export function installDependencies(folder = '.') {
  const cwd = path.join(root, folder);
  const lock = fs.readFileSync(path.join(cwd, 'package-lock.json'));
  const installedLock = path.join(cwd, 'node_modules/.installed-lock.json');
  if (fs.existsSync(installedLock) && fs.readFileSync(installedLock).equals(lock)) return;
  // Standard output is left to the script itself.
  const options = { cwd, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' };
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], options);
  fs.writeFileSync(installedLock, lock);
}

/** Installs `dev`, and links it where Node will look for it. */
export function installDevelopmentPackages() {
  installDependencies('dev');
  for (const folder of DEVELOPMENT_FOLDERS) {
    const link = path.join(root, folder, 'node_modules');
    if (fs.lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    fs.rmSync(link, { recursive: true, force: true });
    fs.symlinkSync('../dev/node_modules', link, 'junction');
  }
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
