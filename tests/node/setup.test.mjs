// A test that is skipped for want of a program says that `npm run setup` installs it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { DEBIAN_PACKAGES, ENVIRONMENTS } from '../../scripts/lib/programs.mjs';
import { root } from '../../scripts/lib/shell.mjs';

test('setup installs every program that a test needs', () => {
  const needed = ['agents', 'browser', 'node', 'packaging', 'recipes']
    .map((folder) => path.join(root, 'tests', folder))
    .flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)))
    .filter((file) => file.endsWith('.mjs'))
    .flatMap((file) => fs.readFileSync(file, 'utf8').match(/\bneeds\([^)]*\)/g) ?? [])
    .flatMap((call) => call.match(/[\w-]+(?=')/g) ?? []);
  const installed = [
    ...Object.keys(DEBIAN_PACKAGES),
    ...Object.entries(ENVIRONMENTS).flatMap(([name, { programs }]) => [name, ...programs]),
  ];
  assert.ok(needed.includes('chromium'));
  assert.deepEqual(
    needed.filter((program) => !installed.includes(program)),
    [],
  );
});
