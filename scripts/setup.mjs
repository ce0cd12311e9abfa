// Installs the programs without which `npm test` skips some tests and `npm run bench` some peers.
import fs from 'node:fs';
import path from 'node:path';
import { DEBIAN_PACKAGES, ENVIRONMENTS, findProgram } from './lib/programs.mjs';
import { cache, condaCreate, fail, findOnPath, run } from './lib/shell.mjs';

const missing = Object.entries(DEBIAN_PACKAGES)
  .filter(([program]) => !findProgram(program))
  .flatMap(([, names]) => names);
if (missing.length > 0) {
  if (process.getuid?.() !== 0 || !findOnPath('apt-get'))
    fail(`Install ${missing.join(', ')} with your package manager, and run this again.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missing], { env });
}

for (const [name, { packages, programs }] of Object.entries(ENVIRONMENTS)) {
  const prefix = path.join(cache, name);
  if (programs.every((program) => fs.existsSync(path.join(prefix, 'bin', program)))) continue;
  if (!condaCreate(prefix, packages)) fail(`Install micromamba, or ${programs.join(', ')} by other means.`);
}
