import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { AgentsIgnoreError, connectGuard } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { project } from '../support/disk.mjs';

const LAYOUT = {
  files: {
    '.agentsignore': '/conf/hush\n*.CRT',
    '.gitignore': '*.log',
    'conf/hush': '',
    'src/.agentsignore': 'hush*',
    'src/hush.txt': '',
    'src/main.c': '',
  },
  directories: ['.git'],
  symlinks: { 'to-hush': 'door/hush.txt', door: 'src' },
};

const FAULTS = {
  throws() {
    throw new Error('the link leads to hush.txt');
  },
  'throws what is no error'() {
    // oxlint-disable-next-line no-throw-literal -- hosts do
    throw null;
  },
  rejects: () => Promise.reject(new Error('the link leads to hush.txt')),
  'answers null': () => null,
  'answers a number': () => 7,
  'answers a string': async () => 'file',
  'answers an unknown kind': () => ({ kind: 'folder' }),
  'answers entries without kinds': () => [{ name: 'a' }],
  'answers an entry with a slash': () => [{ name: '../conf/hush', kind: 'file' }],
  'answers a link without a target': () => ({ kind: 'symlink' }),
};

/** A real disk whose call number `failing` goes wrong. */
function hostFailingAt(failing, fault) {
  const real = nodeHost();
  const host = { cwd: real.cwd, platform: real.platform, calls: 0 };
  // Without versions each ignore file is read at each call, so every run makes the same calls.
  const unversioned = (stat) => stat && { ...stat, version: undefined };
  const sound = { ...real, stat: (path) => unversioned(real.stat(path)) };
  for (const name of ['stat', 'list', 'read', 'ignoresCase'])
    host[name] = (path) => (host.calls++ === failing ? fault() : sound[name](path));
  return host;
}

/** What a sound guard refuses or leaves out. Each says whether the guard let it through. */
const LEAKS = {
  check: async (guard) => (await guard.check('read_file', 'to-hush')).allowed,
  ignores: async (guard) => !(await guard.ignores('src/hush.txt')),
  checkDelete: async (guard) => (await guard.checkDelete('src')).allowed,
  checkMove: async (guard) => (await guard.checkMove('conf', 'settings')).allowed,
  filter: async (guard) => (await guard.filter(['to-hush', 'conf/hush', 'door/hush.txt'])).length > 0,
  filterEntries: async (guard) =>
    (await guard.filterEntries('door', [{ name: 'hush.txt', kind: 'file' }])).length > 0,
  walk: async (guard) => (await guard.walk()).some((path) => path.includes('hush')),
};

describe('with each host call failing in turn', () => {
  for (const [method, leaks] of Object.entries(LEAKS)) {
    test(`${method} lets nothing hidden through`, async (t) => {
      const cwd = project(t, LAYOUT);
      const sound = hostFailingAt(-1);
      assert.equal(await leaks(await connectGuard(sound, { cwd })), false);
      for (const [name, fault] of Object.entries(FAULTS)) {
        for (let failing = 0; failing < sound.calls; failing += 1) {
          const outcome = await connectGuard(hostFailingAt(failing, fault), { cwd })
            .then(leaks)
            .catch((error) => error);
          const isRefusal = outcome instanceof AgentsIgnoreError && !outcome.message.includes('hush.txt');
          assert.ok(outcome === false || isRefusal, `call ${failing} ${name}: ${outcome}`);
        }
      }
    });
  }

  test('a visible file is refused, and is allowed again by the next call', async (t) => {
    const cwd = project(t, LAYOUT);
    const sound = hostFailingAt(-1);
    const guard = await connectGuard(sound, { cwd });
    const opening = sound.calls;
    const isAllowed = async (by) => (await by.check('read_file', 'src/main.c')).allowed;
    await isAllowed(guard);
    for (let failing = opening; failing < sound.calls; failing += 1) {
      const failed = await connectGuard(hostFailingAt(failing, FAULTS.rejects), { cwd });
      assert.deepEqual([await isAllowed(failed), await isAllowed(failed)], [false, true], `call ${failing}`);
    }
  });
});
