import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { project, temporaryDirectory } from '../support/disk.mjs';
import { freshCopy, succeed, withoutRust } from '../support/install.mjs';

test('npm start works on a fresh copy with no Rust, on the sample or on a directory', (t) => {
  const scratch = temporaryDirectory(t);
  const start = ['--prefix', freshCopy(scratch), 'start', '--silent', '--'];
  const cwd = path.dirname(project(t, { files: { '.agentsignore': 'b.txt', 'a.txt': '', 'b.txt': '' } }));
  const options = { cwd, env: withoutRust(scratch), encoding: 'utf8' };

  const [seen, kept] = succeed('npm', start, options).split('What is kept back');
  assert.match(seen, /certs\/public\.key/);
  assert.doesNotMatch(seen, /server\.key|server\.log|\.env/);
  assert.match(kept, /certs\/server\.key +\.agentsignore:3: \*\.key/);

  assert.match(succeed('npm', [...start, 'project'], options), /a\.txt\n\nWhat is kept back.*b\.txt/s);
  const { status, stderr } = spawnSync('npm', [...start, 'absent'], options);
  assert.equal(status, 2);
  assert.match(stderr, /absent is not a directory/);
});
