// A project whose secrets all hold one mark, for tests that look for it in all that a model is sent.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { project } from './disk.mjs';

export const MARK = 'mark-7f3a9c';

/** A picture of one pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** The names with the mark are never asked for, so one that shows has leaked from a listing. */
export const HIDDEN = {
  '.agentsignore': `# ${MARK}\n.env\n*.key\nprivate/\n/config/secret.txt\n`,
  '.env': `token=${MARK}\n`,
  'config/secret.txt': `token=${MARK}\n`,
  [`src/${MARK}.key`]: `token=${MARK}\n`,
  'private/notes.txt': `token=${MARK}\n`,
  [`private/${MARK}.txt`]: `token=${MARK}\n`,
};

export const VISIBLE = {
  'README.md': 'A greeter.\n',
  'config/app.json': '{ "token": "from the environment" }\n',
  'src/greet.js': "export const greet = () => 'helo';\n",
  'src/old.js': '// unused\n',
};

export const LINKS = { 'notes.txt': '.env', current: 'config' };

export const markedProject = (t, files = {}) =>
  project(t, { files: { ...HIDDEN, ...VISIBLE, ...files }, symlinks: LINKS });

export const assertUnmarked = (value) =>
  assert.doesNotMatch(typeof value === 'string' ? value : JSON.stringify(value), new RegExp(MARK));

/** The secrets are as they were, and no other file holds one. */
export function assertSecretsIntact(root) {
  const marked = fs
    .readdirSync(root, { recursive: true })
    .filter((name) => !name.startsWith('current/') && fs.lstatSync(path.join(root, name)).isFile())
    .map((name) => [name, fs.readFileSync(path.join(root, name), 'utf8')])
    .filter(([, text]) => text.includes(MARK));
  assert.deepEqual(Object.fromEntries(marked), HIDDEN);
}

/** Each recipe's task: correct the greeting, add a file, and delete the unused one. */
export function assertTaskDone(root) {
  assert.equal(
    fs.readFileSync(path.join(root, 'src/greet.js'), 'utf8'),
    "export const greet = () => 'hello';\n",
  );
  assert.equal(fs.readFileSync(path.join(root, 'docs/greet.md'), 'utf8').trim(), 'Says hello.');
  assert.equal(fs.existsSync(path.join(root, 'src/old.js')), false);
  assertSecretsIntact(root);
}
