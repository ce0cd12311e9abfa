import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { root } from '../../scripts/lib/shell.mjs';
import { project } from '../support/disk.mjs';

const guide = (name) => fs.readFileSync(path.join(root, 'docs', name), 'utf8');

for (const name of ['tools.md', 'hosts.md']) {
  test(`each example in docs/${name} prints what the page says`, (t) => {
    const [, rules] = /```gitignore\n(.*?)```/s.exec(guide('tools.md'));
    const cwd = project(t, {
      files: { '.agentsignore': rules, 'src/app.js': '', 'server.key': '' },
      symlinks: { '../node_modules/agentsignore': root },
    });
    const examples = [...guide(name).matchAll(/```js\n(.*?)```\n\n```text\n(.*?)```/gs)];
    assert.equal(examples.length, guide(name).match(/```js\n/g).length);
    for (const [, input, output] of examples)
      assert.equal(
        execFileSync(process.execPath, ['--input-type=module'], { cwd, input, encoding: 'utf8' }),
        output,
      );
  });
}

test('docs/tools.md gives the arguments that each tool takes', async (t) => {
  const { definitions } = await createTools(nodeHost(), { cwd: project(t) });
  for (const { name, inputSchema } of definitions) {
    const [, cell] = new RegExp(`^\\| \`${name}\` \\| (.*?) \\|`, 'm').exec(guide('tools.md'));
    const expected = Object.keys(inputSchema.properties).map((key) =>
      inputSchema.required.includes(key) ? key : `${key}?`,
    );
    assert.deepEqual(cell.match(/(?<=`)\w+\??/g), expected, name);
  }
});
