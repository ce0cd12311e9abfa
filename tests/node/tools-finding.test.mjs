// find_files, and the arguments that narrow or widen a search's result.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { needs } from '../support/needs.mjs';
import { rounds, seeded } from '../support/seeded.mjs';
import { refillingHost, workbench } from '../support/tools.mjs';

const NAMES = ['a.ts', 'b.tsx', 'c.js', 'src/d.ts', 'src/d.test.ts', 'src/deep/e.test.ts', 'lib/src/f.ts'];
const filesNamed = (names) => Object.fromEntries(names.map((name) => [name, 'needle']));

test('find_files and includePatterns pick the same files by a glob', async (t) => {
  const { ok } = await workbench(t, { files: filesNamed(NAMES), directories: ['empty.ts'] });
  for (const [path, pattern, expected] of [
    ['.', '*.ts', 'a.ts lib/src/f.ts src/d.test.ts src/d.ts src/deep/e.test.ts'],
    ['.', '**/*.{js,tsx}', 'b.tsx c.js'],
    ['.', '/*.ts', 'a.ts'],
    ['.', 'src/*.ts', 'src/d.test.ts src/d.ts'],
    ['.', './src/**/*.test.ts', 'src/d.test.ts src/deep/e.test.ts'],
    ['.', 'deep/', 'src/deep/e.test.ts'],
    ['src', 'deep/*', 'src/deep/e.test.ts'],
    ['lib', '*', 'lib/src/f.ts'],
  ]) {
    const lines = expected.replaceAll(' ', '\n');
    assert.equal(await ok('find_files', { path, pattern }), lines, pattern);
    const search = { path, query: 'needle', includePatterns: [pattern], namesOnly: true };
    assert.equal(await ok('search_files_content', search), lines, pattern);
  }
});

test('find_files matches the files themselves, unless the pattern ends in /', async (t) => {
  const { ok } = await workbench(t, { files: filesNamed(['a/chart.js/LICENSE', 'a/b.js']) });
  for (const [pattern, expected] of [
    ['*.js', 'a/b.js'],
    ['a/*', 'a/b.js'],
    ['a/**', 'a/b.js\na/chart.js/LICENSE'],
    ['*.js/', 'a/chart.js/LICENSE'],
  ])
    assert.equal(await ok('find_files', { path: '.', pattern }), expected, pattern);
});

test('includePatterns add up, and a ! line or excludePatterns takes away', async (t) => {
  const { ok } = await workbench(t, { files: filesNamed(NAMES) });
  const search = (args) =>
    ok('search_files_content', { path: '.', query: 'needle', namesOnly: true, ...args });
  assert.equal(await search({ includePatterns: ['*.js', '*.tsx'] }), 'b.tsx\nc.js');
  assert.equal(await search({ includePatterns: ['d.*', '!*.test.ts'] }), 'src/d.ts');
  assert.equal(await search({ includePatterns: ['*.ts'], excludePatterns: ['src/'] }), 'a.ts');
  assert.equal(await search({ includePatterns: [] }), await search({}));
  assert.equal(
    await search({ includePatterns: ['*.rs'] }),
    '[No matches.]\n[No file matches includePatterns.]',
  );
});

test('a pattern finds nothing hidden, and a hidden name is answered as a missing one', async (t) => {
  const files = { ...filesNamed(['a.key', 'vault/a', 'a.log', 'a']), '.agentsignore': '*.key\nvault/\n' };
  const { ok } = await workbench(t, { files, symlinks: { door: 'vault', link: 'a' } });
  const find = (pattern) => ok('find_files', { path: '.', pattern });
  assert.equal(await find('*'), 'a\na.log\nlink (link)');
  assert.match(await find('absent'), /^\[No files match\./);
  for (const pattern of ['a.key', 'vault/*', 'door/*', '.agentsignore'])
    assert.equal(await find(pattern), await find('absent'));
});

test('many files are found in pages', async (t) => {
  const names = Array.from({ length: 2010 }, (_, at) => `d/${1000 + at}.c`);
  const { ok } = await workbench(t, { files: filesNamed([...names, 'd/other']) });
  const first = (await ok('find_files', { path: '.', pattern: '*.c' })).split('\n');
  assert.equal(first.pop(), '[Cut after entry 2000 of 2010. Call again with offset 2000 for more.]');
  const second = (await ok('find_files', { path: '.', pattern: '*.c', offset: 2000 })).split('\n');
  assert.deepEqual([...first, ...second], names);
});

test('a directory named ~ is listed and searched, by paths that lead back to it', async (t) => {
  const { ok } = await workbench(t, { files: { '~/d/a': 'needle' } });
  assert.equal(await ok('list_directory', { path: '.' }), '~/');
  assert.equal(await ok('directory_tree', { path: '.' }), './~/\n./~/d/\n./~/d/a');
  assert.equal(await ok('search_files_content', { path: '.', query: 'needle' }), './~/d/a:1:needle');
  assert.equal(
    await ok('read_file', { path: await ok('find_files', { path: '.', pattern: 'a' }) }),
    'needle',
  );
});

test('a pattern that cannot be used is a bad argument, and rules that cannot be are not', async (t) => {
  const { error, at } = await workbench(t, { files: { 'some_file_name_1.txt': '' } });
  const calls = (pattern) => [
    ['find_files', { path: '.', pattern }],
    ['search_files_content', { path: '.', query: 'x', includePatterns: [pattern] }],
    ['search_files_content', { path: '.', query: 'x', excludePatterns: [pattern] }],
  ];
  for (const call of ['a\0', `${'*{?,??}'.repeat(13)}*[0-9]?`].flatMap(calls))
    assert.match(
      await error(...call),
      /^invalid-arguments: (pattern|includePatterns|excludePatterns) cannot/,
    );
  fs.writeFileSync(at('.agentsignore'), 'a\0b\n');
  for (const call of calls('*')) assert.match(await error(...call), /^rules-unreadable/);
});

test('lines of context are those that grep shows', needs('grep'), async (t) => {
  const { pick, some, below } = seeded(5);
  for (const host of [() => ({}), refillingHost(3)]) {
    const { ok, at, cwd } = await workbench(t, {}, { host });
    for (let round = 0; round < rounds(25); round += 1) {
      const text = () =>
        some(1, 25, () => pick(['hit', 'é', '', 'a', 'b', 'c'])).join('\n') + pick(['', '\n']);
      for (const name of 'ab') fs.writeFileSync(at(name), text());
      const contextLines = 1 + below(4);
      const { stdout } = spawnSync('grep', [`-nC${contextLines}`, 'hit', 'a', 'b'], {
        cwd,
        encoding: 'utf8',
      });
      const found = await ok('search_files_content', { path: '.', query: 'hit', contextLines });
      assert.equal(`${found}\n`, stdout || '[No matches.]\n');
    }
  }
});

test('context has no mark or CR, is cut if long, and holds no match of another page', async (t) => {
  const files = { a: `\ufeffone\r\nhit\r\nhit\r\nx${'é'.repeat(100_000)}\r\nlast` };
  const { ok } = await workbench(t, { files });
  const search = (offset) => ok('search_files_content', { path: 'a', query: 'hit', contextLines: 2, offset });
  const second = `a:3:hit\na-4-x${'é'.repeat(199)}…\na-5-last`;
  assert.equal(await search(0), `a-1-one\na:2:hit\n${second}`);
  assert.equal(await search(1), second);
});

test('context that does not fit is cut at its ends, and the match stays', async (t) => {
  const filler = `${'x'.repeat(300)}\n`.repeat(100);
  const { ok } = await workbench(t, { files: { a: `${filler}hit\n${filler}` } });
  const found = await ok('search_files_content', { path: 'a', query: 'hit', contextLines: 100 });
  assert.match(found, /^(a-\d+-x{300}\n){39,40}a:101:hit(\na-\d+-x{300}){39,40}$/);
});

test('with namesOnly a file counts once, also towards the offset', async (t) => {
  const { ok } = await workbench(t, { files: { a: 'x\n'.repeat(500), b: '', c: 'x\nx' } });
  const search = (offset) => ok('search_files_content', { path: '.', query: 'x', namesOnly: true, offset });
  assert.deepEqual([await search(0), await search(1)], ['a\nc', 'c']);
});

test('a query that looks like a regex gets a hint, if it finds nothing as plain text', async (t) => {
  const { ok } = await workbench(t, { files: { a: 'a || b' } });
  const search = (query, args) => ok('search_files_content', { path: '.', query, ...args });
  for (const query of ['foo|bar', 'get.*Name', '^import', ';$', 'fn\\s+x', 'log\\(', '(?i)todo', 'v[0-9]'])
    assert.match(await search(query), /^\[No matches\. .* set is_regex to true\.\]$/, query);
  for (const query of ['console.log(', 'items[0]', 'C++', '$name'])
    assert.equal(await search(query), '[No matches.]', query);
  assert.equal(await search('||'), 'a:1:a || b');
  assert.equal(await search('foo|bar', { is_regex: true }), '[No matches.]');
});
