// delete_file, and moves and writes of names that need care.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTools } from 'agentsignore';
import { snapshot, workbench } from '../support/tools.mjs';

test('delete_file takes files, and links without what they point to', async (t) => {
  const symlinks = { link: 'd/kept', door: 'd', dangling: 'nothing' };
  const { ok, cwd } = await workbench(t, { files: { a: '', 'd/kept': 'kept' }, symlinks });
  assert.equal(
    await ok('delete_file', { paths: ['a', 'link', 'door', 'dangling'] }),
    'Deleted "a".\nDeleted "link".\nDeleted "door".\nDeleted "dangling".',
  );
  assert.deepEqual(snapshot(cwd), { 'd/': '', 'd/kept': 'kept' });
});

test('delete_file takes no directory, and nothing if one path is refused', async (t) => {
  const files = { '.agentsignore': '*.key\n', 'keys/a.key': '', a: '', 'd/b': '', '.git/config': '' };
  const { error, cwd } = await workbench(t, { files, symlinks: { door: 'd' } });
  const before = snapshot(cwd);
  for (const [paths, expected] of [
    [['d'], /is a directory\. .*remove_directory/],
    [['door/'], /spelled as a directory/],
    [['missing'], /does not exist/],
    [['a', 'keys/a.key'], /^ignored/],
    [['a', 'keys'], /^holds-hidden/],
    [['a', '.git/config'], /^protected/],
  ])
    assert.match(await error('delete_file', { paths }), expected);
  assert.deepEqual(snapshot(cwd), before);
  assert.match(
    await error('delete_file', { paths: ['a', 'missing'] }),
    /^failed: Deleted "a"\.\npath "missing"/,
  );
});

test('a link loop can be moved and deleted, and so can its directory', async (t) => {
  const { ok, cwd } = await workbench(t, { symlinks: { self: 'self', 'd/a': 'b', 'd/b': 'a' } });
  await ok('move_file', { source: 'self', destination: 'other' });
  await ok('move_file', { source: 'd', destination: 'e' });
  await ok('delete_file', { paths: ['other', 'e/a', 'e/b'] });
  await ok('remove_directory', { paths: ['e'] });
  assert.deepEqual(snapshot(cwd), {});
});

/** A Windows drive that ignores case. `names` is its top directory, and each change is kept in `changes`. */
async function windowsTools(names) {
  const changes = [];
  const kindOf = (name) => (name.includes('.') ? 'file' : 'directory');
  const tools = await createTools({
    cwd: 'C:\\',
    platform: 'windows',
    stat(path) {
      if (path === 'C:\\') return { kind: 'directory' };
      const matches = (name) => `C:\\${name}`.toLowerCase() === path.toLowerCase();
      const storedName = names.find((name) => `C:\\${name}` === path) ?? names.find(matches);
      return storedName && { kind: kindOf(storedName), storedName };
    },
    list: (path) => (path === 'C:\\' ? names.map((name) => ({ name, kind: kindOf(name) })) : []),
    read: () => new Uint8Array(),
    write: (path) => changes.push(path),
    rename: (from, to) => changes.push(`${from} ${to}`),
  });
  return { changes, say: async (...call) => (await tools.call(...call)).content[0].text };
}

test('on Windows a path that ends in \\ is no name for a file', async () => {
  const { say, changes } = await windowsTools(['a.txt']);
  for (const path of ['new\\', 'new\\.', 'new/']) {
    assert.match(await say('write_file', { path, content: '' }), /spelled as a directory/);
    assert.match(await say('move_file', { source: 'a.txt', destination: path }), /spelled as a directory/);
  }
  assert.deepEqual(changes, []);
});

test('a move may change only the case of a name, but never onto another entry', async () => {
  const { say, changes } = await windowsTools(['a.txt', 'src', 'b.txt', 'B.txt']);
  assert.match(await say('move_file', { source: 'a.txt', destination: 'A.txt' }), /^Moved/);
  assert.match(await say('move_file', { source: 'src', destination: 'Src' }), /^Moved/);
  for (const [source, destination] of [
    ['a.txt', 'B.TXT'],
    ['b.txt', 'B.txt'],
    ['a.txt', 'a.txt'],
  ])
    assert.match(await say('move_file', { source, destination }), /already exists/);
  assert.deepEqual(changes, ['C:\\a.txt C:\\A.txt', 'C:\\src C:\\Src']);
});
