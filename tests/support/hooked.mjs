// A project that has the package installed, as the tests of `install` and `hook` need it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

const manifest = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
export const cli = path.join(root, manifest.bin.agentsignore);

/** Copies the built package into a `node_modules` below `directory`, and gives the copy's command. */
export function addPackage(directory) {
  const copy = path.join(directory, 'node_modules/agentsignore');
  for (const part of ['package.json', 'pkg/dist'])
    fs.cpSync(path.join(root, part), path.join(copy, part), { recursive: true });
  return path.join(copy, manifest.bin.agentsignore);
}

/** Lays the package out as `npm install --global --prefix` does, and gives the directory for PATH. */
export function addGlobalPackage(prefix) {
  fs.mkdirSync(path.join(prefix, 'bin'), { recursive: true });
  fs.symlinkSync(addPackage(path.join(prefix, 'lib')), path.join(prefix, 'bin/agentsignore'));
  return path.join(prefix, 'bin');
}

export const agentsignore = (cwd, ...args) =>
  spawnSync(process.execPath, [cli, ...args], { cwd, encoding: 'utf8' });

/** The command that an agent's settings hold for the time before a tool runs. */
export function installedCommand(project, agent) {
  const file = agent === 'codex' ? '.codex/hooks.json' : `.${agent}/settings.json`;
  const { hooks } = JSON.parse(fs.readFileSync(path.join(project, file), 'utf8'));
  return (hooks.PreToolUse ?? hooks.BeforeTool).at(-1).hooks[0].command;
}

/** Runs such a command as an agent does. `answer` is what it printed, parsed. */
export function runHook(command, event, { cwd, env, bin = [] }) {
  const PATH = [...bin, path.dirname(process.execPath)].join(path.delimiter);
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], {
    cwd,
    env: { PATH, HOME: cwd, ...env },
    input: JSON.stringify({ cwd, ...event }),
    encoding: 'utf8',
  });
  return { status, stderr, answer: stdout ? JSON.parse(stdout) : undefined };
}
