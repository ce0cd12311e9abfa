// The size of results, in bytes and as a real tokenizer counts it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Tiktoken } from 'js-tiktoken/lite';
import cl100k from 'js-tiktoken/ranks/cl100k_base';
import { seeded } from '../support/seeded.mjs';
import { workbench } from '../support/tools.mjs';

const tokenizer = new Tiktoken(cl100k);
const tokensIn = ({ content }) => tokenizer.encode(content[0].text).length;

/** Random lines of the code points from `first` to `last`. No real text takes more tokens. */
function randomText(first, last, lines) {
  const { below } = seeded(first);
  const word = () =>
    String.fromCodePoint(...Array.from({ length: 12 }, () => first + below(last - first + 1)));
  return Array.from({ length: lines }, () => `${word()} ${word()} ${word()} ${word()}\n`).join('');
}

test('a read fits in 25,000 tokens, however dense the text', async (t) => {
  const files = {
    letters: randomText(0x61, 0x7a, 2000),
    ascii: randomText(0x21, 0x7e, 2000),
    chinese: randomText(0x4e00, 0x9fff, 2000),
    amharic: randomText(0x1200, 0x1248, 2000),
    emoji: randomText(0x1f300, 0x1f5ff, 2000),
    latin1: Buffer.from(randomText(0xa0, 0xff, 2000), 'latin1'),
    lock: fs.readFileSync(new URL('../../dev/package-lock.json', import.meta.url)),
  };
  const { tools } = await workbench(t, { files });
  for (const path of Object.keys(files)) {
    const tokens = tokensIn(await tools.call('read_file', { path }));
    assert.ok(tokens > 2000 && tokens <= 25_000, `${path}: ${tokens}`);
  }
});

test('every tool keeps to maxResultBytes, and says how to go on', async (t) => {
  const text = randomText(0x1200, 0x1248, 120);
  const names = text.split('\n').slice(0, 100);
  const files = { ...Object.fromEntries(names.map((name) => [name, 'text'])), long: text };
  const { tools } = await workbench(t, { files }, { maxResultBytes: 4000 });
  for (const [name, args, note] of [
    ['list_directory', { path: '.' }, /offset \d+ for more/],
    ['directory_tree', { path: '.' }, /Cut to \d+ of 101 entries, at depth 1/],
    ['find_files', { path: '.', pattern: '*' }, /offset \d+ for more/],
    ['search_files_content', { path: 'long', query: ' ', contextLines: 3 }, /offset \d+ for more/],
    ['search_files_content', { path: '.', query: 'text', namesOnly: true }, /offset \d+ for more/],
    ['read_file', { path: 'long' }, /offset \d+ for more/],
    ['read_multiple_files', { paths: Array(5).fill('long') }, /^(==> long <==[^[]+\[Cut .*\n*){5}$/],
    [
      'edit_file',
      { path: 'long', edits: [{ oldText: ' ', newText: '-', replaceAll: true }] },
      /diff is left out/,
    ],
    ['read_multiple_files', { paths: names }, /text\n$/],
    ['delete_file', { paths: names }, /^(Deleted .*\n?){100}$/],
  ]) {
    const result = await tools.call(name, args);
    assert.ok(Buffer.byteLength(result.content[0].text) <= 4000, name);
    assert.match(result.content[0].text, note);
  }
});

test('a larger maxResultBytes lets more through', async (t) => {
  const files = { a: `${'1'.repeat(99)}\n`.repeat(1000) };
  const { ok } = await workbench(t, { files }, { maxResultBytes: 101_000 });
  assert.equal(await ok('read_file', { path: 'a' }), files.a);
});
