import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { connectGuard } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';

/** Stops the clock that the guard reads, and gives what moves it on. */
function stopClock(t) {
  let now = Date.now();
  t.mock.method(Date, 'now', () => now);
  return (milliseconds) => (now += milliseconds);
}

describe('a guard on a host sees the disk as it is at each call', () => {
  test('an edit counts at once, even one that keeps the size and the time', (t) => {
    const cwd = project(t, { files: { '.agentsignore': 'f0' } });
    const guard = openGuard({ cwd });
    for (let edit = 1; edit < 200; edit += 1) {
      fs.writeFileSync(`${cwd}/.agentsignore`, `f${edit % 10}`);
      fs.utimesSync(`${cwd}/.agentsignore`, 1, 1);
      assert.deepEqual([guard.ignores(`f${edit % 10}`), guard.ignores(`f${(edit - 1) % 10}`)], [true, false]);
    }
  });

  test('a new ignore file counts, above or below, and the root follows', (t) => {
    const root = project(t, { directories: ['app/src'] });
    const guard = openGuard({ cwd: `${root}/app` });
    assert.deepEqual(guard.filter(['a', 'src/b']), ['a', 'src/b']);
    fs.writeFileSync(`${root}/.agentsignore`, 'a');
    fs.writeFileSync(`${root}/app/src/.agentsignore`, 'b');
    assert.deepEqual(guard.filter(['a', 'src/b']), []);
    assert.equal(guard.root, root);
  });

  test('a retargeted link counts, as does a directory that turns into one', (t) => {
    const cwd = project(t, { files: { '.agentsignore': '/vault/a', 'vault/a': '', 'open/a': '' } });
    const guard = openGuard({ cwd });
    fs.symlinkSync('open', `${cwd}/link`);
    assert.deepEqual([guard.ignores('link/a'), guard.ignores('open/a')], [false, false]);
    for (const name of ['link', 'open']) {
      fs.rmSync(`${cwd}/${name}`, { recursive: true });
      fs.symlinkSync('vault', `${cwd}/${name}`);
    }
    assert.deepEqual([guard.ignores('link/a'), guard.ignores('open/a')], [true, true]);
  });

  test('so does a cwd that is swapped for a link', (t) => {
    const root = project(t, { files: { 'one/.agentsignore': 'a', 'two/.agentsignore': 'b' } });
    const guard = openGuard({ cwd: `${root}/one` });
    assert.equal(guard.check('read_file', 'b').resolved, path.join(root, 'one/b'));
    fs.rmSync(`${root}/one`, { recursive: true });
    fs.symlinkSync('two', `${root}/one`);
    assert.equal(guard.check('read_file', 'b').code, 'ignored');
    assert.equal(guard.check('read_file', 'c').resolved, `${root}/two/c`);
  });

  for (const [what, vacate] of Object.entries({ emptied: fs.truncateSync, removed: fs.rmSync })) {
    test(`a file that is ${what} keeps its rules for a second`, (t) => {
      const cwd = project(t, { files: { '.agentsignore': 'a' } });
      const guard = openGuard({ cwd });
      const wait = stopClock(t);
      vacate(`${cwd}/.agentsignore`);
      assert.equal(guard.ignores('a'), true);
      guard[Symbol.dispose]();
      wait(500);
      assert.equal(guard.ignores('a'), true);
      wait(1500);
      assert.equal(guard.ignores('a'), false);
    });
  }

  test('each save gets its own second', (t) => {
    const cwd = project(t, { files: { '.agentsignore': 'a' } });
    const guard = openGuard({ cwd });
    const wait = stopClock(t);
    for (let save = 0; save < 2; save += 1) {
      fs.truncateSync(`${cwd}/.agentsignore`);
      fs.utimesSync(`${cwd}/.agentsignore`, Date.now() / 1000, Date.now() / 1000);
      assert.equal(guard.ignores('a'), true);
      fs.writeFileSync(`${cwd}/.agentsignore`, 'a');
      wait(5000);
    }
  });

  test('a file that is first met during a save is waited for', async (t) => {
    const cwd = project(t, { files: { '.agentsignore': '', 'sub/.agentsignore': '' } });
    const host = nodeHost();
    // The save ends just after the first look at each file.
    const read = (file) => {
      const bytes = host.read(file);
      fs.writeFileSync(file, file.includes('sub') ? 'b' : 'a');
      return bytes;
    };
    const stat = (file) => host.stat(file) && { ...host.stat(file), modified: Date.now() + 0.5 };
    const guard = await connectGuard({ ...host, stat, read }, { cwd });
    assert.deepEqual(await guard.filter(['a', 'sub/b', 'b']), ['b']);
  });

  test('so is one that an editor has put aside, when a guard is opened', async (t) => {
    const cwd = project(t, { files: { '.agentsignore~': 'a' }, directories: ['sub'] });
    const host = nodeHost();
    const stat = (file) => {
      if (!file.endsWith('~') || !host.stat(file)) return host.stat(file);
      fs.writeFileSync(file.slice(0, -1), 'a');
      return { ...host.stat(file), modified: Date.now() };
    };
    assert.equal((await connectGuard({ ...host, stat }, { cwd: `${cwd}/sub` })).root, cwd);
  });

  test('a file that stays empty hides nothing', (t) => {
    assert.equal(openGuard({ cwd: project(t, { files: { '.agentsignore': '' } }) }).ignores('a'), false);
  });

  test('a file is not read again once its version can be trusted', async (t) => {
    const cwd = project(t, { files: { '.agentsignore': 'a' } });
    const wait = stopClock(t);
    const host = nodeHost();
    const read = t.mock.method(host, 'read');
    const guard = await connectGuard(host, { cwd });
    wait(5000);
    await guard.ignores('a');
    read.mock.resetCalls();
    assert.equal(await guard.ignores('a'), true);
    assert.equal(read.mock.callCount(), 0);
  });
});
