// A trap or a stack overflow fails the calls that are under way, and no others.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { compile, connectGuard, createGuard, createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { Bash } from 'just-bash';
import { frameInbox, initSync } from '../../pkg/wasm/agentsignore.js';
import { project } from '../support/disk.mjs';

const FILES = { '.agentsignore': '*.key\n*.s?[0-9]\n', 'a.key': 'needle', 'a.txt': 'needle' };

/** Cuts Rust off in the middle of a call: it asks JavaScript to normalise a name with an accent. */
function trap(t) {
  const broken = t.mock.method(String.prototype, 'normalize', () => {
    throw new WebAssembly.RuntimeError('unreachable');
  });
  assert.throws(() => compile('é').ignores('e\u0301'), { code: 'unresolvable', message: /unreachable/ });
  broken.mock.restore();
}

test('a panic is a trap that says where it happened', () => {
  initSync({ module: fs.readFileSync(new URL('../../pkg/wasm/agentsignore_bg.wasm', import.meta.url)) });
  // The package never claims to have sent more than the inbox holds.
  assert.throws(() => frameInbox(1 << 30, Uint32Array.of(1)), {
    name: 'RuntimeError',
    message: /^panic at binding\/src\/inbox\.rs:\d+:\d+$/,
  });
});

test('after a trap, the matchers and guards that exist answer as before', (t) => {
  const both = [compile(FILES['.agentsignore']), createGuard({ files: FILES })];
  for (let round = 0; round < 3; round += 1) {
    trap(t);
    for (const it of both) assert.deepEqual(it.filter(['a.key', 'a.txt', 'b.sw1']), ['a.txt']);
  }
  trap(t);
  const later = compile('b');
  for (const it of both) it[Symbol.dispose]();
  assert.deepEqual(later.filter(['a', 'b']), ['a']);
});

test('a call that was waiting for its host is refused with the cause, and the next is answered', async (t) => {
  const disk = nodeHost();
  let meanwhile;
  const stat = async (path) => (await meanwhile?.(), disk.stat(path));
  const guard = await connectGuard({ ...disk, stat }, { cwd: project(t, { files: FILES }) });
  meanwhile = async () => {
    meanwhile = undefined;
    trap(t);
  };
  const { code, message } = await guard.check('read_file', 'a.txt');
  assert.deepEqual([code, /unreachable/.test(message)], ['unresolvable', true]);
  assert.deepEqual(await guard.filter(['a.key', 'a.txt']), ['a.txt']);
});

test('a search that was under way fails, and frees nothing of the new instance', async (t) => {
  const disk = nodeHost();
  let matchers;
  async function* readChunks(...args) {
    if (!matchers) {
      trap(t);
      matchers = Array.from({ length: 500 }, (_, at) => compile(`name${at}*`));
    }
    yield* disk.readChunks(...args);
  }
  const tools = await createTools({ ...disk, readChunks }, { cwd: project(t, { files: FILES }) });
  const search = () => tools.call('search_files_content', { path: '.', query: 'needle' });
  assert.match((await search()).content[0].text, /internal fault \(RuntimeError: unreachable\)/);
  assert.equal((await search()).content[0].text, 'a.txt:1:needle');
  assert.ok(matchers.every((matcher, at) => matcher.ignores(`name${at}-`)));
});

test("the caller's stack may overflow at any depth of a call", () => {
  const [matcher, guard] = [compile(FILES['.agentsignore']), createGuard({ files: FILES })];
  const calls = [
    () => matcher.ignores('b.sw1'),
    () => matcher.filter(['é.key']).length === 0,
    () => !guard.check('read_file', 'd/b.sw1').allowed,
    () => compile('*.[a-c]?').ignores('a.bb'),
  ];
  for (const isHidden of calls) {
    const outcomes = { failed: 0, hidden: 0, leaked: 0 };
    // On the way back from the overflow, each frame has a little more room for the call.
    const descend = () => {
      try {
        descend();
      } catch {}
      if (outcomes.hidden > 1000) return;
      try {
        outcomes[isHidden() ? 'hidden' : 'leaked'] += 1;
      } catch {
        outcomes.failed += 1;
      }
    };
    descend();
    assert.deepEqual([outcomes.failed > 0, outcomes.leaked], [true, 0]);
    assert.ok(calls.every((call) => call()));
    assert.deepEqual(guard.walk(), ['a.txt']);
  }
});

test('an asynchronous guard can share the event loop inside just-bash, which blocks the timers', async (t) => {
  const guard = await connectGuard(nodeHost(), { cwd: project(t, { files: FILES }) });
  let now = Date.now();
  // So that every slice of time is used up at once.
  t.mock.method(Date, 'now', () => (now += 6));
  const bash = new Bash({ defenseInDepth: true });
  bash.fs.readFileBuffer = async () => Buffer.from((await guard.walk()).join());
  bash.fs.readFileBytes = bash.fs.readFile = async () => (await guard.walk()).join();
  await bash.fs.writeFile('/listing', '');
  const { stdout, stderr } = await bash.exec('cat /listing');
  assert.equal(stdout + stderr, 'a.txt');
});
