// What a guard does with input that could be taken two ways.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { connectGuard, createGuard } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';

test('on an unknown platform, a backslash in a layout is also a separator', () => {
  const layout = {
    files: { '.agentsignore': '.env', 'api\\.agentsignore': 'secret.txt' },
    symlinks: { 'notes.txt': 'config\\.env', 'docs\\link': '/.env' },
  };
  const paths = ['notes.txt', 'docs/link', 'api\\secret.txt', 'api/secret.txt', 'secret.txt'];
  assert.deepEqual(createGuard(layout).filter(paths), ['secret.txt']);
  assert.deepEqual(createGuard({ ...layout, platform: 'posix' }).filter(paths), paths);
});

test('filterEntries does not take a recursive listing for one directory', (t) => {
  const cwd = project(t, { files: { '.agentsignore': '/sub/a', 'sub/a': '' } });
  const entries = fs.readdirSync(cwd, { withFileTypes: true, recursive: true });
  assert.throws(() => openGuard({ cwd }).filterEntries('.', entries), {
    name: 'TypeError',
    message: /one directory/,
  });
});

test('walkHidden names a directory whose rules cannot be read', () => {
  const [{ path, explanation }] = createGuard({
    files: { 'sub/.agentsignore': 'a\0', 'sub/b': '' },
  }).walkHidden();
  assert.deepEqual([path, explanation.code], ['sub/', 'rules-unreadable']);
});

test('a host that gives text for bytes is told so', async (t) => {
  const cwd = project(t, { files: { '.agentsignore': 'a' } });
  await assert.rejects(connectGuard({ ...nodeHost(), read: () => 'a' }, { cwd }), /other than a Uint8Array/);
});

test("an error that a host's failure leads to keeps that as its cause", async (t) => {
  const cwd = project(t, { files: { '.agentsignore': 'a' } });
  const cause = Object.assign(new Error('the line is down'), { code: 'ECONNRESET' });
  const failing = { ...nodeHost(), list: () => Promise.reject(cause) };
  await assert.rejects((await connectGuard(failing, { cwd })).walk(), { code: 'unresolvable', cause });
  await assert.rejects(connectGuard({ ...failing, read: failing.list }, { cwd }), {
    code: 'rules-unreadable',
    cause,
  });
});

test('a line for a directory that names a file gets a diagnostic, and a fix', () => {
  const files = { '.agentsignore': '.env/\nbuild/\n/a/b/', 'api/.env': '', 'tools/build': '', 'a/b': '' };
  const found = createGuard({ files }).diagnostics();
  assert.deepEqual(
    found.map(({ line, code, fix }) => [line, code, fix]),
    [
      [1, 'not-a-directory', '.env'],
      [3, 'not-a-directory', '/a/b'],
    ],
  );
});

/** A host whose disk opens all of `kinds`, and lists only `listed`. */
const hostOf = (cwd, kinds, listed = []) => ({
  cwd,
  stat: (path) => kinds[path] && (kinds[path].kind ? kinds[path] : { kind: kinds[path] }),
  list: () => listed.map((name) => ({ name, kind: 'file' })),
  read: () => Buffer.from('/token\n/sub/token'),
});

test("under WSL, a short name that is not in its directory's listing is refused", async () => {
  const kinds = {
    '/.agentsignore': 'file',
    '/TOKEN~1': 'file',
    '/AGENTS~1': 'file',
    '/SUB~1': 'directory',
    '/REAL~1': 'file',
  };
  const guard = await connectGuard(hostOf('/', kinds, ['.agentsignore', 'REAL~1']), { platform: 'posix' });
  assert.deepEqual(await guard.filter(['TOKEN~1', 'SUB~1/token', 'REAL~1', 'NEW~1']), ['REAL~1', 'NEW~1']);
  assert.equal((await guard.checkMove('AGENTS~1', 'a')).code, 'unresolvable');
});

test("macOS's second paths to a file get round no rule", async () => {
  const data = '/System/Volumes/Data';
  const directories = ['/p', '/.vol', '/System', '/System/Volumes', data, `${data}/p`];
  const host = hostOf('/p', Object.fromEntries(directories.map((path) => [path, 'directory'])));
  const paths = ['/.vol/1/2/p/token', '/.nofollow/p/token', `${data}/p/token`, '/p/token', '/p/a'];
  for (const cwd of ['/p', `${data}/p`, '/'])
    assert.deepEqual(
      await (await connectGuard(host, { cwd, extraRules: cwd === '/' ? 'token' : '/token' })).filter(paths),
      ['/p/a'],
    );
});

test('a drive that stands for a folder has the rules above that folder', async () => {
  const kinds = {
    'X:\\': { kind: 'symlink', target: 'C:\\sub' },
    'C:\\sub': 'directory',
    'C:\\.agentsignore': 'file',
  };
  assert.deepEqual(await (await connectGuard(hostOf('X:\\', kinds))).filter(['token', 'X:\\token', 'a']), [
    'a',
  ]);
});
