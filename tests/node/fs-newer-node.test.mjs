// Each release of Node adds to `node:fs`, so the tests of `guardFs` run on the newest too.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { findProgram, needs } from '../support/needs.mjs';

for (const name of ['fs', 'fs-differential', 'fs-glob', 'fs-watch']) {
  test(`${name}.test.mjs passes on the newest Node`, needs('newest-node'), () => {
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
    const args = ['--test-reporter=tap', `tests/node/${name}.test.mjs`];
    const { status, stdout } = spawnSync(findProgram('newest-node'), args, {
      cwd: root,
      env,
      encoding: 'utf8',
    });
    assert.equal(status, 0, stdout);
    assert.doesNotMatch(stdout, /# SKIP/);
  });
}
