// `openGuard` and `nodeHost` on a module that stands in for node:fs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTools } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { memfs } from 'memfs';

function memoryProject() {
  const { fs } = memfs(
    { '.agentsignore': '/conf/*.key\n', 'conf/a.key': 'hush', 'a.txt': 'one' },
    '/project',
  );
  fs.symlinkSync('conf', '/project/door');
  return fs;
}

test('a synchronous guard on memfs follows its links, and sees it as it is at each call', () => {
  const fs = memoryProject();
  const guard = openGuard({ fs, cwd: '/project' });
  assert.equal(guard.check('read_file', 'door/a.key').code, 'ignored');
  assert.deepEqual(guard.filter(['a.txt', 'conf/a.key', 'conf/a.KEY']), ['a.txt', 'conf/a.KEY']);
  fs.writeFileSync('/project/.agentsignore', '/conf/*.key\n*.txt\n');
  assert.deepEqual(guard.walk(), ['conf/', 'door']);
});

test('the tools read, write and move on memfs, and leave nothing else there', async () => {
  const fs = memoryProject();
  const tools = await createTools(nodeHost({ fs }), { cwd: '/project' });
  for (const call of [
    ['edit_file', { path: 'a.txt', edits: [{ oldText: 'one', newText: '1' }] }],
    ['write_file', { path: 'new/b.txt', content: 'two' }],
    ['move_file', { source: 'new/b.txt', destination: 'b.txt' }],
    ['remove_directory', { paths: ['new'] }],
  ]) {
    const { isError, content } = await tools.call(...call);
    assert.ok(!isError, content[0].text);
  }
  assert.equal((await tools.call('read_file', { path: 'door/a.key' })).structuredContent.code, 'ignored');
  assert.deepEqual(fs.readdirSync('/project').toSorted(), [
    '.agentsignore',
    'a.txt',
    'b.txt',
    'conf',
    'door',
  ]);
  assert.deepEqual(
    ['a.txt', 'b.txt'].map((name) => fs.readFileSync(`/project/${name}`, 'utf8')),
    ['1', 'two'],
  );
});

test('a directory given to nodeHost is an error that says where it belongs', () => {
  assert.throws(() => nodeHost('/project'), { name: 'TypeError', message: /toolset's cwd/ });
  assert.throws(() => nodeHost({ cwd: '/project' }), { name: 'TypeError', message: /createTools/ });
  for (const open of [nodeHost, openGuard])
    for (const fs of [null, memfs(), memfs().fs.promises])
      assert.throws(() => open({ fs }), { name: 'TypeError', message: /like node:fs/ });
});
