import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { compile, createGuard } from 'agentsignore';
import { openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { rounds, seeded } from '../support/seeded.mjs';

// Few names, so that they collide.
const DIRECTORIES = ['a', 'b'];
const FILES = ['f', 'g'];
const LINKS = ['l', 'm'];
const NAMES = [...DIRECTORIES, ...DIRECTORIES, ...FILES, ...LINKS, ...LINKS];
const RULES = ['/f', 'g', 'a/f', '/b/', 'a/b/', 'b/*', '!b/f', '**/a/g', '/l', 'm/', 'l/f', '!a/g', '/a/m'];

const spelling = (random) => random.some(1, 4, () => random.pick([...NAMES, '..', '..', '.'])).join('/');

function generate(random) {
  const directories = ['a', 'b', 'a/a', 'a/b', 'b/a'];
  const files = { '.agentsignore': random.some(1, 4, () => random.pick(RULES)).join('\n') };
  const symlinks = {};
  for (const directory of ['.', ...directories]) {
    for (const name of FILES) if (random.chance(0.8)) files[path.join(directory, name)] = '';
    for (const name of LINKS)
      if (random.chance(0.7))
        symlinks[path.join(directory, name)] = random
          .some(1, 2, () => random.pick([...NAMES, '..']))
          .join('/');
  }
  return { files, symlinks, directories };
}

function realPath(name) {
  try {
    return fs.realpathSync.native(name);
  } catch {
    return undefined;
  }
}

function* projects(t, seed) {
  const random = seeded(seed);
  for (let round = 0; round < rounds(40); round += 1) {
    const layout = generate(random);
    const cwd = project(t, layout);
    const guards = [openGuard({ cwd }), createGuard({ ...layout, cwd, ignoreCase: false })];
    yield { random, layout, cwd, guards };
  }
}

test('whatever spelling the kernel or path.resolve opens as a hidden file is refused', (t) => {
  const counts = { refused: 0, allowed: 0 };
  for (const { random, layout, cwd, guards } of projects(t, 4)) {
    const rules = compile(layout.files['.agentsignore'], { root: cwd, ignoreCase: false });
    const isHidden = (real) => real && rules.ignores(fs.statSync(real).isDirectory() ? `${real}/` : real);
    for (const name of random.some(600, 600, () => spelling(random))) {
      const opened = [realPath(`${cwd}/${name}`), realPath(path.resolve(cwd, name))];
      const verdict = guards[0].check('read_file', name);
      const message = JSON.stringify({ name, layout });
      if (opened.some(isHidden)) assert.equal(verdict.allowed, false, message);
      if (verdict.allowed && opened[0]) assert.equal(verdict.resolved, opened[0], message);
      if (opened[0]) counts[verdict.allowed ? 'allowed' : 'refused'] += 1;
    }
  }
  assert.ok(counts.refused > 500 && counts.allowed > 500, JSON.stringify(counts));
});

test('a supplied layout and a real disk agree, as do the ways to ask', (t) => {
  for (const { random, layout, cwd, guards } of projects(t, 5)) {
    // What is above the project is not in the layout.
    const isInside = (name) => guards[0].check('read_file', name).resolved?.startsWith(cwd) ?? true;
    const names = random.some(200, 200, () => spelling(random));
    const existing = [...Object.keys({ ...layout.files, ...layout.symlinks }), ...layout.directories];
    const moves = random.some(20, 20, () => [random.pick(existing), spelling(random)]);
    const [onDisk, onLayout] = guards.map((guard) => ({
      read: names.map((name) => guard.check('read_file', name)),
      created: names.map((name) => guard.check('create_directory', name)),
      deleted: existing.map((name) => guard.checkDelete(name)),
      moved: moves.filter(([, to]) => isInside(to)).map((ends) => guard.checkMove(...ends)),
      filtered: guard.filter(names),
      walked: guard.walk(),
    }));
    const message = JSON.stringify(layout);
    assert.deepEqual(onLayout, onDisk, message);
    assert.deepEqual(
      onDisk.filtered,
      names.filter((name) => !guards[0].ignores(name)),
      message,
    );
    assert.deepEqual(
      onDisk.walked.map((name) => name.replace(/\/$/, '')).toSorted(),
      existing.filter((name) => !guards[0].ignores(name)).toSorted(),
      message,
    );
  }
});

test('no move that is allowed turns a hidden file into a visible one', (t) => {
  let moved = 0;
  for (const { random, layout, cwd, guards } of projects(t, 6)) {
    const [guard] = guards;
    const inodeOf = (name) => fs.lstatSync(path.join(cwd, name)).ino;
    const hidden = new Set(
      Object.keys(layout.files)
        .filter((name) => guard.ignores(name))
        .map(inodeOf),
    );
    for (let attempt = 0; attempt < 60; attempt += 1) {
      const place = () => random.some(0, 2, () => random.pick([...DIRECTORIES, 'l'])).join('/');
      const ends = [NAMES, ['c', ...NAMES]].map((names) => path.join(place(), random.pick(names)));
      const { allowed, from, to } = guard.checkMove(...ends);
      const isFree = allowed && to.startsWith(`${cwd}/`) && !realPath(to) && realPath(path.dirname(to));
      if (!isFree || !from.startsWith(`${cwd}/`)) continue;
      try {
        fs.renameSync(from, to);
      } catch {
        continue;
      }
      moved += 1;
      const revealed = guard.walk().filter((name) => hidden.has(inodeOf(name)));
      assert.deepEqual(revealed, [], JSON.stringify({ ends, layout }));
    }
  }
  assert.ok(moved > 50, `only ${moved} moves were made`);
});
