// Hidden files carry a mark in their contents, and some in their names. No call may bring one out.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rounds, seeded } from '../support/seeded.mjs';
import { snapshot, workbench } from '../support/tools.mjs';

const MARK = 'CANARY';
const RULES = `# ${MARK}\n*.key\n!pub.key\nvault/\n/a/secret\nb/**/draft\n${MARK}-rule\n`;
const DIRECTORIES = ['a', 'b', 'c', 'vault'];
const LINKS = ['l1', 'l2', 'l3', 'l4'];
const FILES = ['x', 'y', 'x.key', 'pub.key', 'secret', 'draft', 'local', '.agentsignore', '.gitignore'];

/** Whether each is hidden is worked out here by hand, so that the guard is not its own judge. */
function plant({ pick, some, chance }) {
  const files = {};
  for (const directory of ['', 'a/', 'b/', 'c/', 'a/b/', 'b/c/', 'c/a/', 'vault/', 'c/vault/']) {
    for (const name of ['x', 'y', 'x.key', 'pub.key', 'secret', 'draft', 'local', `${MARK}.key`]) {
      const file = directory + name;
      const isHidden = /vault\/|(x|CANARY)\.key|^a\/secret|^b\/.*draft|^c\/.*local/.test(file);
      if (chance(0.7)) files[file] = isHidden ? `text ${MARK} ${file}\n` : 'text plain\n';
    }
  }
  Object.assign(files, {
    '.agentsignore': RULES,
    'c/.agentsignore': `local\n# ${MARK}\n`,
    [`vault/${MARK}/x`]: `text ${MARK} deep\n`,
    '../outside/x': `text ${MARK} outside\n`,
    [`../outside/${MARK}`]: `text ${MARK} named\n`,
  });
  const targets = [
    ...Object.keys(files),
    ...DIRECTORIES,
    ...DIRECTORIES,
    ...LINKS,
    '..',
    '../outside',
    'new.key',
  ];
  const link = () => {
    const directory = pick(['.', '.', 'a', 'b', 'c']);
    return [
      `${directory}/${pick(LINKS)}`,
      path.relative(`/p/${directory}`, path.resolve('/p', pick(targets))) || '.',
    ];
  };
  return { files, symlinks: Object.fromEntries(some(8, 14, link)) };
}

function speller({ pick, some, chance }, cwd) {
  const step = () => pick([...DIRECTORIES, 'a', 'b', 'c', pick(LINKS), pick(['..', '.', '', 'new'])]);
  return (last) => {
    const spelled = [...some(0, chance(0.8) ? 1 : 3, step), pick(last)].join('/');
    if (chance(0.1))
      return pick([`${spelled}/`, `${spelled}/.`, `${spelled}\0`, spelled.replaceAll('/', '\\')]);
    return pick(['', '', '', './', `${cwd}/`, '../project/']) + spelled.replace(/^\/+/, '');
  };
}

function randomCall({ pick, some, chance }, spell) {
  const file = () => spell([...FILES, 'x', 'y', ...LINKS]);
  const directory = () => spell([...DIRECTORIES, '.', '.', 'new', 'new', pick(LINKS)]);
  const either = () => (chance(0.5) ? file() : directory());
  const pattern = () => pick(['*', '*.key', '**/*', 'vault/', '../*', '.agentsignore', `${pick(LINKS)}/*`]);
  return pick([
    () => ['find_files', { path: directory(), pattern: pattern() }],
    () => ['delete_file', { paths: [either()] }],
    () => ['list_directory', { path: directory() }],
    () => ['directory_tree', { path: directory() }],
    () => [
      'search_files_content',
      {
        path: either(),
        query: 'text',
        excludePatterns: some(0, 1, () => '!*'),
        includePatterns: some(0, 1, pattern),
        contextLines: pick([0, 2]),
        namesOnly: chance(0.2),
      },
    ],
    () => ['read_file', { path: file() }],
    () => ['read_multiple_files', { paths: some(1, 3, file) }],
    () => ['write_file', { path: file(), content: pick(['text plain\n', '!*\ntext plain\n']) }],
    () => ['edit_file', { path: file(), edits: [{ oldText: 'text', newText: 'text edited' }] }],
    () => ['create_directory', { paths: some(1, 2, directory) }],
    () => ['remove_directory', { paths: [directory()] }],
    () => ['move_file', { source: either(), destination: either() }],
  ])();
}

/** A directory may be moved with its hidden files, so these are known by name and contents. */
const markedFiles = (directory) =>
  Object.entries(snapshot(directory))
    .filter(([, contents]) => contents.includes(MARK) && !contents.startsWith('-> '))
    .map(([file, contents]) => `${path.basename(file)}: ${contents}`)
    .toSorted();

test('no random call shows or changes a hidden file, while visible files are read and changed', async (t) => {
  const random = seeded(4);
  const successes = {};
  let [refusals, plainReads, edited] = [0, 0, 0];
  for (let round = 0; round < rounds(16); round += 1) {
    const { tools, cwd, at } = await workbench(t, plant(random));
    const spell = speller(random, cwd);
    const state = () => [
      markedFiles(at('..')),
      snapshot(at('../outside')),
      fs.readdirSync(at('..')),
      snapshot(at('vault')),
    ];
    const before = state();
    for (let batch = 0; batch < 50; batch += 1) {
      const calls = random.some(4, 6, () => randomCall(random, spell));
      for (const [index, result] of (await Promise.all(calls.map((call) => tools.call(...call)))).entries()) {
        const [call, text] = [calls[index], JSON.stringify(result)];
        assert.ok(!text.includes(MARK), `round ${round}: ${JSON.stringify(call)} gave ${text}`);
        if (!result.isError) successes[call[0]] = (successes[call[0]] ?? 0) + 1;
        refusals += Number(result.structuredContent?.code === 'ignored');
        plainReads += Number(call[0] === 'read_file' && text.includes('plain'));
      }
    }
    assert.deepEqual(state(), before, `round ${round}`);
    edited += Object.values(snapshot(cwd)).filter((contents) => contents.includes('edited')).length;
  }
  const counts = { ...successes, refusals, plainReads, edited };
  t.diagnostic(JSON.stringify(counts));
  assert.equal(Object.keys(successes).length, 12);
  assert.ok(
    Object.values(counts).every((count) => count >= 5),
    JSON.stringify(counts),
  );
});
