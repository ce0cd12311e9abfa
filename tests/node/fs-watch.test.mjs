import assert from 'node:assert/strict';
import nodeFs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { guardFs } from 'agentsignore/node';
import { markedProject } from '../support/marked.mjs';

function setUp(t, options) {
  const root = markedProject(t);
  const write = (name, text = `${Math.random()}`) => {
    nodeFs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    nodeFs.writeFileSync(path.join(root, name), text);
  };
  /** Writes a file until it is heard of. Events come in order, so all earlier ones have come by then. */
  async function writeUntilHeard(name, heard) {
    while (!heard.has(name)) {
      write(name);
      await sleep(20, undefined, { signal: t.signal });
    }
  }
  return { root, write, writeUntilHeard, fs: guardFs({ cwd: root, ...options }) };
}

const LIMIT = { timeout: 60_000 };

test('watch leaves out hidden names, also of a directory that is gone', LIMIT, async (t) => {
  const { root, fs, write, writeUntilHeard } = setUp(t);
  const heard = new Set();
  const watcher = fs.watch('.', 'buffer', (_, name) => heard.add(name.toString()));
  t.after(() => watcher.close());
  for (const name of ['.env', 'new.key']) write(name);
  nodeFs.rmSync(path.join(root, 'private'), { recursive: true });
  await writeUntilHeard('README.md', heard);
  assert.deepEqual([...heard], ['README.md']);
  assert.throws(() => fs.watch('.env'), { code: 'ENOENT', path: '.env' });
});

test(
  'a recursive watch follows new directories and changed rules, and opens no hidden one',
  LIMIT,
  async (t) => {
    const watched = [];
    const watch = (directory, ...rest) => (watched.push(directory), nodeFs.watch(directory, ...rest));
    const { root, fs, write, writeUntilHeard } = setUp(t, { fs: { ...nodeFs, watch } });
    const heard = new Set();
    const watcher = fs.watch('.', { recursive: true }).on('change', (_, name) => heard.add(name));
    t.after(() => watcher.close());
    for (const name of ['private/notes.txt', 'config/secret.txt', 'a/b/c.key', 'a/private/d', 'a/b/e'])
      write(name);
    await writeUntilHeard('a/b/f', heard);
    nodeFs.rmSync(path.join(root, 'a/b'), { recursive: true });
    await writeUntilHeard('a/b/g', heard);
    await writeUntilHeard('src/greet.js', heard);
    assert.deepEqual([...heard].toSorted(), ['a', 'a/b', 'a/b/e', 'a/b/f', 'a/b/g', 'src/greet.js']);
    assert.deepEqual(
      watched.filter((directory) => directory.includes('private')),
      [],
    );
    write('.agentsignore', '.env\n');
    await writeUntilHeard('private/notes.txt', heard);
  },
);

test('promises.watch does the same, and ends on its signal', LIMIT, async (t) => {
  const { fs, write, writeUntilHeard } = setUp(t);
  const [heard, stop] = [new Set(), new AbortController()];
  const listening = (async () => {
    for await (const { filename } of fs.promises.watch('config', { signal: stop.signal }))
      heard.add(filename);
  })();
  write('config/secret.txt');
  await writeUntilHeard('config/app.json', { has: () => heard.has('app.json') });
  stop.abort();
  await assert.rejects(listening, { name: 'AbortError' });
  assert.deepEqual([...heard], ['app.json']);
});

test('to watchFile a hidden file is absent, and unwatchFile stops it', LIMIT, async (t) => {
  const { fs, write, writeUntilHeard } = setUp(t);
  const [heard, sizes] = [new Set(), []];
  const listeners = { '.env': ({ size }) => sizes.push(size), 'README.md': () => heard.add('README.md') };
  const watchers = Object.entries(listeners).map(([name, listener]) =>
    fs.watchFile(name, { interval: 5 }, listener),
  );
  for (let round = 0; round < 3; round += 1) {
    write('.env');
    heard.clear();
    await writeUntilHeard('README.md', heard);
  }
  for (const [name, listener] of Object.entries(listeners)) fs.unwatchFile(name, listener);
  assert.deepEqual(sizes, [0]);
  assert.deepEqual(
    watchers.map((watcher) => watcher.listenerCount('change')),
    [0, 0],
  );
});
