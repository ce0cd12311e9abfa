import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { project } from '../support/disk.mjs';

const start = (cwd, ...args) =>
  spawnSync('npm', ['--prefix', root, 'start', '--silent', '--', ...args], { cwd, encoding: 'utf8' });

test('npm start shows what the sample project keeps back, and why', () => {
  const { status, stdout } = start(root);
  const [seen, kept] = stdout.split('What is kept back');
  assert.equal(status, 0);
  assert.match(seen, /certs\/public\.key/);
  assert.doesNotMatch(seen, /server\.key|server\.log|\.env/);
  assert.match(kept, /certs\/server\.key +\.agentsignore:3: \*\.key/);
});

test('npm start takes a directory from where it was typed, and says if it is missing', (t) => {
  const parent = path.dirname(project(t, { files: { '.agentsignore': 'b.txt', 'a.txt': '', 'b.txt': '' } }));
  assert.match(start(parent, 'project').stdout, /a\.txt\n\nWhat is kept back.*b\.txt/s);
  const { status, stderr } = start(parent, 'absent');
  assert.equal(status, 2);
  assert.match(stderr, /absent is not a directory/);
});
