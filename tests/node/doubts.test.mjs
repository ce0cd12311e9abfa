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
