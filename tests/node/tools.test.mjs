// What all the tools share: definitions, arguments, roots, cancellation and taking turns.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { refillingHost, snapshot, workbench } from '../support/tools.mjs';

const READING = [
  'list_directory',
  'directory_tree',
  'find_files',
  'search_files_content',
  'read_file',
  'read_multiple_files',
];
const CHANGING = [
  'write_file',
  'edit_file',
  'create_directory',
  'remove_directory',
  'move_file',
  'delete_file',
];
const namesOf = ({ definitions }) => definitions.map(({ name }) => name);

/** A call of each tool that takes `path`, and for a move either end. */
const callsOn = (path) => [
  ['list_directory', { path }],
  ['directory_tree', { path }],
  ['search_files_content', { path, query: 'e' }],
  ['read_file', { path }],
  ['read_multiple_files', { paths: [path] }],
  ['write_file', { path, content: 'new' }],
  ['edit_file', { path, edits: [{ oldText: 'secret', newText: 'new' }] }],
  ['create_directory', { paths: [path] }],
  ['remove_directory', { paths: [path] }],
  ['find_files', { path, pattern: '*' }],
  ['delete_file', { paths: [path] }],
  ['move_file', { source: path, destination: 'moved' }],
  ['move_file', { source: 'a.txt', destination: path }],
];

test('the tools say which of them change the disk, and which can take something away', async (t) => {
  const { tools } = await workbench(t);
  assert.deepEqual(
    tools.definitions.map(({ name, annotations }) => [name, annotations.readOnlyHint]),
    [...READING.map((name) => [name, true]), ...CHANGING.map((name) => [name, false])],
  );
  assert.deepEqual(
    namesOf({ definitions: tools.definitions.filter(({ annotations }) => annotations.destructiveHint) }),
    CHANGING.filter((name) => name !== 'create_directory'),
  );
});

test('with readOnly the changing tools are neither offered nor run', async (t) => {
  const { tools, error, cwd } = await workbench(t, { files: { 'a.txt': 'secret' } }, { readOnly: true });
  assert.deepEqual(namesOf(tools), READING);
  for (const call of callsOn('a.txt').filter(([name]) => CHANGING.includes(name)))
    assert.match(
      await error(...call),
      /^unknown-tool: .* The tools are list_directory, .*read_multiple_files\.$/,
    );
  assert.deepEqual(snapshot(cwd), { 'a.txt': 'secret' });
});

test('a host gets the tools that its methods allow', async (t) => {
  const host = () => ({
    createDirectory: undefined,
    removeDirectory: undefined,
    rename: undefined,
    remove: undefined,
  });
  const { tools } = await workbench(t, {}, { host });
  assert.deepEqual(namesOf(tools), [...READING, 'write_file', 'edit_file']);
});

test('a wrong option is a TypeError', async () => {
  for (const options of [{ readonly: true }, { roots: [] }, { roots: '.' }, { maxResultBytes: 10 }])
    await assert.rejects(createTools(nodeHost(), options), TypeError);
});

test('a bad argument is named, with what it should be', async (t) => {
  const { error } = await workbench(t);
  for (const [name, args, message] of [
    ['read_file', undefined, 'path is required.'],
    ['read_file', 'a.txt', 'The arguments must be an object with path, offset, limit, column.'],
    ['read_file', { path: 1 }, 'path must be a string.'],
    ['read_file', { path: 'a', limit: 0 }, 'limit must be a whole number, 1 or more.'],
    ['read_file', { path: 'a', offset: 1.5 }, 'offset must be a whole number, 0 or more.'],
    ['list_directory', { dir: '.' }, 'There is no "dir". The arguments must be an object with path, offset.'],
    ['read_multiple_files', { paths: 'a' }, 'paths must be an array.'],
    ['read_multiple_files', { paths: [] }, 'paths must not be empty.'],
    ['create_directory', { paths: Array(101).fill('a') }, 'paths may hold at most 100. Make several calls.'],
    ['search_files_content', { path: '.', query: 'a', is_regex: 'yes' }, 'is_regex must be true or false.'],
    ['edit_file', { path: 'a', edits: [{ oldText: 'a' }] }, 'edits[0].newText is required.'],
    [
      'edit_file',
      { path: 'a', edits: [{ oldText: '', newText: '' }] },
      'edits[0].oldText must not be empty.',
    ],
    [
      'write_file',
      { path: 'a', content: '\ud83d' },
      'content has half of a surrogate pair, which is not text.',
    ],
  ])
    assert.equal(await error(name, args), `invalid-arguments: ${message}`);
});

test('a null argument is left out, and a third parameter that is no signal is no fault', async (t) => {
  const { ok } = await workbench(t, { files: { a: 'text' } });
  for (const extra of [undefined, null, 1, {}])
    assert.equal(await ok('read_file', { path: 'a', offset: null }, extra), 'text');
});

test('changing a definition does not change what is checked', async (t) => {
  const { tools, error } = await workbench(t);
  tools.definitions[0].inputSchema.required.length = 0;
  assert.match(await error('list_directory', {}), /path is required/);
});

test('every tool refuses a hidden path in the same words, whether or not it exists', async (t) => {
  const files = { '.agentsignore': '*.key\n', 'a.key': 'secret', 'd.key/x': 'secret', 'a.txt': '' };
  const { error, cwd } = await workbench(t, { files, symlinks: { link: 'a.key' } });
  const before = snapshot(cwd);
  for (const path of ['a.key', 'd.key', 'd.key/x', 'no.key', 'new/no.key', 'link', '.agentsignore']) {
    for (const call of callsOn(path))
      assert.equal(await error(...call), `ignored: path "${path}" is excluded by .agentsignore`, call[0]);
  }
  assert.deepEqual(snapshot(cwd), before);
});

test('every tool refuses what is outside the roots, by any route', async (t) => {
  const files = { 'a.txt': '', '../out/x': 'secret', '../project-two/x': 'secret' };
  const { error, ok, at } = await workbench(t, { files, symlinks: { door: '../out', nowhere: '../new' } });
  const before = snapshot(at('..'));
  for (const path of ['..', '../out/x', at('../out'), 'door/x', 'door/new', 'nowhere', '../project-two/x']) {
    for (const call of callsOn(path))
      assert.match(await error(...call), /^outside-roots: /, JSON.stringify(call));
  }
  assert.equal(await ok('search_files_content', { path: '.', query: 'secret' }), '[No matches.]');
  assert.deepEqual(snapshot(at('..')), before);
});

test('a second root is open, under its own ignore file', async (t) => {
  const files = { '../lib/.agentsignore': '*.key\n', '../lib/a.key': '', '../lib/b.txt': 'b' };
  const { ok, error, tools } = await workbench(t, { files }, { roots: ['.', '../lib'] });
  assert.equal(await ok('directory_tree', { path: '../lib' }), '../lib/b.txt');
  assert.match(await error('read_file', { path: '../lib/a.key' }), /^ignored/);
  assert.equal((await tools.guard.check('read_file', '../other')).code, 'outside-roots');
});

test('with virtualRoot every tool takes / for the project, and shows no real path', async (t) => {
  const files = { '.agentsignore': '/.env\n', '.env': 'secret', '../out': 'secret' };
  const { ok, error, cwd } = await workbench(t, { files }, { virtualRoot: true });
  await ok('write_file', { path: '/new/deep/a', content: 'one\n' });
  await ok('edit_file', { path: '/new/deep/a', edits: [{ oldText: 'one', newText: 'two' }] });
  await ok('move_file', { source: '/new/deep/a', destination: '/other/b' });
  await ok('remove_directory', { paths: ['/new/deep', '/new'] });
  assert.equal(await ok('find_files', { path: '/', pattern: '*' }), '/other/b');
  assert.equal(await ok('search_files_content', { path: '/', query: 't' }), '/other/b:1:two');
  assert.match(await error('read_file', { path: '/.env' }), /^ignored/);
  assert.ok(!(await error('read_file', { path: '../out' })).includes(cwd));
  await ok('delete_file', { paths: ['/other/b'] });
  assert.deepEqual(Object.keys(snapshot(cwd)), ['.agentsignore', '.env', 'other/']);
});

test('a call that is cancelled before it starts does nothing', async (t) => {
  const { error, cwd } = await workbench(t, { files: { 'a.txt': 'secret' }, directories: ['d'] });
  const before = snapshot(cwd);
  for (const call of ['a.txt', 'd', 'new'].flatMap(callsOn))
    assert.equal(await error(...call, { signal: AbortSignal.abort() }), 'cancelled: The call was cancelled.');
  assert.deepEqual(snapshot(cwd), before);
});

test('a search or read of an endless file lets the event loop run, and stops when cancelled', async (t) => {
  for (const [name, args] of [
    ['search_files_content', { path: '.', query: 'needle' }],
    ['read_file', { path: 'endless', offset: Number.MAX_SAFE_INTEGER }],
  ]) {
    const controller = new AbortController();
    const chunk = new TextEncoder().encode('hay\n'.repeat(1000));
    let close;
    const closed = new Promise((resolve) => (close = resolve));
    async function* readChunks() {
      // This runs only if the tool makes way for it.
      void setImmediate().then(() => controller.abort());
      try {
        for (;;) yield chunk;
      } finally {
        close();
      }
    }
    const { error } = await workbench(t, { files: { endless: '' } }, { host: () => ({ readChunks }) });
    assert.match(await error(name, args, controller.signal), /^cancelled/);
    await closed;
  }
});

test('calls made at once share one slice of the event loop, and each gets its turn', async (t) => {
  // The clock moves only as chunks are read, by a millisecond for each.
  let now = Date.now();
  t.mock.method(Date, 'now', () => now);
  const controller = new AbortController();
  async function* readChunks(path) {
    for (let left = path.endsWith('endless') ? Infinity : 30; left > 0; left -= 1) {
      now += 1;
      yield new TextEncoder().encode('hay\n');
    }
  }
  const files = { endless: '', a: '' };
  const { ok, error } = await workbench(t, { files }, { host: () => ({ readChunks }) });
  const endless = error('search_files_content', { path: 'endless', query: 'x' }, controller.signal);
  const reads = Array.from({ length: 40 }, () => ok('read_file', { path: 'a', offset: 30 }));
  const texts = Promise.all(reads).finally(() => controller.abort());
  const chunksInEachTask = [];
  while (!controller.signal.aborted) {
    const before = now;
    await setImmediate();
    chunksInEachTask.push(now - before);
  }
  assert.deepEqual(await texts, Array(40).fill('hay\n'));
  assert.match(await endless, /^cancelled/);
  // A slice, and one chunk for each call that was under way when it ended.
  assert.ok(Math.max(...chunksInEachTask) <= 10 + 41, String(chunksInEachTask));
});

test('a read that the host never answers can be cancelled, and holds up no later call', async (t) => {
  const controller = new AbortController();
  const list = () => new Promise(() => controller.abort());
  const { error, ok } = await workbench(
    t,
    { directories: ['d'] },
    {
      host: (disk) => ({ list: (path) => (/[\\/]d$/.test(path) ? list() : disk.list(path)) }),
    },
  );
  assert.match(await error('list_directory', { path: 'd' }, controller.signal), /^cancelled/);
  await ok('write_file', { path: 'a', content: '' });
});

test('until it writes, a change can be cancelled at any question that the host never answers', async (t) => {
  for (const call of [
    ['edit_file', { path: 'a', edits: [{ oldText: 'old', newText: 'new' }] }],
    ['write_file', { path: 'a', content: 'new' }],
    ['write_file', { path: 'new/deep/a', content: 'new' }],
    ['create_directory', { paths: ['new/deep'] }],
    ['remove_directory', { paths: ['d'] }],
    ['move_file', { source: 'a', destination: 'new/a' }],
  ]) {
    let controller;
    let answersLeft = Infinity;
    const stalling = (method) => (path) =>
      answersLeft-- === 0 ? new Promise(() => controller.abort()) : method(path);
    const host = ({ stat, list, read }) => ({
      stat: stalling(stat),
      list: stalling(list),
      read: stalling(read),
      readChunks: undefined,
    });
    const { tools, cwd } = await workbench(t, { files: { a: 'old' }, directories: ['d'] }, { host });
    const before = snapshot(cwd);
    for (let answers = 0; ; answers += 1) {
      [controller, answersLeft] = [new AbortController(), answers];
      const { structuredContent } = await tools.call(...call, controller.signal);
      assert.equal(structuredContent?.code, controller.signal.aborted ? 'cancelled' : undefined);
      if (!controller.signal.aborted) break;
      assert.deepEqual(snapshot(cwd), before);
    }
    assert.notDeepEqual(snapshot(cwd), before);
  }
});

test('no answer turns on how a host cuts a file into chunks, or on its refilling them', async (t) => {
  const text = 'one\r\ntwo é\r\nsix\r\n';
  const files = {
    a: text,
    b: text,
    c: `\ufeff${text}`,
    'nul/early': `${'x\n'.repeat(3999)}x\0`,
    'nul/late': `${'x\n'.repeat(4000)}\0`,
  };
  for (const size of [1, 2, 7, 1 << 16]) {
    const { ok, error, contents } = await workbench(t, { files }, { host: refillingHost(size) });
    const found = await ok('search_files_content', { path: '.', query: 'two', excludePatterns: ['nul'] });
    assert.equal(found, 'a:2:two é\nb:2:two é\nc:2:two é');
    assert.equal(await ok('read_file', { path: 'a', offset: 2 }), 'two é\r\nsix\r\n');
    assert.match(await error('read_file', { path: 'nul/early', limit: 1 }), /binary/);
    assert.match(await ok('read_file', { path: 'nul/late', limit: 1 }), /^x\n\[Cut before line 2/);
    // The first of a hundred files gets too little room to reach the NUL.
    const many = await ok('read_multiple_files', { paths: ['nul/early', ...Array(99).fill('a')] });
    assert.match(many, /^==> nul\/early <==\n\[Error: .*binary/);
    await ok('write_file', { path: 'c', content: 'x\n' });
    assert.equal(contents('c'), '\ufeffx\r\n');
  }
});

test('a chunk that is not bytes is an error, and does not pass for an empty file', async (t) => {
  const host = (disk) => ({
    async *readChunks(path) {
      yield new Uint8Array(disk.read(path)).buffer;
    },
  });
  const { error } = await workbench(t, { files: { a: 'secret' } }, { host });
  for (const call of callsOn('a').slice(2, 7)) assert.match(await error(...call), /host answered nonsense/);
});

test('a change that is cancelled midway says what it had done', async (t) => {
  const controller = new AbortController();
  const host = (disk) => ({
    createDirectory: (path) => disk.createDirectory(path).then(() => controller.abort()),
  });
  const { error, cwd } = await workbench(t, {}, { host });
  assert.equal(
    await error('create_directory', { paths: ['a', 'b'] }, controller.signal),
    'cancelled: Created "a".\nThe call was cancelled.',
  );
  assert.deepEqual(snapshot(cwd), { 'a/': '' });
});

test('edits made at once on one file all take effect, by any spelling and from two toolsets', async (t) => {
  const lines = Array.from({ length: 30 }, (_, at) => `<${at}>\n`);
  const { tools, cwd, contents } = await workbench(t, {
    files: { a: lines.join('') },
    symlinks: { link: 'a' },
  });
  const toolsets = [tools, await createTools(nodeHost(), { cwd })];
  await Promise.all(
    lines.map((line, at) =>
      toolsets[at % 2].call('edit_file', {
        path: ['a', './a', 'link'][at % 3],
        edits: [{ oldText: line, newText: `done ${line}` }],
      }),
    ),
  );
  assert.equal(contents('a'), lines.map((line) => `done ${line}`).join(''));
});

test('toolsets wait for those on their own host, and not for another of its class', async (t) => {
  const disk = nodeHost();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const written = [];
  class Host {
    stat = disk.stat;
    list = disk.list;
    read = disk.read;
    constructor(cwd) {
      this.cwd = cwd;
    }
    async write(_, bytes) {
      const text = new TextDecoder().decode(bytes);
      if (text === 'slow') await released;
      written.push(text);
    }
  }
  const [one, other] = [new Host(project(t)), new Host(project(t))];
  const toolsets = await Promise.all([one, one, other].map((host) => createTools(host)));
  const calls = ['slow', 'same host', 'other host'].map((content, at) =>
    toolsets[at].call('write_file', { path: 'a', content }),
  );
  await calls[2];
  release();
  await Promise.all(calls);
  assert.deepEqual(written, ['other host', 'slow', 'same host']);
});

test('calls made at once act in the order in which they were made', async (t) => {
  const { ok, error } = await workbench(t);
  const [, first, , , second] = await Promise.all([
    ok('write_file', { path: 'a', content: 'one' }),
    ok('read_file', { path: 'a' }),
    error('edit_file', { path: 'a', edits: [{ oldText: 'absent', newText: '' }] }),
    ok('move_file', { source: 'a', destination: 'b' }),
    ok('read_file', { path: 'b' }),
  ]);
  assert.deepEqual([first, second], ['one', 'one']);
});

test('a new rule counts from the next call', async (t) => {
  const { ok, error, at } = await workbench(t, { files: { 'a.txt': 'text' } });
  assert.equal(await ok('read_file', { path: 'a.txt' }), 'text');
  fs.writeFileSync(at('.agentsignore'), '*.txt\n');
  assert.match(await error('read_file', { path: 'a.txt' }), /^ignored/);
});

test("a host's own message, which may name a link's target, is not passed on", async (t) => {
  const write = () => Promise.reject(Object.assign(new Error('cannot write /the/target'), { code: 'EIO' }));
  const { error } = await workbench(t, {}, { host: () => ({ write }) });
  assert.equal(
    await error('write_file', { path: 'a', content: '' }),
    'failed: path "a" cannot be used: the host answered EIO.',
  );
});

test('long arguments do not make a long result', async (t) => {
  const { tools } = await workbench(t, { files: { a: 'text\n'.repeat(50_000) }, directories: ['d'] });
  const hundred = (name) => Array(100).fill('./'.repeat(15_000) + name);
  const huge = '😀'.repeat(500_000);
  for (const [name, args, ending] of [
    ['read_multiple_files', { paths: hundred('missing') }, /not exist\. .*$/],
    ['read_multiple_files', { paths: hundred('missing').with(0, 'a') }, /not exist\. .*\n$/],
    ['read_multiple_files', { paths: hundred('a') }, /\/a <==\n(text\n)+\[Cut before .*\n$/],
    ['create_directory', { paths: hundred('d') }, /d" is there already\.$/],
    ['create_directory', { paths: hundred('d').with(99, 'a') }, /"a" already exists\. .*$/],
    ['read_file', { [huge]: 1 }, /must be an object with path, .*$/],
    [huge, {}, /The tools are list_directory, .*$/],
  ]) {
    const [{ text }] = (await tools.call(name, args)).content;
    assert.ok(Buffer.byteLength(text) <= 25_000 && text.isWellFormed(), `${text.length} characters`);
    assert.match(text.slice(-2000), ending);
  }
});

test('a name that is listed in quotes and passed back so gets advice that works', async (t) => {
  const { ok, error } = await workbench(t, { files: { 'd/two\nlines': 'text' } });
  const [inList, inTree] = [
    await ok('list_directory', { path: 'd' }),
    await ok('directory_tree', { path: 'd' }),
  ];
  for (const path of [`d/${inList}`, inTree])
    assert.match(await error('read_file', { path }), /JSON string: leave out the quotes, .* such as \\n as/);
  assert.equal(await ok('read_file', { path: JSON.parse(inTree) }), 'text');
  assert.doesNotMatch(await error('read_file', { path: 'missing' }), /JSON/);
});

test('no name can pass for two lines, in a listing, a search or a message', async (t) => {
  const names = ['a\u2028b', 'a\u2029b', 'a\u0085b', 'a\u202eb', 'a\nb'];
  const files = Object.fromEntries(names.map((name) => [name, 'secret']));
  const { tools, ok } = await workbench(t, { files: { ...files, '.agentsignore': '*.key\n', 'a.txt': '' } });
  const listed = (await ok('find_files', { path: '.', pattern: '*b' })).split('\n');
  assert.deepEqual(listed.map((line) => JSON.parse(line)).toSorted(), names.toSorted());
  for (const path of ['.', ...names, ...names.map((name) => `${name}.key`)]) {
    for (const call of callsOn(path))
      assert.doesNotMatch((await tools.call(...call)).content[0].text, /[\u2028-\u202e\u0085]|a\nb/, call[0]);
  }
});

test('the refusal of an overlong path is short', async (t) => {
  const { error } = await workbench(t);
  const message = await error('read_file', { path: 'a'.repeat(1_000_000) });
  assert.ok(message.startsWith('invalid-path') && message.length < 1000, `${message.length} characters`);
});
