// Installs the package as a user would, in an empty folder and with no Rust in reach.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findOnPath, root } from '../../scripts/lib/shell.mjs';

/** What the program prints. It must succeed. */
export function succeed(program, args, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', ...options });
  assert.equal(status, 0, `${program} ${args.join(' ')}\n${error ?? stdout + stderr}`);
  return stdout;
}

/** An environment whose PATH holds only what npm and git need. */
export function withoutRust(scratch) {
  const bin = path.join(scratch, 'bin');
  fs.mkdirSync(bin);
  for (const name of ['node', 'npm', 'sh', 'git', 'basename', 'sed', 'uname'].filter(findOnPath))
    fs.symlinkSync(findOnPath(name), path.join(bin, name));
  // `npm test` tells its children of its own project, which the new one must not hear of.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)|^NODE_TEST/.test(name),
  );
  return { ...Object.fromEntries(inherited), PATH: bin };
}

/** The working tree without what is installed or built in it. */
export function freshCopy(scratch) {
  const copy = path.join(scratch, 'repository');
  const filter = (source) =>
    !['.git', 'node_modules', 'target', 'dist', 'corpus'].includes(path.basename(source));
  fs.cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter });
  return copy;
}

/** Gives a new project that depends on `source`, with the programs of tests/packaging/consumer in it. */
export function install(scratch, source, env) {
  const cwd = path.join(scratch, 'consumer');
  fs.cpSync(path.join(root, 'tests/packaging/consumer'), cwd, { recursive: true });
  fs.writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }\n');
  succeed('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source], { cwd, env });
  return cwd;
}

/** What consumer/scenario.mjs must give, wherever it runs. */
export const SCENARIO = {
  filtered: ['tea'],
  refused: 'ignored',
  walked: ['notes.txt'],
  found: 'notes.txt:2:needle',
  command: 'ignored',
  redacted: 'got [hidden by .agentsignore]',
  thrown: 'rules-unreadable',
};

export const SMALL_PROJECT = { files: { '.agentsignore': '*.key\n', 'a.key': 'two', 'a.txt': '' } };
