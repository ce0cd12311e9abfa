import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { needsPosix } from '../support/needs.mjs';
import { rounds, seeded } from '../support/seeded.mjs';
import { workbench } from '../support/tools.mjs';

async function searchable(t, layout, options) {
  const bench = await workbench(t, layout, options);
  return {
    ...bench,
    search: (query, args) => bench.ok('search_files_content', { path: '.', query, ...args }),
  };
}

test('a search gives path, line number and line, below a directory or in one file', async (t) => {
  const { search } = await searchable(t, { files: { b: 'a.c a.c\r\nabc\n', 'a/x': '\n\nA.C\nthe a.c' } });
  assert.equal(await search('a.c'), 'a/x:4:the a.c\nb:1:a.c a.c');
  assert.equal(await search('a.c', { path: 'a' }), 'a/x:4:the a.c');
  assert.equal(await search('a.c', { path: 'b', is_regex: true }), 'b:1:a.c a.c\nb:2:abc');
  assert.equal(await search('(?i)^a\\.c$', { is_regex: true }), 'a/x:3:A.C');
  assert.equal(await search(' a.c$', { is_regex: true }), 'a/x:4:the a.c\nb:1:a.c a.c');
  assert.equal(await search('zebra'), '[No matches.]');
});

test('a regex knows the classes that a model will use', async (t) => {
  const { search } = await searchable(t, { files: { a: 'let total_1 = 42;\nsubtotal\ncafé\n' } });
  for (const query of ['\\btotal\\w+\\s=\\s\\d+', '[[:digit:]]{2}', '(?i)LET'])
    assert.equal(await search(query, { is_regex: true }), 'a:1:let total_1 = 42;', query);
  assert.equal(await search('^caf.$', { is_regex: true }), 'a:3:café');
});

test('word characters, digits and blanks are ASCII, while (?i) knows other letters too', async (t) => {
  const { search } = await searchable(t, { files: { a: 'café\n٣\n\u00a0\nПривет\n' } });
  for (const [query, expected] of [
    ['^\\w+$|\\d|\\s', '[No matches.]'],
    ['caf\\b\\W$', 'a:1:café'],
    ['(?i)CAFÉ', 'a:1:café'],
    ['(?i)^[а-я]+$', 'a:4:Привет'],
  ])
    assert.equal(await search(query, { is_regex: true }), expected, query);
});

test('a query may be 64 KiB long, and no longer', async (t) => {
  const query = [...Array(20_000).keys()].join().slice(0, 64 << 10);
  const { search, error } = await searchable(t, { files: { a: `${query.slice(0, -1)}\n${query}\n` } });
  assert.match(await search(query), /^a:2:[^\n]*$/);
  for (const isRegex of [false, true]) {
    const args = { path: '.', query: `${query}a`, is_regex: isRegex };
    assert.match(await error('search_files_content', args), /^invalid-arguments: .*too large/);
  }
});

test('a search skips hidden, gitignored, excluded and binary files, links and pipes', async (t) => {
  const names = ['a.key', 'a.log', 'a.min.js', 'test/a', 'kept'];
  const files = { '.agentsignore': '*.key\n#needle', '.gitignore': '*.log', binary: '\0needle' };
  const { search, at } = await searchable(t, {
    files: { ...files, ...Object.fromEntries(names.map((name) => [name, 'needle'])) },
    symlinks: { link: 'a.key' },
  });
  execFileSync('mkfifo', [at('pipe')]);
  assert.equal(
    await search('needle', { excludePatterns: ['*.min.js', 'test/', '!a.key'] }),
    'kept:1:needle\n[1 gitignored entry left out. Pass such a path itself to use it.]',
  );
  assert.equal(await search('needle', { path: 'a.log' }), 'a.log:1:needle');
});

test('a query that cannot work, or a missing path, is an error that says why', async (t) => {
  const { error } = await searchable(t, { files: { a: 'one\ntwo' } });
  const failure = (args) => error('search_files_content', { path: '.', ...args });
  assert.match(await failure({ query: '(a', is_regex: true }), /^invalid-arguments: .*unclosed/s);
  for (const query of ['(?=a)', '(?<!a)b', '(a)\\1', '\\p{L}', '[\\p{Greek}a]'])
    assert.match(await failure({ query, is_regex: true }), /^invalid-arguments: .*not supported/s, query);
  assert.match(await failure({ query: '((a{999}){999}){999}', is_regex: true }), /^invalid-arguments/);
  assert.match(await failure({ query: 'one\ntwo' }), /^invalid-arguments: .*line/);
  assert.match(await failure({ query: 'a', path: 'missing' }), /does not exist/);
});

test('a regex that would make a backtracking engine hang is answered', async (t) => {
  const { search } = await searchable(t, { files: { a: `${'a'.repeat(50_000)}!\naaa\n` } });
  assert.equal(await search('^(a+)+$', { is_regex: true }), 'a:2:aaa');
});

test('many matches come in pages, across files', async (t) => {
  const { search } = await searchable(t, { files: { a: 'x\n'.repeat(200), b: 'x\n'.repeat(200) } });
  const first = (await search('x')).split('\n');
  assert.match(first.pop(), /^\[Cut after match 300\. .* offset 300 for more\.\]$/);
  const expected = ['a', 'b'].flatMap((name) =>
    Array.from({ length: 200 }, (_, at) => `${name}:${at + 1}:x`),
  );
  assert.deepEqual([...first, ...(await search('x', { offset: 300 })).split('\n')], expected);
  assert.equal(await search('x', { offset: 400 }), '[No more matches.]');
});

test('of a very long line, the part round the match is shown', async (t) => {
  const { search } = await searchable(t, {
    files: { a: `${'é'.repeat(500_000)}needle${'é'.repeat(500_000)}` },
  });
  const found = await search('needle');
  assert.match(found, /^a:1:[^\ufffd]*éneedleé[^\ufffd]*$/);
  assert.ok(found.length < 2000);
});

test(
  'a file that vanishes or turns into a pipe or a link after the listing is skipped',
  needsPosix(),
  async (t) => {
    const files = {
      '.agentsignore': '*.key',
      'z.key': 'needle',
      'd/a': '',
      'd/b': '',
      'd/c': '',
      'd/e': 'needle',
    };
    const host = (disk) => ({
      list(path) {
        const entries = disk.list(path);
        if (!path.endsWith('/d')) return entries;
        for (const name of 'abc') fs.rmSync(`${path}/${name}`);
        execFileSync('mkfifo', [`${path}/b`]);
        fs.symlinkSync('../z.key', `${path}/c`);
        return entries;
      },
    });
    const { search } = await searchable(t, { files }, { host, ignoreCase: false });
    assert.match(await search('needle'), /^d\/e:1:needle\n\[\d files? could not be read\.\]$/);
  },
);

test('a directory that vanishes during a search does not end it', async (t) => {
  const host = (disk) => ({
    list(path) {
      if (/[\\/]a$/.test(path)) fs.rmSync(path, { recursive: true });
      return disk.list(path);
    },
  });
  const { search } = await searchable(t, { files: { 'a/x': 'needle', 'b/x': 'needle' } }, { host });
  assert.match(await search('needle'), /^b\/x:1:needle($|\n\[)/);
});

test('a search finds the lines that JavaScript finds, with or without readChunks', async (t) => {
  const { pick, some, chance } = seeded(2);
  let matches = 0;
  for (const host of [() => ({}), () => ({ readChunks: undefined })]) {
    const { search, at } = await searchable(t, {}, { host });
    for (let round = 0; round < rounds(20); round += 1) {
      // Long enough for matches to lie across the ends of chunks.
      const line = () =>
        chance(0.1) ? '-'.repeat(pick([9000, 65_530])) : some(0, 6, () => pick([...'abé '])).join('');
      const lines = some(1, 150, line);
      fs.writeFileSync(at('f'), lines.map((text) => text + pick(['\n', '\r\n'])).join(''));
      const [query, isRegex] = pick([
        ['ab'],
        ['é a'],
        ['^a', true],
        ['b$', true],
        ['^$', true],
        ['a\\s+b', true],
        ['a[^b-]é', true],
      ]);
      const expected = lines.flatMap((text, index) =>
        new RegExp(query).test(text) ? `f:${index + 1}:${text}` : [],
      );
      assert.equal(await search(query, { is_regex: isRegex }), expected.join('\n') || '[No matches.]', query);
      matches += expected.length;
    }
  }
  assert.ok(matches > 100);
});

test('a host that waits has its visible files read side by side, with the same result', async (t) => {
  const small = Array.from({ length: 60 }, (_, at) => [`d${at % 3}/${at}`, `needle ${at}`]);
  const large = `${'hay\n'.repeat(400_000)}needle`;
  const files = { '.agentsignore': '*.key', 'd1/a.key': 'needle', 'd1/large': large, 'd1/locked': 'needle' };
  const layout = { files: { ...files, ...Object.fromEntries(small) }, symlinks: { 'd1/link': 'a.key' } };
  const plain = await searchable(t, layout);
  const expected = `${await plain.search('needle', { excludePatterns: ['locked'] })}\n[1 file could not be read.]`;
  for (const hasChunks of [true, false]) {
    const opened = [];
    let [atOnce, mostAtOnce] = [0, 0];
    const host = (disk) => {
      const read = async (path) => {
        opened.push(path);
        mostAtOnce = Math.max(mostAtOnce, ++atOnce);
        await setImmediate();
        atOnce -= 1;
        return disk.read(path.replace(/locked$/, 'missing'));
      };
      const readChunks = async function* (path) {
        yield await read(path);
      };
      return { stat: async (path) => disk.stat(path), read, readChunks: hasChunks ? readChunks : undefined };
    };
    const { search } = await searchable(t, layout, { host });
    assert.equal(await search('needle'), expected);
    assert.ok(mostAtOnce >= 15 && mostAtOnce <= 17, `${mostAtOnce} at once`);
    assert.ok(!opened.some((path) => /(\.key|link)$/.test(path)));
    assert.equal(opened.filter((path) => /\/\d+$/.test(path)).length, small.length);
  }
});

test('a binary file that is asked for by name is said to be skipped', async (t) => {
  const { search } = await searchable(t, { files: { a: Buffer.from('\ufeffword', 'utf16le') } });
  assert.match(await search('word', { path: 'a' }), /not searched: it is binary, or UTF-16/);
});

test('a costly regex on one long line can be cancelled', async (t) => {
  const random = seeded(9);
  const line = Buffer.alloc(3 << 20).map(() => 97 + random.below(26));
  const { tools } = await searchable(t, { files: { a: line } });
  const args = { path: 'a', query: '[a-m].{500}\\d', is_regex: true };
  const { structuredContent } = await tools.call('search_files_content', args, AbortSignal.timeout(100));
  assert.equal(structuredContent?.code, 'cancelled');
});
