import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

const { bin, version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
export { version };
export const cli = path.join(root, bin.agentsignore);

/** Runs the built command as if in `cwd`. Gives its `status`, `stdout` and `stderr`. */
export const runCli = (cwd, args, input) =>
  spawnSync(process.execPath, [cli, '-C', cwd, ...args], { input, encoding: 'utf8' });
