// Runs programs for the other scripts.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
/** Tools are kept outside the checkout, so that a fresh clone finds them. */
export const cache = path.join(
  process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'),
  'agentsignore',
);

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Ends this process if the program fails. */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) fail(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`);
}

/** What the program prints, or undefined if it is absent or fails. */
export function output(program, args, options) {
  const { status, stdout } = spawnSync(program, args, {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    ...options,
  });
  return status === 0 ? stdout.trim() : undefined;
}

export function prependToPath(directory) {
  process.env.PATH = directory + path.delimiter + process.env.PATH;
}

export function findOnPath(name) {
  const places = process.env.PATH.split(path.delimiter).map((directory) => path.join(directory, name));
  return places.find((place) => fs.existsSync(place));
}

/** Creates a conda-forge environment. False if no conda client is installed. */
export function condaCreate(prefix, packages) {
  const client = ['micromamba', 'mamba', 'conda'].find((name) => output(name, ['--version']));
  if (!client) return false;
  fs.rmSync(prefix, { recursive: true, force: true });
  run(client, ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
  return true;
}
