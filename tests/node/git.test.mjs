import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { compile, createGuard } from 'agentsignore';
import { openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { checkIgnore, git, gitMisreads } from '../support/git.mjs';
import { needs } from '../support/needs.mjs';
import { rounds, seeded } from '../support/seeded.mjs';

const DIRECTORIES = ['a', 'b', 'ab', 'A', 'é', 'a b', '[a]', '{a,b}'];
// prettier-ignore
const FILES = [
  'c', 'B', 'aa', 'ba', 'a.b', '.a', '1', 'a1', '-', ']', '!', '^', '#', '!a', '#a', ' ', 'a ', ' a', 'a\t', '*', '?',
  '\\', 'a\\b', ',', '{', '}', 'a,b', ':', 'éa', 'e\u0301', 'ß', '日本', '😀', 'a #b', 'a # b',
];
// prettier-ignore
const PIECES = [
  'a', 'a', 'b', 'b', 'c', 'A', '.', '1', 'é', 'e\u0301', '日', '😀', ' ', '\t', '-', ',', '#', '!', ':', '^', ']', '[',
  '*', '*', '*', '*', '**', '**', '***', '?', '?', '??', '/', '/', '/', '/', '**/', '/**', '/**/', './', '{', '}', '{a,b}',
  '\\', '\\a', '\\*', '\\?', '\\[', '\\ ', '\\\\', '\\#', '\\!', '\\/', ' #b', ' # b',
  '[a]', '[ab]', '[a-c]', '[c-a]', '[!a]', '[^a-b]', '[]]', '[!]]', '[]-a]', '[a-]', '[-a]', '[\\]]', '[\\\\]', '[a\\-c]',
  '[/]', '[!/]', '[.-0]', '[é]', '[!é]', '[à-ü]', '[{,}]', '[*?]', '[[]', '[[:digit:]]', '[[:alpha:]]', '[![:upper:]]',
  '[[:punct:][:space:]]', '[[:nope:]]', '[[:a]', '[a-[:digit:]]',
];

function tree(random, count) {
  const files = {};
  const directories = new Set();
  for (const name of FILES) files[name] = '';
  while (Object.keys(files).length < count) {
    const parents = random.some(1, 3, () => random.pick(DIRECTORIES));
    parents.forEach((_, last) => directories.add(`${parents.slice(0, last + 1).join('/')}/`));
    files[[...parents, random.pick(FILES)].join('/')] = '';
  }
  return { files, directories: [...directories] };
}

function lines(random, isLeftOut) {
  const line = () => (random.chance(0.25) ? '!' : '') + random.some(1, 4, () => random.pick(PIECES)).join('');
  return random.some(1, 8, line).filter((text) => !isLeftOut(text));
}

/** Calls `compare` with generated rules, each path of a real tree, and the line by which git decides it. */
function againstGit(t, seed, isLeftOut, compare) {
  const random = seeded(seed);
  const layout = tree(random, 150);
  const root = project(t, layout);
  git(root, 'init', '-q');
  const paths = [...Object.keys(layout.files), ...layout.directories];
  let excluded = 0;
  for (let round = 0; round < rounds(400); round += 1) {
    const rules = lines(random, isLeftOut).join(random.pick(['\n', '\n', '\r\n']));
    fs.writeFileSync(path.join(root, '.gitignore'), rules);
    const decided = checkIgnore(root, paths);
    const isExcluded = decided.map((rule) => rule !== undefined && !rule.pattern.startsWith('!'));
    excluded += isExcluded.filter(Boolean).length;
    compare(rules, paths, decided, isExcluded);
  }
  assert.ok(excluded > 5000, `only ${excluded} paths were excluded`);
}

describe('against git', needs('git'), () => {
  test("syntax: 'gitignore' gives the verdict and the line that check-ignore gives", (t) => {
    againstGit(t, 1, gitMisreads(), (rules, paths, decided, isExcluded) => {
      const matcher = compile(rules, { syntax: 'gitignore' });
      paths.forEach((name, at) => {
        const { ignored, rule } = matcher.explain(name);
        assert.deepEqual([ignored, rule], [isExcluded[at], decided[at]], JSON.stringify({ rules, name }));
      });
      assert.deepEqual(
        matcher.filter(paths),
        paths.filter((_, at) => !isExcluded[at]),
      );
    });
  });

  test('the default syntax hides all that git hides, but for three forms of ! line', (t) => {
    const misreads = gitMisreads();
    const isTrimmed = (line) => /^\s+!|^!.*\s$/.test(line);
    const revealsAsMeant = (line) => isTrimmed(line) || /^!(\.\/|.*\s#(\s|$))/.test(line);
    // Composed and decomposed accents are one name, to a `!` line too.
    const revealsAccent = (line) => line.startsWith('!') && /é|\u0301/.test(line);
    const isLeftOut = (line) => misreads(line) || revealsAsMeant(line) || revealsAccent(line);
    againstGit(t, 2, isLeftOut, (rules, paths, _, isExcluded) => {
      const hidden = paths.filter((_name, at) => isExcluded[at]);
      for (const options of [undefined, { ignoreCase: false, platform: 'posix' }])
        assert.deepEqual(compile(rules, options).filter(hidden), [], JSON.stringify({ rules, options }));
    });
  });

  test('nested .gitignore files and info/exclude give the listing that ls-files gives', (t) => {
    const random = seeded(3);
    const layout = tree(random, 150);
    const root = project(t, layout);
    git(root, 'init', '-q');
    fs.mkdirSync(path.join(root, '.git/info'), { recursive: true });
    const places = ['', ...layout.directories.slice(0, 12)].map((directory) => `${directory}.gitignore`);
    const misreads = gitMisreads();
    const sizes = new Set();
    for (let round = 0; round < rounds(100); round += 1) {
      const rules = Object.fromEntries(
        [...places, '.git/info/exclude'].map((place) => [
          place,
          random.chance(0.5) ? lines(random, misreads).join('\n') : '',
        ]),
      );
      for (const [place, text] of Object.entries(rules)) fs.writeFileSync(path.join(root, place), text);
      const listed = git(root, 'ls-files', '-z', '--others', '--exclude-standard').split('\0').slice(0, -1);
      sizes.add(listed.length);
      const files = { ...layout.files, ...rules };
      const supplied = createGuard({ files, cwd: root, ignoreCase: false });
      const message = JSON.stringify(rules);
      for (const guard of [openGuard({ cwd: root }), supplied]) {
        const walked = guard.walk().filter((name) => !name.endsWith('/'));
        assert.deepEqual(walked.toSorted(), listed.toSorted(), message);
        assert.deepEqual(guard.filter(Object.keys(files)).toSorted(), listed.toSorted(), message);
      }
    }
    assert.ok(sizes.size > 20);
  });
});
