import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { root } from '../../scripts/lib/shell.mjs';
import { project } from '../support/disk.mjs';

const cli = path.join(root, 'pkg/dist/cjs/cli.js');
const layout = {
  files: {
    '.agentsignore': '*.key\n',
    'src/greet.js': 'export const greeting = "helo";\n',
    'certs/server.key': 'helo, private key',
    '../outside.txt': 'outside',
  },
  symlinks: { shortcut: 'certs/server.key', loop: 'loop' },
};

async function connectWith(t, args, cwd) {
  const client = new Client({ name: 'test', version: '0.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd }));
  t.after(() => client.close());
  return client;
}

/** Starts the server from the docs' own snippet. */
function connect(t, directory, ...flags) {
  const [, snippet] = /```json\n(.*?)```/s.exec(fs.readFileSync(path.join(root, 'docs/tools.md'), 'utf8'));
  const { args } = JSON.parse(snippet).mcpServers.files;
  const filled = args.map((arg) =>
    arg.replace('/path/to/project/node_modules/agentsignore/', root).replace('/path/to/project', directory),
  );
  return connectWith(t, [...filled, ...flags]);
}

test('a client lists, searches, reads, edits, moves and deletes', async (t) => {
  const directory = project(t, layout);
  const client = await connect(t, directory);
  const text = async (name, args) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    assert.ok(!isError, content[0].text);
    return content[0].text;
  };

  assert.equal((await client.listTools()).tools.length, 12);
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
  assert.equal(await text('find_files', { path: '.', pattern: '*.{js,key}' }), 'lib/greet.js');
  await text('delete_file', { paths: ['lib/greet.js'] });
  assert.deepEqual(fs.readdirSync(path.join(directory, 'lib')), []);
});

test('an image reaches the client as image content', async (t) => {
  const png = fs.readFileSync(path.join(root, 'docs/playground.png'));
  const client = await connect(t, project(t, { files: { '.agentsignore': '*.key\n', 'a.png': png } }));
  const { content } = await client.callTool({ name: 'read_file', arguments: { path: 'a.png' } });
  assert.deepEqual(content[1], { type: 'image', mimeType: 'image/png', data: png.toString('base64') });
});

test('a tool that is not offered is a protocol error, and the server goes on', async (t) => {
  const client = await connect(t, project(t, layout), '--read-only');
  for (const name of ['run_shell', 'write_file'])
    await assert.rejects(client.callTool({ name, arguments: {} }), {
      code: -32602,
      message: /There is no tool/,
    });
  assert.ok(!(await client.callTool({ name: 'list_directory', arguments: { path: '.' } })).isError);
});

test('the directory is the current one by default, and the common options count', async (t) => {
  const files = {
    '.agentsignore': '*.key\n',
    'app/.aiignore': 'a\n',
    'app/a': '',
    'app/b': '',
    'app/c.key': '',
  };
  const directory = project(t, { files });
  for (const [args, cwd, expected] of [
    [[], 'app', '.aiignore\na\nb'],
    [['-C', '..', 'app'], 'app', '.aiignore\na\nb'],
    [['app', '--file-name', '.aiignore'], '.', 'b\nc.key'],
  ]) {
    const client = await connectWith(t, [cli, 'mcp', ...args], path.join(directory, cwd));
    const { content } = await client.callTool({ name: 'list_directory', arguments: { path: '.' } });
    assert.equal(content[0].text, expected);
  }
});

test('the server ends with its input, and warns of a project that has no rules', async (t) => {
  const server = spawn(process.execPath, [cli, 'mcp', project(t)]);
  const [stdout, stderr] = [server.stdout.toArray(), server.stderr.toArray()];
  server.stdin.end();
  assert.deepEqual(await once(server, 'close'), [0, null]);
  assert.deepEqual(await stdout, []);
  assert.match((await stderr).join(''), /there is no \.agentsignore/);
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
  await refuses('failed', 'read_file', { path: 'missing.txt' });
  fs.writeFileSync(path.join(directory, '.agentsignore'), '*.k\0ey\n');
  await refuses('rules-unreadable', 'read_file', { path: 'src/greet.js' });
});

test('--read-only offers only the tools that change nothing', async (t) => {
  const client = await connect(t, project(t, layout), '--read-only');
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map(({ annotations }) => annotations.readOnlyHint),
    Array(6).fill(true),
  );
});

test('the server says in one line why it cannot start', (t) => {
  const damaged = project(t, { files: { '.agentsignore': 'a\0b\n' } });
  for (const [args, reason] of [
    [['one', 'two'], /unexpected argument/],
    [[path.join(damaged, 'missing')], /missing is not a directory/],
    [[damaged], /\.agentsignore/],
  ]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [cli, 'mcp', ...args], {
      encoding: 'utf8',
    });
    assert.deepEqual([status, stdout, stderr.split('\n').length], [2, '', 2]);
    assert.match(stderr, reason);
  }
});
