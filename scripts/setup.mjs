// Installs the programs without which `npm test` skips some tests and `npm run bench` some peers.
import fs from 'node:fs';
import path from 'node:path';
import { DEBIAN_PACKAGES, ENVIRONMENTS, installPrograms } from './lib/programs.mjs';
import { cache, condaCreate, fail } from './lib/shell.mjs';

installPrograms(Object.keys(DEBIAN_PACKAGES));

for (const [name, { packages, programs }] of Object.entries(ENVIRONMENTS)) {
  const prefix = path.join(cache, name);
  if (programs.every((program) => fs.existsSync(path.join(prefix, 'bin', program)))) continue;
  if (!condaCreate(prefix, packages)) fail(`Install micromamba, or ${programs.join(', ')} by other means.`);
}
