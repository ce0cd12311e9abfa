// `nodeHost().write` loses nothing: no other writer's work, and nothing that a file has besides its contents.
import assert from 'node:assert/strict';
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { needs, needsPosix } from '../support/needs.mjs';

const WRITER = fileURLToPath(new URL('../support/writer.mjs', import.meta.url));
const inWorker = (job) => once(new Worker(WRITER, { argv: [JSON.stringify(job)] }), 'exit');
const inProcess = (job) => promisify(execFile)(process.execPath, [WRITER, JSON.stringify(job)]);
const text = (file) => fs.readFileSync(file, 'utf8');
const bytes = (string) => Buffer.from(string);
const siblings = (file) => fs.readdirSync(path.dirname(file)).toSorted();
const oldFile = (t, name = 'a') => path.join(project(t, { files: { [name]: 'old\n' } }), name);

/** A host on the real disk that calls `before` ahead of each call of one function. */
const hostWith = (name, before) =>
  nodeHost({ fs: { ...fs, [name]: (...args) => (before(...args), fs[name](...args)) } });
const failWith = (code) => {
  throw Object.assign(new Error(code), { code });
};

/** Has each of `writers` add 50 lines to its file. All must be there. */
async function race(writers) {
  await Promise.all(
    writers.map(([start, file, job], at) => start({ ...job, file, tag: `${at}:`, count: 50 })),
  );
  assert.equal(new Set(text(writers[0][1]).trimEnd().split('\n')).size, 1 + 50 * writers.length);
}

test('of the edits that workers and processes make at once, every one is on disk', async (t) => {
  const file = oldFile(t);
  await race([inWorker, inWorker, inProcess, inProcess].map((start) => [start, file]));
  assert.deepEqual(siblings(file), ['a']);
});

test('so too when they come by different hard links', async (t) => {
  const file = oldFile(t);
  fs.linkSync(file, `${file}-too`);
  await race([file, `${file}-too`].map((name) => [inWorker, name]));
  assert.equal(text(`${file}-too`), text(file));
});

test('so too in a read-only directory', needsPosix(), async (t) => {
  const file = oldFile(t);
  const directory = path.dirname(file);
  fs.chmodSync(path.dirname(directory), 0o755);
  fs.chmodSync(file, 0o666);
  fs.chmodSync(directory, 0o555);
  await race([0, 1].map(() => [inProcess, file, { unprivileged: true }])).finally(() =>
    fs.chmodSync(directory, 0o755),
  );
});

test('toolsets of the ESM and CommonJS builds take turns', async (t) => {
  const require = createRequire(import.meta.url);
  const cwd = project(t);
  let [writing, most] = [0, 0];
  const counted = (host) => ({
    ...host,
    async createDirectory(directory) {
      most = Math.max(most, ++writing);
      await host.createDirectory(directory);
      writing -= 1;
    },
  });
  const toolsets = [
    await createTools(counted(nodeHost()), { cwd }),
    await require('agentsignore').createTools(counted(require('agentsignore/node').nodeHost()), { cwd }),
  ];
  await Promise.all(
    [...'abcdef'].map((name, at) => toolsets[at % 2].call('create_directory', { paths: [name] })),
  );
  assert.deepEqual([most, fs.readdirSync(cwd).length], [1, 6]);
});

test('a file that is no longer what the edit started from is left alone', async (t) => {
  const file = oldFile(t, 'n'.repeat(120));
  for (const [name, previous] of [
    [file, 'OLD\n'],
    [file, 'old'],
    [file, ''],
    [`${file}x`, ''],
  ])
    await assert.rejects(nodeHost().write(name, bytes('new'), bytes(previous)), { code: 'ECHANGED' });
  assert.deepEqual([text(file), siblings(file).length], ['old\n', 1]);
});

test('a save by an editor survives, before the file is replaced and while it is', needsPosix(), async (t) => {
  const file = oldFile(t);
  const save = t.mock.fn(
    () => {},
    () => fs.writeFileSync(file, 'saved\n'),
    { times: 1 },
  );
  await hostWith('fsyncSync', save).write(file, bytes('new'), bytes('old\n'));
  assert.equal(text(file), 'saved\n');
  const early = hostWith('utimesSync', () => fs.writeFileSync(file, 'SAVED\n'));
  await assert.rejects(early.write(file, bytes('new'), bytes('saved\n')), { code: 'ECHANGED' });
  assert.equal(text(file), 'SAVED\n');
});

test(
  'a writer killed at any step leaves the file whole, and the next one tidies up',
  needsPosix(),
  async (t) => {
    const seen = new Set();
    for (let killAt = 0, isKilled = true; isKilled; killAt += 1) {
      const file = oldFile(t);
      fs.chmodSync(file, 0o654);
      const { ino, mode } = fs.statSync(file);
      isKilled = await inProcess({ file, killAt }).then(
        () => false,
        ({ signal }) => signal === 'SIGKILL',
      );
      seen.add(text(file));
      // Spares the test the second for which a lock outlives its process.
      for (const left of fs.readdirSync(path.dirname(file), { recursive: true }))
        fs.utimesSync(path.join(path.dirname(file), left), Date.now() / 1000 - 2, Date.now() / 1000 - 2);
      await nodeHost().write(file, bytes('next'), fs.readFileSync(file));
      const now = fs.statSync(file);
      assert.deepEqual(
        [text(file), siblings(file), now.ino, now.mode],
        ['next', ['a'], ino, mode],
        `step ${killAt}`,
      );
    }
    assert.deepEqual([...seen], ['old\n', 'old\n0\n']);
  },
);

test(
  'a write keeps the ACL and attributes, and no copy is open to more people',
  needs('setfacl', 'getfattr'),
  async (t) => {
    const file = oldFile(t);
    const directory = path.dirname(file);
    execFileSync('setfacl', ['--set', 'u::rw,u:1234:rw,u:4321:-,g::-,o::r', file]);
    execFileSync('setfattr', ['-n', 'user.note', '-v', 'kept', file]);
    const attributes = () =>
      execFileSync('getfattr', ['-d', '-m', '-', 'a'], { cwd: directory, encoding: 'utf8' });
    const [before, { ino }] = [attributes(), fs.statSync(file)];
    for (const canLink of [true, false]) {
      const copies = [];
      const look = () =>
        copies.push(...siblings(file).map((name) => fs.statSync(path.join(directory, name))));
      const linkSync = canLink ? fs.linkSync : () => failWith('EXDEV');
      await nodeHost({ fs: { ...fs, linkSync, fsyncSync: look } }).write(file, bytes(`${canLink}`));
      const modes = copies
        .filter((stats) => stats.isFile() && stats.ino !== ino)
        .map(({ mode }) => mode & 0o777);
      assert.deepEqual([text(file), attributes(), modes], [`${canLink}`, before, [0o600]]);
    }
  },
);

test("a write to another user's file keeps its owner and group", needsPosix(), async (t) => {
  const file = oldFile(t);
  for (const name of [file, path.dirname(file), path.dirname(path.dirname(file))]) fs.chmodSync(name, 0o777);
  const { uid, gid } = fs.statSync(file);
  await inProcess({ file, unprivileged: true });
  assert.deepEqual([text(file), siblings(file)], ['old\n0\n', ['a']]);
  assert.deepEqual([fs.statSync(file).uid, fs.statSync(file).gid], [uid, gid]);
});

test('a bind-mounted file is written through to its source', needsPosix(), async (t) => {
  const [source, file] = [oldFile(t), oldFile(t)];
  // Mounting takes a right that no installer can grant, so this skip is never a failure.
  if (spawnSync('mount', ['--bind', source, file]).status !== 0) return t.skip('needs the right to mount');
  await nodeHost()
    .write(file, bytes('new'))
    .finally(() => execFileSync('umount', [file]));
  return assert.deepEqual([text(source), siblings(file)], ['new', ['a']]);
});

test('a write that fails midway is undone, or else leaves its backup', needsPosix(), async (t) => {
  const noLinks = { linkSync: () => failWith('EPERM') };
  for (const limits of [{}, noLinks]) {
    const file = oldFile(t);
    const host = nodeHost({ fs: { ...fs, ...limits, fsyncSync: () => failWith('ENOSPC') } });
    await assert.rejects(host.write(file, bytes('something longer')), { code: 'ENOSPC' });
    assert.deepEqual([text(file), siblings(file)], ['old\n', ['a']]);
  }
  const file = oldFile(t);
  const broken = {
    ...fs,
    ...noLinks,
    fsyncSync: () => failWith('EIO'),
    ftruncateSync: () => failWith('EIO'),
  };
  await assert.rejects(nodeHost({ fs: broken }).write(file, bytes('new')), { code: 'PartlyWritten' });
  assert.equal(text(path.join(path.dirname(file), siblings(file)[0])), 'old\n');
});

test("a link in the lock's place is not followed", needsPosix(), async (t) => {
  const file = oldFile(t);
  const elsewhere = project(t);
  fs.symlinkSync(elsewhere, path.join(path.dirname(file), '.a.agentsignore-lock'));
  await hostWith('fsyncSync', () => assert.deepEqual(fs.readdirSync(elsewhere), [])).write(
    file,
    bytes('new'),
  );
  assert.equal(text(file), 'new');
});
