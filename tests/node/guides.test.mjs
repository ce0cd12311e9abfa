import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { root } from '../../scripts/lib/shell.mjs';
import { project } from '../support/disk.mjs';

const guide = (name) => fs.readFileSync(path.join(root, 'docs', name), 'utf8');

for (const name of ['../README.md', 'api.md', 'tools.md', 'hosts.md', 'fs.md']) {
  test(`each example in ${path.join('docs', name)} prints what the page says`, (t) => {
    const typed = /^printf '(.*)' > \.agentsignore$/m.exec(guide(name))?.[1].replaceAll('\\n', '\n');
    const rules = typed ?? /```gitignore\n(.*?)```/s.exec(guide('tools.md'))[1];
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

test('the example in docs/cli.md prints what the page says', () => {
  const [, command, output] = /```console\n\$ agentsignore (.*?)\n(.*?)```/s.exec(guide('cli.md'));
  const args = ['pkg/dist/cjs/cli.js', ...command.split(' ')];
  assert.equal(spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' }).stdout, output);
});

test('every link in the docs leads to a file, and to a heading if it names one', () => {
  const anchorsOf = (file) =>
    fs
      .readFileSync(file, 'utf8')
      .match(/^#+ .*/gm)
      .map((line) =>
        line
          .replace(/^#+ |[^\w -]/g, '')
          .replaceAll(' ', '-')
          .toLowerCase(),
      );
  for (const name of [
    '../README.md',
    ...fs.readdirSync(path.join(root, 'docs')).filter((file) => file.endsWith('.md')),
  ]) {
    const page = path.join(root, 'docs', name);
    for (const [, target, anchor] of guide(name).matchAll(/\]\((?!https:)([^)#]*)(?:#(.*?))?\)/g)) {
      const file = target ? path.join(page, '..', target) : page;
      assert.ok(
        fs.existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)),
        `${name}: ${target}#${anchor}`,
      );
    }
  }
});
