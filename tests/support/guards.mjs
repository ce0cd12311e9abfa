// Asks the same of each kind of guard.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { connectGuard, createGuard } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { project } from './disk.mjs';

const rebased = (record, root) =>
  Object.fromEntries(Object.entries(record ?? {}).map(([name, value]) => [path.join(root, name), value]));

/** Runs `body` with a guard on a supplied layout, one on the real disk, and an asynchronous one. */
export function everywhere(name, { cwd = '.', options, ...layout }, body) {
  test(name, async (t) => {
    const root = project(t, layout);
    const settings = { cwd: path.join(root, cwd), ...options };
    const supplied = {
      files: rebased(layout.files, root),
      symlinks: rebased(layout.symlinks, root),
      directories: layout.directories?.map((directory) => path.join(root, directory)),
    };
    const guards = [
      createGuard({ ...supplied, ...settings }),
      openGuard(settings),
      await connectGuard(nodeHost(), settings),
    ];
    for (const guard of guards) await body(guard, root);
  });
}

/** `expected` has the code of each path's refusal, or `allowed`. */
export async function assertCodes(ask, expected) {
  const codes = {};
  for (const name of Object.keys(expected)) codes[name] = (await ask(name)).code ?? 'allowed';
  assert.deepEqual(codes, expected);
}

export const assertReads = (guard, expected) =>
  assertCodes((name) => guard.check('read_file', name), expected);

/** The keys of `expected` are a source and a destination, parted by a space. */
export const assertEnds = (ask, expected) => assertCodes((ends) => ask(...ends.split(' ')), expected);
