// write_file, edit_file, create_directory, remove_directory and move_file.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';
import { rounds, seeded } from '../support/seeded.mjs';
import {
  callUnprivileged,
  resultsOf,
  snapshot,
  toolProcess,
  refillingHost,
  workbench,
} from '../support/tools.mjs';

const edit = (path, ...pairs) => [
  'edit_file',
  { path, edits: pairs.map(([oldText, newText]) => ({ oldText, newText })) },
];

test('a write makes a file and its parents, or replaces one, and leaves nothing else', async (t) => {
  const { ok, cwd } = await workbench(t);
  assert.equal(await ok('write_file', { path: 'a/b/c', content: 'é' }), 'Created "a/b/c" (2 bytes).');
  assert.equal(await ok('write_file', { path: 'a/b/c', content: '' }), 'Replaced "a/b/c" (0 bytes).');
  assert.deepEqual(snapshot(cwd), { 'a/': '', 'a/b/': '', 'a/b/c': '' });
});

test('a write that is refused or fails makes no parent directory', async (t) => {
  const { error, cwd, at } = await workbench(t, {
    files: { '.agentsignore': '*.key\n', file: '', 'd/a': '' },
  });
  execFileSync('mkfifo', [at('pipe')]);
  const before = snapshot(cwd);
  for (const [path, expected] of [
    ['new/deep/a.key', /^ignored/],
    ['new/.agentsignore', /^ignored/],
    ['new/deep/', /spelled as a directory/],
    ['new/deep/..', /spelled as a directory/],
    [`new/deep/${'x'.repeat(300)}`, /too long/],
    ['file/new/a', /lies below a file/],
    ['d', /is a directory/],
    ['pipe', /is not a regular file/],
  ])
    assert.match(await error('write_file', { path, content: 'text' }), expected);
  assert.deepEqual(snapshot(cwd), before);
});

test('a write or edit keeps the mode, the owner and the link that it went through', async (t) => {
  const { ok, at, cwd } = await workbench(t, { files: { 'bin/run': 'old' }, symlinks: { link: 'bin/run' } });
  if (process.getuid() === 0) fs.chownSync(at('bin/run'), 1234, 5678);
  const attributes = () => ['mode', 'uid', 'gid'].map((name) => fs.statSync(at('bin/run'))[name]);
  for (const mode of [0o755, 0o600, 0o664]) {
    fs.chmodSync(at('bin/run'), mode);
    const before = attributes();
    await ok('write_file', { path: 'link', content: 'written' });
    await ok(...edit('link', ['written', 'edited']));
    assert.deepEqual(attributes(), before);
  }
  assert.deepEqual(snapshot(cwd), { 'bin/': '', 'bin/run': 'edited', link: '-> bin/run' });
});

test('a write through a dangling link makes its target', async (t) => {
  const { ok, cwd } = await workbench(t, { symlinks: { link: 'd/target' } });
  await ok('write_file', { path: 'link', content: 'text' });
  assert.deepEqual(snapshot(cwd), { 'd/': '', 'd/target': 'text', link: '-> d/target' });
});

test('a read-only file is not replaced, though its directory would allow it', async (t) => {
  const { cwd, at } = await workbench(t, { files: { a: 'old' } });
  fs.chmodSync(cwd, 0o777);
  fs.chmodSync(at('a'), 0o444);
  const results = callUnprivileged(cwd, [
    ['write_file', { path: 'a', content: 'new' }],
    edit('a', ['old', 'new']),
  ]);
  assert.deepEqual(results, Array(2).fill('path "a" cannot be used: permission is denied.'));
  assert.deepEqual(snapshot(cwd), { a: 'old' });
});

test('a write keeps CRLF line ends and a byte order mark', async (t) => {
  const { ok, contents } = await workbench(t, {
    files: { crlf: '\ufeffa\r\nb\r\n', lf: 'a\n', mixed: 'a\r\nb\n' },
  });
  for (const path of ['crlf', 'lf', 'mixed']) await ok('write_file', { path, content: 'x\ny\n' });
  assert.deepEqual(['crlf', 'lf', 'mixed'].map(contents), ['\ufeffx\r\ny\r\n', 'x\ny\n', 'x\ny\n']);
});

test('a write goes by all the line ends of the old file', async (t) => {
  const { ok, contents } = await workbench(t, {
    files: { crlf: `${'a'.repeat(300_000)}\r\nb\r\n`, mixed: `${'a\r\n'.repeat(100_000)}b\n` },
  });
  for (const path of ['crlf', 'mixed']) await ok('write_file', { path, content: 'x\ny\n' });
  assert.deepEqual(['crlf', 'mixed'].map(contents), ['x\r\ny\r\n', 'x\ny\n']);
});

test('edits apply in order, and take their text literally', async (t) => {
  const { ok, contents } = await workbench(t, { files: { a: '\ufeffone (.*) two' } });
  assert.match(await ok(...edit('a', ['(.*)', '$& $1'], ['$1 two', 'three'])), /^Made 2 edits in "a"\.\n/);
  assert.equal(contents('a'), '\ufeffone $& three');
  assert.equal(await ok(...edit('a', ['one', 'one'])), 'The edits leave "a" as it is.');
});

test('if one edit is absent or ambiguous none is made, and the error says which', async (t) => {
  const { error, contents } = await workbench(t, { files: { a: 'one\ntwo\ntwo\naaa' } });
  assert.match(await error(...edit('a', ['one', '1'], ['six', '6'])), /edits\[1\]\.oldText was not found/);
  assert.match(
    await error(...edit('a', ['one', '1'], ['two', '2'])),
    /edits\[1\]\.oldText is ambiguous.* lines 2 and 3/,
  );
  assert.match(await error(...edit('a', ['aa', 'b'])), /ambiguous.* twice on line 4/);
  assert.equal(contents('a'), 'one\ntwo\ntwo\naaa');
});

test('a file that is not UTF-8 text is not edited', async (t) => {
  const files = {
    latin: Buffer.from('a caf\xe9', 'latin1'),
    utf16: Buffer.from('a', 'utf16le'),
    cut: Buffer.from('a€').subarray(0, 3),
  };
  const { error, cwd } = await workbench(t, { files });
  const before = snapshot(cwd);
  for (const path of Object.keys(files))
    assert.match(await error(...edit(path, ['a', 'b'])), /not UTF-8 text/);
  assert.deepEqual(snapshot(cwd), before);
});

test('lines that an edit adds to a CRLF file end in CRLF, however the edit spells them', async (t) => {
  const { ok, contents, at } = await workbench(t);
  for (const pair of [
    ['a\nb', 'a\nnew\nb'],
    ['a\r\nb', 'a\r\nnew\r\nb'],
    ['a\r\nb', 'a\nnew\nb'],
    ['b', 'new\nb'],
    ['\nb', '\nnew\nb'],
  ]) {
    fs.writeFileSync(at('f'), 'a\r\nb\r\n');
    await ok(...edit('f', pair));
    assert.equal(contents('f'), 'a\r\nnew\r\nb\r\n', JSON.stringify(pair));
  }
});

test('an edit that changes nothing but line ends is made', async (t) => {
  const { ok, contents, at } = await workbench(t);
  const [lf, crlf, mixed] = ['a\nb\nc\n', 'a\r\nb\r\nc\r\n', 'a\r\nb\nc\n'];
  for (const [before, oldText, newText] of [
    [crlf, crlf, lf],
    [lf, lf, crlf],
    [mixed, lf, crlf],
    [mixed, mixed, crlf],
    [mixed, mixed, lf],
    [crlf, lf, mixed],
  ]) {
    fs.writeFileSync(at('f'), before);
    await ok(...edit('f', [oldText, newText]));
    assert.equal(contents('f'), newText);
  }
});

test('edits of any length land exactly, anywhere in a long file of mixed line ends', async (t) => {
  const { pick, below } = seeded(4);
  const { ok, error, contents, at } = await workbench(t);
  const ends = ['\n', '\r\n'];
  // Some lines are so long that every edit is near the end of a block.
  const lines = Array.from(
    { length: 400 },
    (_, n) => `<${n}>${'.'.repeat(pick([0, 0, 9000, 17_000]))}${pick(ends)}`,
  );
  fs.writeFileSync(at('f'), lines.join(''));
  assert.match(await error(...edit('f', ['99>', ''])), /lines 100 and 200/);
  const pairs = Array.from({ length: 60 }, (_, round) => {
    const [start, count] = [below(lines.length - 6), 1 + below(5)];
    const old = lines.slice(start, start + count).join('');
    // The next line is joined to the new text, or the first is kept with its end.
    const newText = pick([`<new ${round}>`, lines[start]]);
    lines.splice(start, count + 1, newText + lines[start + count]);
    if (newText.endsWith('\n')) lines.splice(start, 1, newText, lines[start].slice(newText.length));
    return pick([[old, newText], [old, newText].map((text) => text.replaceAll('\r', ''))]);
  });
  await ok(...edit('f', ...pairs));
  assert.ok(contents('f') === lines.join(''));
});

test('a run of edits lets the event loop run, and when cancelled makes none', async (t) => {
  const controller = new AbortController();
  let now = Date.now();
  let isEditing = false;
  // Once the file is read, each look at the clock takes a millisecond.
  t.mock.method(Date, 'now', () => (now += Number(isEditing)));
  async function* readChunks() {
    yield new TextEncoder().encode('<0>\r\n');
    isEditing = true;
    setImmediate(() => controller.abort());
  }
  const write = t.mock.fn();
  const { error } = await workbench(t, { files: { a: '' } }, { host: () => ({ readChunks, write }) });
  const pairs = Array.from({ length: 100 }, (_, n) => [`<${n}>`, `<${n + 1}>`]);
  // Had it got as far as this one, the call would have failed before the signal could fire.
  assert.match(await error(...edit('a', ...pairs, ['absent', '']), controller.signal), /^cancelled/);
  assert.equal(write.mock.callCount(), 0);
});

test('in a file of mixed line ends, each line that an edit keeps has the end that it had', async (t) => {
  const { pick, below, chance } = seeded(3);
  const { ok, contents, at } = await workbench(t);
  for (let round = 0; round < rounds(150); round += 1) {
    const lines = Array.from({ length: 8 }, (_, index) => [`<${index}>`, pick(['\n', '\r\n'])]);
    fs.writeFileSync(at('f'), lines.flat().join(''));
    const start = below(7);
    const old = lines.slice(start, start + 1 + below(7 - start)).map(([text]) => text);
    const changed = old.flatMap((text) => (chance(0.6) ? text : pick([[], ['other'], ['new', text]])));
    await ok(...edit('f', [`${old.join('\n')}\n`, changed.map((text) => `${text}\n`).join('')]));
    const expected = lines.map(([text]) => text).toSpliced(start, old.length, ...changed);
    assert.deepEqual(contents('f').split(/\r?\n/), [...expected, '']);
    for (const [text, end] of lines.filter(([kept]) => expected.includes(kept)))
      assert.ok(contents('f').includes(text + end), JSON.stringify({ lines, changed, now: contents('f') }));
  }
});

test('a write that runs out of room leaves the old file, and no new file or directory', async (t) => {
  const { cwd } = await workbench(t, { files: { a: 'old' } });
  const calls = ['a', 'new/b'].map((path) => ['write_file', { path, size: 1 << 20 }]);
  const limited = ['-c', 'ulimit -f 16 && exec "$@"', 'sh', process.execPath, ...toolProcess(calls)];
  const results = resultsOf(execFileSync('sh', limited, { cwd, encoding: 'utf8' }));
  assert.deepEqual(
    results.map((text) => /could not be written: .* Nothing was changed\./.test(text)),
    [true, true],
  );
  assert.deepEqual(snapshot(cwd), { a: 'old' });
});

test('a process that is killed as it writes leaves the file whole', async (t) => {
  const size = 32 << 20;
  const { cwd, contents } = await workbench(t, { files: { a: 'old' } });
  const calls = Array.from({ length: 100 }, () => ['write_file', { path: 'a', size }]);
  const child = spawn(process.execPath, toolProcess(calls), { cwd, stdio: 'ignore' });
  const watcher = fs.watch(cwd, () => child.kill('SIGKILL'));
  const [, signal] = await once(child, 'exit');
  watcher.close();
  assert.equal(signal, 'SIGKILL');
  assert.ok(['old', 'n'.repeat(size)].includes(contents('a')));
});

test('directories are made with their parents, and removed when empty', async (t) => {
  const { ok, cwd } = await workbench(t);
  assert.equal(
    await ok('create_directory', { paths: ['a/b/c', 'a'] }),
    'Created "a/b/c".\n"a" is there already.',
  );
  assert.equal(
    await ok('remove_directory', { paths: ['a/b/c', 'a/b/'] }),
    'Removed "a/b/c".\nRemoved "a/b/".',
  );
  assert.deepEqual(snapshot(cwd), { 'a/': '' });
});

test('one refused directory stops them all, and a later failure says what was done', async (t) => {
  const files = { '.agentsignore': 'private/\n*.key\n', file: '', 'keys/a.key': '' };
  const { error, at } = await workbench(t, { files, directories: ['empty'] });
  assert.match(await error('create_directory', { paths: ['a', 'private'] }), /^ignored/);
  assert.match(await error('remove_directory', { paths: ['empty', 'keys'] }), /^holds-hidden/);
  assert.deepEqual([at('a'), at('empty')].map(fs.existsSync), [false, true]);
  assert.match(
    await error('create_directory', { paths: ['a', 'file', 'b'] }),
    /^failed: Created "a"\.\npath "file" already/,
  );
  assert.deepEqual([at('a'), at('b')].map(fs.existsSync), [true, false]);
});

test('remove_directory takes no file, no full directory and nothing through a link', async (t) => {
  const layout = { files: { 'full/a': '' }, directories: ['empty'], symlinks: { link: 'empty' } };
  const { error, cwd } = await workbench(t, layout);
  const before = snapshot(cwd);
  for (const [path, expected] of [
    ['full', /is not empty/],
    ['full/a', /is not a directory/],
    ['link', /is not a directory/],
    ['link/', /is not a directory/],
    ['missing', /does not exist/],
  ])
    assert.match(await error('remove_directory', { paths: [path] }), expected);
  assert.deepEqual(snapshot(cwd), before);
});

test('the working directory and the roots are neither removed nor moved', async (t) => {
  const stays = /^outside-roots: .* is or holds a directory that the tools work in/;
  for (const roots of [['.'], ['..']]) {
    const { error, cwd } = await workbench(t, {}, { roots });
    for (const path of ['.', cwd]) assert.match(await error('remove_directory', { paths: [path] }), stays);
    assert.deepEqual(snapshot(cwd), {});
  }
  const layout = { directories: ['a/b', '../lib', '../far'], symlinks: { link: '../far' } };
  const { error, at } = await workbench(t, layout, { roots: ['.', 'a/b', '../lib', 'link'] });
  const before = snapshot(at('..'));
  for (const path of ['a/b', '../lib'])
    assert.match(await error('remove_directory', { paths: [path] }), stays);
  for (const source of ['../lib', 'a/b', 'a', 'link'])
    assert.match(await error('move_file', { source, destination: 'moved' }), stays);
  assert.match(await error('move_file', { source: '.', destination: '../lib/moved' }), stays);
  assert.deepEqual(snapshot(at('..')), before);
});

test('no move puts a link in the place of a root that does not exist yet', async (t) => {
  const layout = { files: { '../out/a': 'secret' }, symlinks: { 'box/in': '../../out' } };
  const { error, tools } = await workbench(t, layout, { roots: ['.', 'later/in'] });
  assert.equal((await tools.guard.checkMove('box', 'later')).code, 'outside-roots');
  assert.match(await error('move_file', { source: 'box', destination: 'later' }), /must stay as it is/);
  assert.match(await error('read_file', { path: '../out/a' }), /^outside-roots/);
});

test('a move takes a file, a directory or a link itself, and makes parents', async (t) => {
  const files = { '.agentsignore': '*.key\n', a: 'a', 'd/b.key': 'b' };
  const { ok, cwd } = await workbench(t, { files, symlinks: { link: 'a' } });
  await ok('move_file', { source: 'link', destination: 'other' });
  await ok('move_file', { source: 'd', destination: 'e' });
  assert.equal(await ok('move_file', { source: 'a', destination: 'new/a' }), 'Moved "a" to "new/a".');
  assert.deepEqual(snapshot(cwd), {
    '.agentsignore': '*.key\n',
    'e/': '',
    'e/b.key': 'b',
    'new/': '',
    'new/a': 'a',
    other: '-> a',
  });
});

test('a move never overwrites, reveals or hides', async (t) => {
  const { error, cwd } = await workbench(t, {
    files: { '.agentsignore': '/config/secret\n/vault/*.txt\n', 'config/secret': '', 'd/a.txt': '', b: '' },
    directories: ['empty'],
    symlinks: { dangling: 'nothing' },
  });
  const before = snapshot(cwd);
  for (const [source, destination, expected] of [
    ['b', 'd/a.txt', /already exists/],
    ['b', 'dangling', /already exists/],
    ['d', 'empty', /already exists/],
    ['b', 'd/', /whole new path/],
    ['b', 'new/.', /whole new path/],
    ['missing', 'new/x', /"missing" does not exist/],
    ['d', 'd/new/d', /inside what is to be moved/],
    ['config', 'new/settings', /^holds-hidden/],
    ['d', 'vault', /^holds-hidden/],
  ])
    assert.match(await error('move_file', { source, destination }), expected);
  assert.deepEqual(snapshot(cwd), before);
});

test('a file of many chunks is edited whole, and one that is too large is left alone', async (t) => {
  const text = `${'€'.repeat(100_000)}old${'é'.repeat(100_000)}`;
  const sizeless = (disk) => ({ stat: (path) => disk.stat(path) && { ...disk.stat(path), size: undefined } });
  for (const host of [() => ({}), sizeless, refillingHost(50_000)]) {
    const { ok, error, contents, at } = await workbench(t, { files: { a: text, huge: 'old' } }, { host });
    await ok(...edit('a', ['old', 'new']));
    assert.equal(contents('a'), text.replace('old', 'new'));
    fs.truncateSync(at('huge'), (64 << 20) + 1);
    assert.match(await error(...edit('huge', ['old', 'new'])), /too large to edit/);
    assert.equal(fs.statSync(at('huge')).size, (64 << 20) + 1);
  }
});
