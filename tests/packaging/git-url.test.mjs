import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { project, temporaryDirectory } from '../support/disk.mjs';
import { git } from '../support/git.mjs';
import { SCENARIO, SMALL_PROJECT, freshCopy, install, succeed, withoutRust } from '../support/install.mjs';
import { needs } from '../support/needs.mjs';

test('the package installs from a git URL with no Rust, and runs', needs('git'), (t) => {
  const scratch = temporaryDirectory(t);
  // A repository of its own, so that what is tested is the working tree and not the last commit.
  const repository = freshCopy(scratch);
  git(repository, 'init');
  git(repository, 'add', '.');
  git(repository, '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
  assert.equal(git(repository, 'ls-files', 'pkg/dist'), '');

  const env = withoutRust(scratch);
  const consumer = install(scratch, `git+${pathToFileURL(repository)}`, env);
  const options = { cwd: project(t, SMALL_PROJECT), env };
  assert.equal(succeed(path.join(consumer, 'node_modules/.bin/agentsignore'), ['ls'], options), 'a.txt\n');
  assert.deepEqual(JSON.parse(succeed('node', [path.join(consumer, 'require.cjs')], options)), {
    ...SCENARIO,
    walked: ['a.txt'],
    web: 'function',
  });
});
