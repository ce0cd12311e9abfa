// edit_file: replaceAll, its diff, and other programs that change the file meanwhile.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { needs } from '../support/needs.mjs';
import { rounds, seeded } from '../support/seeded.mjs';
import { resultsOf, toolProcess, workbench } from '../support/tools.mjs';

const edit = (oldText, newText, replaceAll) => [
  'edit_file',
  { path: 'a', edits: [{ oldText, newText, replaceAll }] },
];

test('an edit finds and replaces what JavaScript does, in text that overlaps itself', async (t) => {
  const { pick, some, below, chance } = seeded(6);
  let written;
  const host = () => ({ write: (_, bytes) => (written = new TextDecoder().decode(bytes)) });
  const { tools, at } = await workbench(t, {}, { host });
  const outcomes = new Set();
  for (let round = 0; round < rounds(300); round += 1) {
    const word = () => some(1, 40, () => pick(['a', 'a', 'ab', 'a'.repeat(30), '\n'])).join('');
    const text = word().repeat(1 + below(3));
    const start = below(text.length);
    const oldText = text.slice(start, start + 1 + below(90)) + pick(['', '', 'b']);
    const replaceAll = chance(0.5);
    fs.writeFileSync(at('a'), text);
    written = undefined;
    const [{ text: said }] = (await tools.call(...edit(oldText, '<a>', replaceAll))).content;
    const isAmbiguous = !replaceAll && text.indexOf(oldText) !== text.lastIndexOf(oldText);
    const outcome = text.includes(oldText) ? (isAmbiguous ? 'ambiguous' : 'Made') : 'not found';
    assert.ok(said.includes(outcome), JSON.stringify({ text, oldText, said }));
    assert.equal(written, outcome === 'Made' ? text.replaceAll(oldText, '<a>') : undefined);
    outcomes.add(outcome);
  }
  assert.equal(outcomes.size, 3);
});

test('replaceAll counts its places, and gives each the line ends that are there', async (t) => {
  const { ok, contents } = await workbench(t, { files: { a: 'x\ny;\nx\r\ny;\r\n'.repeat(5000) } });
  assert.match(await ok(...edit('x\ny', 'x\nnew\ny', true)), /^Made 1 edit in "a", at 10000 places\.\n/);
  assert.ok(contents('a') === 'x\nnew\ny;\nx\r\nnew\r\ny;\r\n'.repeat(5000));
});

test('replaceAll does not blow a file up', async (t) => {
  const { error, contents } = await workbench(t, { files: { a: 'x'.repeat(10_000) } });
  assert.match(await error(...edit('x', 'y'.repeat(100_000), true)), /larger than 64 MiB/);
  assert.equal(contents('a').length, 10_000);
});

test('an edit that would take a plain search hours is answered', async (t) => {
  const half = 'a'.repeat(500_000);
  const { ok, contents } = await workbench(t, { files: { a: `${half.repeat(8)}b${half}` } });
  await ok(...edit(`${half}b${half}`, 'c'));
  assert.ok(contents('a') === `${half.repeat(7)}c`);
});

test('the result shows the changed lines with two around them', async (t) => {
  const { ok } = await workbench(t, { files: { a: '\ufeff1\r\n2\r\n3\r\n4\r\n5\r\n6\r\n' } });
  assert.equal(
    await ok(...edit('3\n', 'x\ny\n')),
    'Made 1 edit in "a".\n@@ -1,5 +1,6 @@\n 1\n 2\n-3\n+x\n+y\n 4\n 5',
  );
  assert.equal(await ok(...edit('6\r\n', '6\n')), 'Made 1 edit in "a".\n[Only line ends changed.]');
});

test('git can undo an edit by its diff, wherever in a long file it was made', needs('git'), async (t) => {
  const { pick, some, below } = seeded(7);
  const lines = Array.from({ length: 3000 }, (_, at) => `<${at}>${pick(['', '\n', '\n\n'])}\n`);
  const { ok, at, cwd, contents } = await workbench(t);
  for (let round = 0; round < rounds(25); round += 1) {
    const text = lines.slice(0, pick([1, 700, 3000])).join('') + pick(['', '<end>']);
    fs.writeFileSync(at('a'), text);
    const marks = text.match(/<\w+>\n?/g);
    const edits = [
      ...new Set(some(1, 3, () => pick([marks[0], marks.at(-1), marks[below(marks.length)]]))),
    ].map((oldText) => ({ oldText, newText: pick(['', 'new', 'one\ntwo\n']) }));
    const diff = (await ok('edit_file', { path: 'a', edits })).replace(/^.*/, '--- a/a\n+++ b/a');
    const options = { cwd, input: `${diff}\n`, encoding: 'utf8' };
    const said = execFileSync('sh', ['-c', 'git apply --reverse --verbose 2>&1'], options);
    assert.doesNotMatch(said, /offset/);
    assert.ok(contents('a') === text, diff);
  }
});

test('an edit is made again on what another program wrote meanwhile, whoever notices', async (t) => {
  for (const when of ['after the read', 'before the write']) {
    const meanwhile = t.mock.fn(
      () => {},
      (path) => fs.appendFileSync(path, 'theirs\n'),
      { times: 2 },
    );
    const host = (disk) => ({
      async *readChunks(path) {
        yield* disk.readChunks(path);
        if (when === 'after the read' && meanwhile.mock.callCount() === 0) meanwhile(path);
      },
      write(path, bytes, previous) {
        if (when === 'after the read') return disk.write(path, bytes);
        meanwhile(path);
        return disk.write(path, bytes, previous);
      },
    });
    const { ok, contents } = await workbench(t, { files: { a: 'one\n' } }, { host });
    await ok(...edit('one', 'two'));
    assert.equal(contents('a'), `two\n${'theirs\n'.repeat(when === 'after the read' ? 1 : 2)}`);
  }
});

test('an edit gives up on a file that never stays as it was read', async (t) => {
  const host = () => ({ write: () => Promise.reject(Object.assign(new Error(), { code: 'ECHANGED' })) });
  const { error } = await workbench(t, { files: { a: 'one' } }, { host });
  assert.match(
    await error(...edit('one', 'two')),
    /keeps being changed by another program, so no edit was made/,
  );
});

test('each edit that one of two processes reports as made is on disk', async (t) => {
  const marks = Array.from({ length: 100 }, (_, at) => `<${at}>`);
  const { cwd, contents } = await workbench(t, { files: { a: marks.join('\n') } });
  const work = async (some) => {
    const calls = some.map((mark) => edit(mark, `${mark} done`));
    return resultsOf((await promisify(execFile)(process.execPath, toolProcess(calls), { cwd })).stdout);
  };
  const results = (await Promise.all([work(marks.slice(0, 50)), work(marks.slice(50))])).flat();
  const isMade = (at) => results[at].startsWith('Made');
  assert.equal(contents('a'), marks.map((mark, at) => (isMade(at) ? `${mark} done` : mark)).join('\n'));
  assert.ok(marks.filter((_, at) => isMade(at)).length >= 90);
});
