import { execFileSync, spawnSync } from 'node:child_process';
import os from 'node:os';
import { findProgram } from './needs.mjs';

const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: '1' };

export function git(cwd, ...args) {
  return execFileSync(findProgram('git'), args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

/** For each path, the line that git says decides it, or undefined. */
export function checkIgnore(cwd, paths) {
  const args = ['-c', 'core.ignoreCase=false', 'check-ignore', '-z', '-v', '-n', '--no-index', '--stdin'];
  const input = paths.map((path) => `./${path.replace(/\/$/, '')}\0`).join('');
  const { stdout, stderr, status } = spawnSync(findProgram('git'), args, {
    cwd,
    env,
    input,
    encoding: 'utf8',
  });
  if (status > 1) throw new Error(stderr);
  const fields = stdout.split('\0');
  return paths.map((_, at) => {
    const [, line, pattern] = fields.slice(4 * at, 4 * at + 3);
    return line ? { line: Number(line), pattern } : undefined;
  });
}

/** Before 2.52, git wrongly lets the stars of `foo**` stand for directories. */
export function gitMisreads() {
  const [major, minor] = /(\d+)\.(\d+)/.exec(git('.', '--version')).slice(1).map(Number);
  return major > 2 || minor >= 52 ? () => false : (line) => /[^/*]\*\*/.test(line);
}
