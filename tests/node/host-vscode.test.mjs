// What `vscodeHost` does on disks that the real editor's tests cannot give it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connectGuard } from 'agentsignore';
import { vscodeHost } from 'agentsignore/web';

const uriOf = (path) => ({ scheme: 'memory', authority: '', path, with: (change) => uriOf(change.path) });

/** A workspace with one directory, `/`, whose names compare as `keyOf` makes them. It can only be read. */
function hostOn(files, keyOf) {
  const textAt = ({ path }) => {
    const name = Object.keys(files).find((stored) => keyOf(`/${stored}`) === keyOf(path));
    if (name === undefined) throw Object.assign(new Error(path), { code: 'FileNotFound' });
    return files[name];
  };
  const fs = {
    stat: async (uri) => ({ type: 1, size: textAt(uri).length, mtime: 0 }),
    readFile: async (uri) => Buffer.from(textAt(uri)),
    readDirectory: async () => Object.keys(files).map((name) => [name, 1]),
  };
  return vscodeHost({ workspace: { fs } }, uriOf('/'));
}

test('a rule ignores case only where the workspace does, and finding out writes nothing', async () => {
  const files = { '.agentsignore': 'secrets\n', Secrets: '' };
  const ignores = async (keyOf) => (await connectGuard(hostOn(files, keyOf))).ignores('Secrets');
  assert.equal(await ignores((name) => name), false);
  assert.equal(await ignores((name) => name.toLowerCase()), true);
});

test('two names that differ in case show that it counts, and names without letters show nothing', async () => {
  assert.equal(await hostOn({ a: '', A: '' }, (name) => name).ignoresCase('/'), false);
  assert.equal(await hostOn({ 1: '' }, (name) => name).ignoresCase('/'), undefined);
});
