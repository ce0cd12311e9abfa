// What only Windows shows: 8.3 names, files in use, drive letters and reparse points.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { createTools } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';

const FILES = {
  '.agentsignore': '/sub/secret-notes.txt\n.env\n',
  '.env': 'hush',
  'sub/secret-notes.txt': 'hush',
  'sub/a.txt': 'one',
};
/** libuv's flag for opening a file without sharing it. */
const EXCLUSIVE = 0x10000000;

const said = async (tools, ...call) => (await tools.call(...call)).content[0].text;

/** The one 8.3 name in a directory that is not also a long one. */
const shortNameIn = (cwd) => /\S+~\S+/.exec(execFileSync('cmd', ['/c', 'dir', '/x'], { cwd }))[0];

/** An `fs` whose `realpath.native` fails, as libuv's does on a RAM disk. */
function onRamDisk() {
  const native = () => {
    throw Object.assign(new Error('illegal operation on a directory, realpath'), { code: 'EISDIR' });
  };
  return { ...fs, realpathSync: { native } };
}

// `npm run test:windows` runs these, so elsewhere the skip is never a failure.
describe('on Windows', { skip: process.platform !== 'win32' && 'needs Windows' }, () => {
  for (const [disk, options] of [
    ['a disk', {}],
    ['a RAM disk', { fs: onRamDisk() }],
  ]) {
    test(`on ${disk}, each spelling that opens a hidden file is refused`, (t) => {
      const cwd = project(t, { files: FILES });
      const guard = openGuard({ ...options, cwd });
      const short = shortNameIn(path.join(cwd, 'sub'));
      for (const name of ['.ENV', 'SUB\\Secret-Notes.TXT', `sub\\${short}`, `\\\\?\\${cwd}\\.env`]) {
        assert.equal(fs.readFileSync(path.resolve(cwd, name), 'utf8'), 'hush');
        assert.equal(guard.check('read_file', name).allowed, false, name);
      }
      assert.equal(guard.check('read_file', 'SUB/A.TXT').resolved, path.join(cwd, 'sub/a.txt'));
      assert.deepEqual(guard.walk(), ['sub/', 'sub/a.txt']);
    });
  }

  test('a reparse point that is no link, such as a cloud placeholder, is listed and searched', async (t) => {
    // libuv's listing calls every reparse point a link, and its lstat only those that are.
    const asLink = { isFile: () => false, isDirectory: () => false, isSymbolicLink: () => true };
    const readdirSync = (directory, options) =>
      fs
        .readdirSync(directory, options)
        .map((entry) => (entry.name ? { ...asLink, name: entry.name } : entry));
    const host = nodeHost({ fs: { ...fs, readdirSync } });
    const tools = await createTools(host, { cwd: project(t, { files: FILES }) });
    assert.equal(await said(tools, 'search_files_content', { path: '.', query: 'o' }), 'sub/a.txt:1:one');
  });

  test('the rules above the folder of a mapped drive apply', (t) => {
    const folder = path.join(project(t, { files: FILES }), 'sub');
    // Wine has no `subst`, so this acts as libuv does on such a drive.
    const real = (file) => path.join(file.replace(/^Q:\\/i, `${folder}\\`));
    const mapped =
      (call) =>
      (file, ...rest) =>
        call(real(file), ...rest);
    const calls = ['lstatSync', 'statSync', 'readdirSync', 'opendirSync', 'openSync'].map((name) => [
      name,
      mapped(fs[name]),
    ]);
    const drive = {
      ...fs,
      ...Object.fromEntries(calls),
      realpathSync: { native: mapped(fs.realpathSync.native) },
    };
    assert.deepEqual(nodeHost({ fs: drive }).stat('Q:\\'), { kind: 'symlink', target: folder });
    const guard = openGuard({ fs: drive, cwd: 'Q:\\' });
    assert.deepEqual(guard.filter(['secret-notes.txt', 'q:\\secret-notes.txt', 'a.txt']), ['a.txt']);
  });

  test('a file that another program has open is written, if it shares it or soon lets go', async (t) => {
    const file = path.join(project(t, { files: FILES }), 'sub/a.txt');
    const shared = fs.openSync(file, 'r');
    await nodeHost().write(file, Buffer.from('two'), Buffer.from('one'));
    assert.equal(fs.readFileSync(shared, 'utf8'), 'two');
    fs.closeSync(shared);
    const held = fs.openSync(file, EXCLUSIVE);
    await assert.rejects(nodeHost().write(file, Buffer.from('three')), { code: 'EBUSY' });
    setTimeout(() => fs.closeSync(held), 0);
    await nodeHost().write(file, Buffer.from('four'));
    assert.equal(fs.readFileSync(file, 'utf8'), 'four');
    assert.deepEqual(fs.readdirSync(path.dirname(file)), ['a.txt', 'secret-notes.txt']);
  });

  test('a move can change only the case of a name, and replaces no other file', async (t) => {
    const cwd = project(t, { files: { 'dir/a.txt': 'a', 'dir/b.txt': 'b' } });
    const renameSync = t.mock.fn(fs.renameSync);
    const tools = await createTools(nodeHost({ fs: { ...fs, renameSync } }), { cwd });
    const move = (source, destination) => said(tools, 'move_file', { source, destination });
    assert.match(await move('dir/a.txt', 'dir/A.txt'), /^Moved/);
    assert.match(await move('dir', 'DIR'), /^Moved/);
    assert.match(await move('dir/a.txt', 'dir/B.txt'), /already exists/);
    // Wine 8 takes such a rename and keeps the old name, so what was asked of it is checked.
    const asked = renameSync.mock.calls.map((call) =>
      call.arguments.map((file) => path.basename(file)).join(' to '),
    );
    assert.deepEqual(asked, ['a.txt to A.txt', 'dir to DIR']);
    assert.equal(fs.readFileSync(path.join(cwd, 'dir/b.txt'), 'utf8'), 'b');
  });

  test('a path that ends in a backslash is not written as a file', async (t) => {
    const cwd = project(t);
    const tools = await createTools(nodeHost(), { cwd });
    assert.match(await said(tools, 'write_file', { path: 'dir\\', content: '' }), /spelled as a directory/);
    assert.deepEqual(fs.readdirSync(cwd), []);
  });
});
