// The programs that some tests need, where to find them and how to get them.
import fs from 'node:fs';
import path from 'node:path';
import { cache, fail, findOnPath, run } from './shell.mjs';

/** What `npm run setup` installs with apt, by the program that they bring. */
export const DEBIAN_PACKAGES = {
  chromium: ['chromium'],
  firefox: ['firefox-esr'],
  rg: ['ripgrep'],
  mkntfs: ['ntfs-3g'],
  setfacl: ['acl'],
  getfattr: ['attr'],
  bwrap: ['bubblewrap'],
  socat: ['socat'],
  bash: ['bash'],
  zsh: ['zsh'],
  grep: ['grep'],
  rev: ['util-linux'],
  wine: ['wine', 'wine64'],
};

/** conda-forge environments in the cache, which `npm run setup` creates. */
export const ENVIRONMENTS = {
  runtimes: { packages: ['deno', 'bun', 'git'], programs: ['deno', 'bun', 'git'] },
  'code-server': { packages: ['code-server=4.114.0'], programs: ['code-server'] },
  'newest-node': { packages: ['nodejs'], programs: ['node'] },
};

/** Programs that are not to be confused with their namesake on PATH. */
const ONLY_CACHED = { 'newest-node': 'newest-node/bin/node' };

const OTHER_NAMES = { chromium: ['chromium-browser', 'google-chrome'], firefox: ['firefox-esr'] };

/** A program's path: from a variable such as CHROMIUM or CODE_SERVER, else the cache, else PATH. */
export function findProgram(name) {
  if (process.platform === 'win32') return findOnPath(`${name}.exe`);
  const cached = Object.keys(ENVIRONMENTS).map((environment) =>
    path.join(cache, ONLY_CACHED[name] ?? `${environment}/bin/${name}`),
  );
  return (
    process.env[name.toUpperCase().replaceAll('-', '_')] ||
    cached.find((place) => fs.existsSync(place)) ||
    [name, ...(OTHER_NAMES[name] ?? [])].map(findOnPath).find(Boolean)
  );
}

/** Installs with apt those of some programs that are missing, or says what to install. */
export function installPrograms(programs) {
  const missing = programs
    .filter((program) => !findProgram(program))
    .flatMap((program) => DEBIAN_PACKAGES[program]);
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0 || !findOnPath('apt-get'))
    fail(`Install ${missing.join(', ')} with your package manager, and run this again.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missing], { env });
}
