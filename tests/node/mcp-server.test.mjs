import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { before, test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { installDependencies } from '../../scripts/lib/packages.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { project } from '../support/disk.mjs';

const example = path.join(root, 'examples/mcp-server');
const layout = {
  files: {
    '.agentsignore': '*.key\n',
    'src/greet.js': 'export const greeting = "helo";\n',
    'certs/server.key': 'helo, private key',
    '../outside.txt': 'outside',
  },
  symlinks: { shortcut: 'certs/server.key', loop: 'loop' },
};

before(() => installDependencies('examples/mcp-server'));

/** Starts the server from the README's own snippet. */
async function connect(t, directory, ...flags) {
  const [, snippet] = /```json\n(.*?)```/s.exec(fs.readFileSync(path.join(example, 'README.md'), 'utf8'));
  const { command, args } = JSON.parse(snippet).mcpServers.files;
  const filled = args.map((arg) =>
    arg.replace('/path/to/agentsignore/', root).replace('/path/to/project', directory),
  );
  const client = new Client({ name: 'test', version: '0.0.0' });
  await client.connect(new StdioClientTransport({ command, args: [...filled, ...flags] }));
  t.after(() => client.close());
  return client;
}

test('a client lists, searches, reads, edits and moves', async (t) => {
  const directory = project(t, layout);
  const client = await connect(t, directory);
  const text = async (name, args) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    assert.ok(!isError, content[0].text);
    return content[0].text;
  };

  assert.equal((await client.listTools()).tools.length, 10);
  assert.equal(await text('directory_tree', { path: '.' }), 'certs/\nsrc/\nsrc/greet.js');
  assert.equal(
    await text('search_files_content', { path: '.', query: 'helo' }),
    'src/greet.js:1:export const greeting = "helo";',
  );
  assert.equal(await text('read_file', { path: 'src/greet.js' }), layout.files['src/greet.js']);
  await text('edit_file', { path: 'src/greet.js', edits: [{ oldText: 'helo', newText: 'hello' }] });
  await text('move_file', { source: 'src/greet.js', destination: 'lib/greet.js' });
  await text('remove_directory', { paths: ['src'] });

  assert.equal(
    fs.readFileSync(path.join(directory, 'lib/greet.js'), 'utf8'),
    'export const greeting = "hello";\n',
  );
  assert.ok(!fs.existsSync(path.join(directory, 'src')));
});

test('each kind of refusal reaches the client as a result with its code', async (t) => {
  const directory = project(t, layout);
  const client = await connect(t, directory);
  const refuses = async (code, name, args) => {
    const { isError, structuredContent, content } = await client.callTool({ name, arguments: args });
    assert.deepEqual([isError, structuredContent.code], [true, code], content[0].text);
    assert.equal(content[0].text, structuredContent.message);
  };

  await refuses('ignored', 'read_file', { path: 'certs/server.key' });
  await refuses('ignored', 'read_file', { path: 'shortcut' });
  await refuses('ignored', 'write_file', { path: '.agentsignore', content: '' });
  await refuses('holds-hidden', 'remove_directory', { paths: ['certs'] });
  await refuses('outside-roots', 'read_file', { path: '../outside.txt' });
  await refuses('unresolvable', 'read_file', { path: 'loop' });
  await refuses('invalid-path', 'read_file', { path: 'certs/server.key\0.txt' });
  await refuses('invalid-arguments', 'read_file', { file: 'src/greet.js' });
  await refuses('unknown-tool', 'run_shell', {});
  await refuses('failed', 'read_file', { path: 'missing.txt' });
  fs.writeFileSync(path.join(directory, '.agentsignore'), '*.k\0ey\n');
  await refuses('rules-unreadable', 'read_file', { path: 'src/greet.js' });
});

test('--read-only offers only the tools that change nothing', async (t) => {
  const client = await connect(t, project(t, layout), '--read-only');
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map(({ annotations }) => annotations.readOnlyHint),
    [true, true, true, true, true],
  );
});

test('the server says in one line why it cannot start', (t) => {
  const damaged = project(t, { files: { '.agentsignore': 'a\0b\n' } });
  for (const [args, reason] of [
    [[], /^usage: /],
    [[path.join(damaged, 'missing')], /ENOENT/],
    [[damaged], /\.agentsignore/],
  ]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, ['server.mjs', ...args], {
      cwd: example,
      encoding: 'utf8',
    });
    assert.deepEqual([status, stdout, stderr.split('\n').length], [2, '', 2]);
    assert.match(stderr, reason);
  }
});
