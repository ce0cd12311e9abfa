// list_directory, directory_tree, read_file and read_multiple_files.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { needsPosix } from '../support/needs.mjs';
import { rounds, seeded } from '../support/seeded.mjs';
import { callUnprivileged, refillingHost, workbench } from '../support/tools.mjs';

const numbered = (count, make) => Array.from({ length: count }, (_, at) => make(String(at).padStart(4, '0')));
const emptyFiles = (names) => Object.fromEntries(names.map((name) => [name, '']));

test('a listing is in order, marks each kind, and counts gitignored entries but not hidden ones', async (t) => {
  const { ok, at } = await workbench(t, {
    files: {
      '.agentsignore': '*.key\n',
      '.gitignore': '*.log\n*.key\n',
      ...emptyFiles(['b', 'a/c', 'a.key', 'x.log', 'two\nlines']),
    },
    symlinks: { link: 'b', shortcut: 'a.key' },
  });
  execFileSync('mkfifo', [at('pipe')]);
  const rest = 'b\nlink (link)\npipe (special file)\n"two\\nlines"';
  const note = '[1 gitignored entry left out. Pass such a path itself to use it.]';
  assert.equal(await ok('list_directory', { path: '.' }), `.gitignore\na/\n${rest}\n${note}`);
  assert.equal(await ok('directory_tree', { path: '.' }), `.gitignore\na/\na/c\n${rest}\n${note}`);
});

test('a directory of hidden files looks just like an empty one', async (t) => {
  const files = { '.agentsignore': '*.key\n', 'keys/a.key': '' };
  const { ok } = await workbench(t, { files, directories: ['empty'] });
  for (const name of ['list_directory', 'directory_tree'])
    for (const path of ['keys', 'empty']) assert.equal(await ok(name, { path }), '[No entries.]');
});

test('a gitignored directory or file is shown when asked for by name', async (t) => {
  const { ok } = await workbench(t, { files: { '.gitignore': 'dist/\n', 'dist/a.js': 'built' } });
  assert.equal(await ok('list_directory', { path: 'dist' }), 'a.js');
  assert.equal(await ok('read_file', { path: 'dist/a.js' }), 'built');
});

test('a tree stops at max_depth and does not follow a link', async (t) => {
  const { ok } = await workbench(t, { files: { 'a/b/c/d': '' }, symlinks: { 'a/up': '..' } });
  assert.match(
    await ok('directory_tree', { path: 'a', max_depth: 2 }),
    /^a\/b\/\na\/b\/c\/\na\/up\/? \(link\)$/,
  );
  assert.match(await ok('directory_tree', { path: 'a', max_depth: 2 ** 40 }), /a\/b\/c\/d\n/);
});

test('a long listing comes in pages, and a large tree to the depth that fits', async (t) => {
  const names = numbered(2100, (number) => `f${number}`);
  const { ok } = await workbench(t, { files: emptyFiles([...names.map((name) => `a/b/${name}`), 'z']) });
  const first = (await ok('list_directory', { path: 'a/b' })).split('\n');
  assert.equal(first.pop(), '[Cut after entry 2000 of 2100. Call again with offset 2000 for more.]');
  const second = (await ok('list_directory', { path: 'a/b', offset: 2000 })).split('\n');
  assert.deepEqual([...first, ...second], names);
  assert.equal(
    await ok('list_directory', { path: 'a/b', offset: 2100 }),
    '[The listing has only 2100 entries.]',
  );
  assert.match(
    await ok('directory_tree', { path: '.' }),
    /^a\/\na\/b\/\nz\n\[Cut to 3 of 2103 entries, at depth 2\. /,
  );
});

test('a path of the wrong kind gets an error that says what to do', async (t) => {
  const { error, at } = await workbench(t, { files: { 'd/a': '' }, symlinks: { dangling: 'nothing' } });
  execFileSync('mkfifo', [at('pipe')]);
  for (const [name, path, expected] of [
    ['list_directory', 'missing', /does not exist\. Use list_directory/],
    ['list_directory', 'd/a', /is not a directory/],
    ['directory_tree', 'pipe', /is not a directory/],
    ['read_file', 'dangling', /"dangling" does not exist/],
    ['read_file', 'd/a/b', /does not exist/],
    ['read_file', 'd', /is a directory\. Use list_directory/],
    ['read_file', 'pipe', /is not a regular file/],
  ])
    assert.match(await error(name, { path }), expected);
});

test('a device is neither read, searched nor written', needsPosix(), async (t) => {
  const { error } = await workbench(t, {}, { roots: ['/dev'] });
  for (const [name, args] of [
    ['read_file'],
    ['search_files_content', { query: 'a' }],
    ['write_file', { content: '' }],
  ])
    assert.match(await error(name, { path: '/dev/zero', ...args }), /is not a regular file/);
});

test('what cannot be opened is counted, and stops no listing or search', async (t) => {
  const { cwd, at } = await workbench(t, { files: { 'locked/a': 'x', closed: 'x', open: 'x' } });
  for (const name of ['locked', 'closed']) fs.chmodSync(at(name), 0);
  const results = callUnprivileged(cwd, [
    ['directory_tree', { path: '.' }],
    ['search_files_content', { path: '.', query: 'x' }],
    ['read_file', { path: 'closed' }],
    ['list_directory', { path: 'locked' }],
  ]);
  fs.chmodSync(at('locked'), 0o755);
  assert.deepEqual(results.slice(0, 3), [
    'closed\nlocked/\nopen\n[1 directory could not be opened.]',
    'open:1:x\n[1 directory could not be opened.]\n[1 file could not be read.]',
    'path "closed" cannot be used: permission is denied.',
  ]);
  assert.match(results[3], /^path "locked" .*(EACCES|permission)/);
});

test('a file is read as it is, in whole or by lines', async (t) => {
  const { ok, error } = await workbench(t, { files: { a: '\ufeffone\r\n\ufefftwo\nthree', empty: '' } });
  assert.equal(await ok('read_file', { path: 'a' }), 'one\r\n\ufefftwo\nthree');
  assert.equal(await ok('read_file', { path: 'a', offset: 3 }), 'three');
  assert.equal(
    await ok('read_file', { path: 'a', offset: 2, limit: 1 }),
    '\ufefftwo\n[Cut before line 3. Call read_file with offset 3 for more.]',
  );
  assert.equal(
    await error('read_file', { path: 'a', offset: 4 }),
    'failed: path "a" ends before that: it has 3 lines.',
  );
  assert.equal(await ok('read_file', { path: 'empty' }), '[The file is empty.]');
});

test('a binary file is not shown, and bytes that are not UTF-8 come with a warning', async (t) => {
  const files = { image: Buffer.from([137, 80, 0, 1]), latin: Buffer.from('caf\xe9\n', 'latin1') };
  const { ok, error } = await workbench(t, { files });
  assert.match(await error('read_file', { path: 'image' }), /is a binary or UTF-16 file/);
  assert.match(
    await ok('read_file', { path: 'latin' }),
    /^caf\ufffd\n\[\ufffd may stand for bytes that are not UTF-8\. .* lose them\.\]$/,
  );
});

test('following the notes gives back a whole file, however the host cuts it into chunks', async (t) => {
  const { pick, some, below } = seeded(1);
  let chunkSize;
  const host = (disk) => ({
    async *readChunks(path) {
      const bytes = disk.read(path);
      for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
    },
  });
  const { ok, at } = await workbench(t, {}, { host });
  const cuts = new Set();
  for (let round = 0; round < rounds(25); round += 1) {
    const line = () => pick(['a', 'é', '€', '😀']).repeat(pick([0, 1, 50, 6125, 12_249, 12_250, 50_000]));
    const text = `x${some(1, 6, line).join(pick(['\n', '\r\n']))}${pick(['', '\n'])}`;
    fs.writeFileSync(at('a'), text);
    chunkSize = pick([997, 1 << 16, 1 << 30]);
    let [whole, place] = ['', {}];
    while (place) {
      const page = await ok('read_file', { path: 'a', limit: 1 + below(4), ...place });
      const note =
        /\n\[Cut (\w+) line \d+\. Call read_file with offset (\d+)(?: and column (\d+))? for more\.\]$/.exec(
          page,
        );
      whole += note ? page.slice(0, note.index + Number(note[1] === 'before')) : page;
      place = note && { offset: Number(note[2]), column: Number(note[3] ?? 0) };
      cuts.add(note?.[1]);
      assert.ok(Buffer.byteLength(page) <= 25_000);
    }
    assert.ok(whole === text, `round ${round}`);
  }
  assert.ok(cuts.has('inside') && cuts.has('before'));
});

test('the start of a huge file is shown without reading the rest', async (t) => {
  let bytesRead = 0;
  const host = (disk) => ({
    async *readChunks(...args) {
      for await (const chunk of disk.readChunks(...args)) {
        bytesRead += chunk.length;
        yield chunk;
      }
    },
  });
  const { ok, error, at } = await workbench(t, { files: { huge: 'line\n'.repeat(50_000) } }, { host });
  // A sparse file, too large for any buffer.
  fs.truncateSync(at('huge'), 5 * 2 ** 30);
  assert.equal(
    await ok('read_file', { path: 'huge' }),
    `${'line\n'.repeat(2000)}[Cut before line 2001. Call read_file with offset 2001 for more.]`,
  );
  assert.match(
    await error('edit_file', { path: 'huge', edits: [{ oldText: 'a', newText: '' }] }),
    /over 64 MiB/,
  );
  assert.ok(bytesRead > 0 && bytesRead < 2 ** 20, `${bytesRead} bytes`);
});

test('of several files, one that is refused or missing does not spoil the others', async (t) => {
  const { ok } = await workbench(t, {
    files: { '.agentsignore': '*.key\n', a: 'one', 'b.key': '', c: 'two\n' },
  });
  assert.equal(
    await ok('read_multiple_files', { paths: ['a', 'b.key', 'no', 'c'] }),
    [
      '==> a <==\none\n',
      '==> b.key <==\n[Error: path "b.key" is excluded by .agentsignore]\n',
      '==> no <==\n[Error: path "no" does not exist. Use list_directory to see what does.]\n',
      '==> c <==\ntwo\n',
    ].join('\n'),
  );
});

test('several long files share one limit, and each gets a part and a note', async (t) => {
  const long = `${'x'.repeat(99)}\n`.repeat(1500);
  const { ok } = await workbench(t, { files: { a: long, b: long, c: 'short' } });
  const text = await ok('read_multiple_files', { paths: ['a', 'b', 'c'] });
  assert.ok(text.length <= 25_000);
  assert.match(
    text,
    /^==> a <==\n[x\n]+\[Cut before .*\]\n\n==> b <==\n[x\n]+\[Cut before .*\]\n\n==> c <==\nshort\n$/,
  );
});

test('an image is told by its first bytes, and comes after a text that names it', async (t) => {
  const images = {
    png: fs.readFileSync(new URL('../../docs/playground.png', import.meta.url)),
    jpeg: Buffer.from('\xff\xd8\xff\xe0\0\x10JFIF', 'latin1'),
    gif: Buffer.from('GIF89a\x01\0\x01\0'),
    webp: Buffer.from('RIFF\n\0\0\0WEBPVP8 '),
  };
  const files = { ...images, 'text.gif': 'GIF89a is a format', sound: 'RIFF\n\0\0\0WAVE' };
  for (const host of [() => ({}), refillingHost(5)]) {
    const { tools, ok, error, at } = await workbench(t, { files }, { host });
    for (const [path, bytes] of Object.entries(images)) {
      assert.deepEqual((await tools.call('read_file', { path })).content, [
        { type: 'text', text: `["${path}" is an image (image/${path}, ${bytes.length} bytes).]` },
        { type: 'image', data: bytes.toString('base64'), mimeType: `image/${path}` },
      ]);
    }
    assert.equal(await ok('read_file', { path: 'text.gif' }), files['text.gif']);
    assert.match(await error('read_file', { path: 'sound' }), /is a binary/);
    assert.match(await error('read_multiple_files', { paths: ['png'] }), /an image, use read_file/);
    fs.truncateSync(at('png'), 3_750_001);
    assert.match(await error('read_file', { path: 'png' }), /image of over 3\.75 MB/);
  }
});
