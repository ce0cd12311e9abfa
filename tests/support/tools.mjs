import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { project } from './disk.mjs';

/** Everything below a directory: a file's bytes as Latin-1, a link's target, and '' for the rest. */
export function snapshot(directory, prefix = '') {
  const found = {};
  for (const entry of fs.readdirSync(directory, { withFileTypes: true })) {
    const [file, name] = [path.join(directory, entry.name), prefix + entry.name];
    if (entry.isDirectory()) Object.assign(found, { [`${name}/`]: '' }, snapshot(file, `${name}/`));
    else if (entry.isSymbolicLink()) found[name] = `-> ${fs.readlinkSync(file)}`;
    else found[name] = entry.isFile() ? fs.readFileSync(file, 'latin1') : '';
  }
  return found;
}

/** The tools on a new project. `host` is given `nodeHost()`, and says which of its methods to replace. */
export async function workbench(t, layout, { host = () => ({}), ...options } = {}) {
  const cwd = project(t, layout);
  const disk = nodeHost();
  const tools = await createTools({ ...disk, ...host(disk) }, { cwd, ...options });
  const at = (name) => path.join(cwd, name);
  return {
    cwd,
    tools,
    at,
    contents: (name) => fs.readFileSync(at(name), 'utf8'),
    /** The text of a call that must succeed. */
    async ok(...request) {
      const { content, isError } = await tools.call(...request);
      assert.ok(!isError, content[0].text);
      return content[0].text;
    },
    /** `code: message` of a call that must fail. */
    async error(...request) {
      const { content, isError, structuredContent } = await tools.call(...request);
      assert.ok(isError, content[0].text);
      assert.equal(content[0].text, structuredContent.message);
      return `${structuredContent.code}: ${structuredContent.message}`;
    },
  };
}

/** The arguments with which Node makes `calls` in a process of their own. A `size` stands for that much content. */
export const toolProcess = (calls, options) => [
  fileURLToPath(new URL('tool-process.mjs', import.meta.url)),
  JSON.stringify({ calls, ...options }),
];

export const resultsOf = (output) =>
  output
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** The texts of `calls`, made by a user whom file modes bind. */
export function callUnprivileged(cwd, calls) {
  fs.chmodSync(path.dirname(cwd), 0o755);
  const args = toolProcess(calls, { unprivileged: true });
  return resultsOf(execFileSync(process.execPath, args, { cwd, encoding: 'utf8' }));
}

/** For `workbench`: an asynchronous host that gives each file `size` bytes at a time, in one buffer that it refills. */
export const refillingHost = (size) => (disk) => ({
  stat: async (file) => disk.stat(file),
  readChunks: (file) => disk.readChunks(file, Buffer.alloc(size)),
});
