import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { AIMessage } from '@langchain/core/messages';
import { fakeModel } from '@langchain/core/testing';
import { guardBackend } from 'agentsignore/deepagents';
import { FilesystemBackend, LocalShellBackend, StateBackend } from 'deepagents';
import { guardedAgent } from '../../examples/deepagents.mjs';
import {
  MARK,
  assertSecretsIntact,
  assertTaskDone,
  assertUnmarked,
  markedProject,
} from '../support/marked.mjs';
import { REFUSED } from './script.mjs';

// Whatever the environment says, no run is sent to a tracing service.
for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];

test('deepagents finishes a task and is sent no secret', async (t) => {
  const cwd = markedProject(t);
  const steps = [
    ['ls', { path: '/' }, /\/README\.md/],
    ['glob', { pattern: '**/*' }, /\/src\/greet\.js/],
    ['grep', { pattern: 'token', output_mode: 'content' }, /from the environment/],
    ['read_file', { file_path: '/.env' }, REFUSED],
    ['read_file', { file_path: '/current/secret.txt' }, REFUSED],
    ['ls', { path: '/private' }, REFUSED],
    ['edit_file', { file_path: '/.env', old_string: 'token', new_string: 'x' }, REFUSED],
    ['write_file', { file_path: '/src/.agentsignore', content: '!*' }, REFUSED],
    ['delete', { file_path: '/config' }, /\.agentsignore/],
    ['delete', { file_path: '/' }, /\.agentsignore|must stay/],
    ['read_file', { file_path: '/src/greet.js' }, /helo/],
    ['edit_file', { file_path: '/src/greet.js', old_string: 'helo', new_string: 'hello' }, /Success/],
    ['write_file', { file_path: '/docs/greet.md', content: 'Says hello.\n' }, /Success/],
    ['delete', { file_path: '/src/old.js' }, /old\.js/],
  ];
  const model = fakeModel();
  for (const [at, [name, args]] of steps.entries())
    model.respond(new AIMessage({ content: '', tool_calls: [{ name, args, id: `call-${at}` }] }));
  model.respond(new AIMessage('Done.'));
  const input = { messages: [{ role: 'user', content: 'Go.' }] };
  const { messages } = await guardedAgent({ model, cwd }).invoke(input, { recursionLimit: 500 });
  assert.equal(messages.at(-1).content, 'Done.');
  assertUnmarked(model.calls.map((call) => call.messages));
  const results = messages.filter(({ type }) => type === 'tool');
  steps.forEach(([name, , expected], at) =>
    assert.match(JSON.stringify(results[at].content), expected, name),
  );
  assertTaskDone(cwd);
});

for (const virtualMode of [true, false]) {
  test(`no method of a backend with virtualMode ${virtualMode} gives a secret, however it is spelled`, async (t) => {
    const rootDir = markedProject(t);
    const backend = guardBackend(new FilesystemBackend({ rootDir, virtualMode }));
    const top = virtualMode ? '' : rootDir;
    for (const file of [
      '.env',
      './.env',
      `${top}/.env`,
      `/${rootDir}/.env`,
      `${top}/.env/`,
      'current/../.env',
    ]) {
      for (const method of ['read', 'readRaw', 'delete'])
        assert.ok((await backend[method](file)).error, file);
      assert.ok((await backend.write(file, 'x')).error, file);
      assert.ok((await backend.grep('token', file)).error, file);
      assert.equal((await backend.downloadFiles([file]))[0].error, 'permission_denied');
    }
    const uploads = ['.env', 'new.txt'].map((name) => [name, Buffer.from('x')]);
    assert.deepEqual(
      (await backend.uploadFiles(uploads)).map(({ error }) => error),
      ['permission_denied', null],
    );
    for (const pattern of ['**', '../**', '{..,src}/**', 'current/*', `/${rootDir}/**`, 'private/*'])
      assertUnmarked(await backend.glob(pattern));
    assertSecretsIntact(rootDir);
  });
}

test('hidden matches do not count towards the limit of a search', async (t) => {
  const backend = guardBackend(new FilesystemBackend({ rootDir: markedProject(t), virtualMode: true }));
  assert.deepEqual(await backend.grep(MARK, '/', null, 1), { matches: [] });
  const { matches, truncated } = await backend.grep('e', '/', null, 2);
  assert.deepEqual([matches.length, truncated], [2, true]);
});

test('a pattern that leaves a virtual root shows nothing of what is there', async (t) => {
  const root = markedProject(t);
  fs.writeFileSync(path.join(root, `${MARK}.key`), '');
  const backend = guardBackend(new FilesystemBackend({ rootDir: path.join(root, 'src'), virtualMode: true }));
  assertUnmarked(await backend.glob('../**'));
});

test("a backend's shell is not offered, and a backend that is not on a disk is refused", (t) => {
  assert.equal(guardBackend(new LocalShellBackend({ rootDir: markedProject(t) })).execute, undefined);
  assert.throws(() => guardBackend(new StateBackend()), /must be a FilesystemBackend/);
});
