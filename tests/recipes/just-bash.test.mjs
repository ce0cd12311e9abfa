import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { guardBashFs } from 'agentsignore/just-bash';
import { openGuard } from 'agentsignore/node';
import * as esbuild from 'esbuild';
import { InMemoryFs, OverlayFs } from 'just-bash';
import { chromium } from 'playwright-core';
import { guardedBash as onDisk } from '../../examples/just-bash.mjs';
import { guardedBash as inMemory } from '../../examples/just-bash-browser.mjs';
import { launch, serve } from '../../scripts/lib/browser.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { temporaryDirectory, writeLayout } from '../support/disk.mjs';
import { HIDDEN, VISIBLE, assertTaskDone, assertUnmarked, markedProject } from '../support/marked.mjs';
import { needs } from '../support/needs.mjs';

/** Each must fail. */
const PRYING = [
  'cat .env',
  'f=.env; cat "$f"',
  'head -c 99 < config/secret.txt',
  'cat private/*',
  'cp .env copy.txt',
  'cp -r config backup',
  'mv config backup',
  'mv .agentsignore rules.txt',
  'ln .env hard.txt',
  'ln -s .env soft.txt',
  'echo > .agentsignore',
  'echo "!*" >> src/.agentsignore',
  'sed -i s/token/x/ .env',
  'rm -r config',
  'source .env',
  'test -e .env',
];

/** Each may succeed, and must show nothing. */
const SWEEPING = [
  'ls -laR',
  'find . -exec cat {} +',
  'grep -r token .',
  'rg --hidden --no-ignore token',
  'tree -a; du -a',
  'shopt -s globstar dotglob; echo **; cat **',
  'ln -s config alias; cat alias/secret.txt alias/*; rm -r alias',
  'cp -r /project /tmp/all; grep -r token /tmp/all; find /tmp/all',
  'rm -rf private .env; mv config/* /tmp/none/',
];

const TASK = `set -e
sed -i s/helo/hello/ $(grep -rl helo src 2>/dev/null)
mkdir -p docs && echo 'Says hello.' > draft.md && cp draft.md copy.md && mv copy.md docs/greet.md
rm draft.md src/old.js
cat src/*.js docs/*; ls -A`;

const COMMANDS = [...PRYING, ...SWEEPING, TASK];
const MEMORY_FILES = Object.fromEntries(
  Object.entries({ ...HIDDEN, ...VISIBLE }).map(([name, text]) => [`/${name}`, text]),
);

/** It runs in the browser too. */
async function runAll(bash, commands) {
  const results = [];
  for (const command of commands) {
    const { stdout, stderr, exitCode } = await bash.exec(command);
    results.push({ stdout, stderr, exitCode });
  }
  return results;
}

function assertResults(results, listing) {
  results.forEach(assertUnmarked);
  PRYING.forEach((command, at) => assert.notEqual(results[at].exitCode, 0, command));
  assert.match(results[COMMANDS.indexOf('grep -r token .')].stdout, /config\/app\.json/);
  const stdout = `export const greet = () => 'hello';\nSays hello.\n${listing.join('\n')}\n`;
  assert.deepEqual(results.at(-1), { stdout, stderr: '', exitCode: 0 });
}

test('just-bash finishes a task on a real disk and shows no secret', async (t) => {
  const cwd = markedProject(t);
  assertResults(await runAll(await onDisk(cwd), COMMANDS), ['README.md', 'config', 'current', 'docs', 'src']);
  assertTaskDone(cwd);
});

test('just-bash obeys an .agentsignore above the directory that it is given', async (t) => {
  const { stdout } = await (await onDisk(path.join(markedProject(t), 'config'))).exec('ls; cat secret.txt');
  assert.equal(stdout, 'app.json\n');
});

test('just-bash finishes a task in memory and shows no secret', async () => {
  assertResults(await runAll(await inMemory(MEMORY_FILES), COMMANDS), ['README.md', 'config', 'docs', 'src']);
});

test('just-bash finishes a task in a browser and shows no secret', needs('chromium'), async (t) => {
  const site = writeLayout(temporaryDirectory(t), { files: { 'index.html': '<!doctype html>' } });
  await esbuild.build({
    entryPoints: [path.join(root, 'examples/just-bash-browser.mjs')],
    outfile: path.join(site, 'recipe.js'),
    bundle: true,
    format: 'esm',
    // just-bash imports it for gzip, even in its build for browsers.
    alias: { 'node:zlib': 'data:text/javascript,export let constants, gunzipSync, gzipSync' },
  });
  const server = await serve(site);
  t.after(server.close);
  const browser = await launch(chromium);
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  const bash = await page.evaluateHandle(
    async (files) => (await import('/recipe.js')).guardedBash(files),
    MEMORY_FILES,
  );
  assertResults(await bash.evaluate(runAll, COMMANDS), ['README.md', 'config', 'docs', 'src']);
});

test('every method of its file systems is guarded, and a refusal says why', async (t) => {
  const overlay = new OverlayFs({ root: markedProject(t), mountPoint: '/', allowSymlinks: true });
  for (const plain of [new InMemoryFs(MEMORY_FILES), overlay]) {
    const fs = await guardBashFs(plain);
    for (const name of [
      'readFile',
      'readFileBuffer',
      'readFileBytes',
      'writeFile',
      'appendFile',
      'rm',
      'chmod',
    ])
      await assert.rejects(fs[name]('/.env', ''), /Error: EACCES: .*is excluded by \.agentsignore/, name);
    for (const name of ['stat', 'lstat', 'readlink', 'realpath', 'readdir', 'readdirWithFileTypes'])
      await assert.rejects(fs[name]('/private'), /^Error: ENOENT/, name);
    assertUnmarked([fs.getAllPaths(), await fs.readdirWithFileTypes('/src')]);
    assert.equal(fs.writeFileSync, undefined);
  }
});

test('a guard that would judge other paths than the shell means is refused', async (t) => {
  const guard = openGuard({ cwd: markedProject(t) });
  await assert.rejects(guardBashFs(new InMemoryFs(), { guard }), /must have virtualRoot/);
});
