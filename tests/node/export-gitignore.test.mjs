import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { createGuard } from 'agentsignore';
import { project } from '../support/disk.mjs';
import { checkIgnore, git } from '../support/git.mjs';
import { findProgram, needs } from '../support/needs.mjs';
import { rounds, seeded } from '../support/seeded.mjs';

/** Here git's syntax can say every rule exactly. */
const PLAIN = {
  directories: ['a', 'b', 'ab'],
  files: ['c', 'aa', 'ba', 'a.b', 'c.b', '1', 'a1'],
  pieces: [
    'a',
    'a',
    'b',
    'c',
    '.b',
    '1',
    '*',
    '*',
    '*',
    '?',
    '/',
    '/',
    '**/',
    '/**',
    '[ab]',
    '[!1]',
    '{a,c}',
  ],
};

// prettier-ignore
const AWKWARD = {
  directories: ['a', 'Ab', 'bé', 'a b', '[a]', '{a,b}', '#', 'e\u0301b'],
  files: [
    'c', 'B', 'aa', 'Aa', 'a.b', '-', ']', '!', '^', '!a', ' ', 'a ', ' a', 'a\t', '*', '?', 'a,b', '{', 'a\u00a0', 'É', 'éa', 'éé',
    'ée\u0301', 'e', 'ea', 'e\u0301', 'ae\u0301', 'aé', 'яЯ', 'Я', '日', '😀', 'a # b', 'a\nb',
  ],
  pieces: [
    'a', 'a', 'b', 'A', 'e', 'é', 'e\u0301', 'É', 'я', '日', ' ', '\t', '\u00a0', '-', '#', '!', ']', '^', '*', '*', '*', '*', '?', '?', '/', '/',
    '**/', '/**', './', '{', '{a,b}', '\\a', '\\*', '\\ ', '\\!', ' # b', '[a]', '[a-e]', '[!a]', '[]]', '[]-a]', '[a-]', '[\\!^]',
    '[é]', '[!é]', '[à-ü]', '[[:alpha:]]', '[![:upper:]]', '[[:punct:][:space:]]',
  ],
};

/** Calls `compare` with generated projects on one real tree, whose `.gitignore` is each one's export. */
function forEachProject(t, { seed, count, names, ignoreCases }, compare) {
  const random = seeded(seed);
  const files = Object.fromEntries(names.files.map((name) => [name, '']));
  const directories = new Set();
  for (let added = 0; added < 150; added += 1) {
    const parents = random.some(1, 3, () => random.pick(names.directories));
    parents.forEach((_, last) => directories.add(`${parents.slice(0, last + 1).join('/')}/`));
    files[[...parents, random.pick(names.files)].join('/')] = '';
  }
  const root = project(t, { files });
  git(root, 'init', '-q');
  const paths = [...Object.keys(files), ...directories];
  const line = () =>
    (random.chance(0.35) ? '!' : '') + random.some(1, 3, () => random.pick(names.pieces)).join('');
  const nearTop = [...directories].filter((directory) => directory.split('/').length <= 3);
  let hiddenInAll = 0;
  for (let round = 0; round < rounds(count); round += 1) {
    const places = ['', ...random.some(0, 3, () => random.pick(nearTop))];
    const rules = Object.fromEntries(
      places.map((place) => [`${place}.agentsignore`, `${random.some(1, 5, line).join('\n')}\n`]),
    );
    if (random.chance(0.3))
      rules['../.agentsignore'] = random
        .some(1, 3, () => line().replace(/^!?/, `$&${random.pick(['', 'top/', '*/'])}`))
        .join('\n');
    const options = {
      cwd: '/above/top',
      inherit: true,
      platform: 'posix',
      ignoreCase: random.pick(ignoreCases),
      extraRules: random.chance(0.3) ? `${line()}\n${line()}` : undefined,
    };
    const guard = createGuard({ files: { ...files, ...rules }, ...options });
    const exported = guard.toGitignore();
    fs.writeFileSync(path.join(root, '.gitignore'), exported);
    const hidden = paths.filter((name) => guard.ignores(name));
    hiddenInAll += hidden.length;
    compare({ root, paths, hidden, context: JSON.stringify({ rules, ...options, exported }) });
  }
  const share = hiddenInAll / (rounds(count) * paths.length);
  assert.ok(share > 0.05 && share < 0.95, `the rules hide ${share} of the paths`);
}

function hiddenByGit(root, paths) {
  const decided = checkIgnore(root, paths);
  return paths.filter((_, at) => decided[at] && !decided[at].pattern.startsWith('!'));
}

function listedByRipgrep(root) {
  const args = [
    '--files',
    '--null',
    '--hidden',
    '--no-config',
    '--no-ignore-vcs',
    '--ignore-file=.gitignore',
    '-g!.git',
  ];
  const { stdout, stderr } = spawnSync(findProgram('rg'), args, { cwd: root, encoding: 'utf8' });
  assert.equal(stderr, '');
  return stdout.split('\0').filter((name) => name && name !== '.gitignore');
}

function assertSame(actual, expected, context = '') {
  const only = (one, other) => one.filter((name) => !other.includes(name)).slice(0, 3);
  const differences = { extra: only(actual, expected), missing: only(expected, actual) };
  assert.deepEqual(differences, { extra: [], missing: [] }, JSON.stringify(differences) + context);
}

const ANY_CASE = [false, true, undefined];

describe('under git, toGitignore()', needs('git'), () => {
  test('hides just what the guard does, where git can say it', (t) => {
    forEachProject(
      t,
      { seed: 1, count: 200, names: PLAIN, ignoreCases: ANY_CASE },
      ({ root, paths, hidden, context }) => assertSame(hiddenByGit(root, paths), hidden, context),
    );
  });

  test('never hides less than the guard, whatever the names', (t) => {
    forEachProject(
      t,
      { seed: 2, count: 300, names: AWKWARD, ignoreCases: ANY_CASE },
      ({ root, hidden, context }) => assertSame(hiddenByGit(root, hidden), hidden, context),
    );
  });

  test('hides the ignore files themselves, and all below one that cannot be read', (t) => {
    const files = { '.agentsignore': 'x', 'a/.agentsignore': 'a\0', 'a/b': '', c: '' };
    const root = project(t, { files: { ...files, '.gitignore': createGuard({ files }).toGitignore() } });
    git(root, 'init', '-q');
    assertSame(hiddenByGit(root, Object.keys(files)), ['.agentsignore', 'a/.agentsignore', 'a/b']);
  });
});

describe('under ripgrep, toGitignore()', needs('git', 'rg'), () => {
  test('lists just what the guard shows, where git can say it', (t) => {
    // Ripgrep lets a negated class match a slash, and so hides more.
    const names = { ...PLAIN, pieces: PLAIN.pieces.filter((piece) => !piece.startsWith('[!')) };
    forEachProject(
      t,
      { seed: 3, count: 60, names, ignoreCases: ANY_CASE },
      ({ root, paths, hidden, context }) => {
        const visible = paths.filter((name) => !name.endsWith('/') && !hidden.includes(name));
        assertSame(listedByRipgrep(root), visible, context);
      },
    );
  });

  test('is read without complaint, and lists nothing hidden', (t) => {
    forEachProject(
      t,
      { seed: 4, count: 150, names: AWKWARD, ignoreCases: ANY_CASE },
      ({ root, hidden, context }) =>
        assertSame(
          listedByRipgrep(root).filter((name) => hidden.includes(name)),
          [],
          context,
        ),
    );
  });
});

test('toGitignore() names the links that are hidden by where they lead', () => {
  const files = { '.agentsignore': '.env\nvault/', '.env': '', 'real/a': '' };
  const symlinks = { 'src/[a]': '../.env', vault: 'real', 'src/.env': '../real/a', open: 'real' };
  const exported = createGuard({ files, symlinks, ignoreCase: false }).toGitignore();
  assert.equal(exported, '.agentsignore\n.env\nvault/\n/src/\\[a\\]\n/vault\n');
});

test('toGitignore() stays small when many files have ! lines that overlap', () => {
  const rules = Array.from({ length: 40 }, (_, at) => [
    `${'d/'.repeat(at)}.agentsignore`,
    `*${at}*\n!*-${at}-*`,
  ]);
  assert.ok(createGuard({ files: Object.fromEntries(rules) }).toGitignore().length < 20e6);
});

test('toGitignore() is anchored at the root, wherever the guard starts', () => {
  const files = { '/p/.agentsignore': '/a/x', '/p/a/.agentsignore': '/y', '/.agentsignore': '/p/z\n/q' };
  const exported = (options) =>
    createGuard({ files, cwd: '/p/b', ignoreCase: false, ...options })
      .toGitignore()
      .split('\n')
      .toSorted();
  assert.deepEqual(exported(), ['', '.agentsignore', '/a/x', '/a/y']);
  assert.deepEqual(exported({ inherit: true, extraRules: '/w' }), [
    '',
    '.agentsignore',
    '/a/x',
    '/a/y',
    '/b/w',
    '/z',
  ]);
});
