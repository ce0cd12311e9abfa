// Whatever guards allow, wherever in the project they are opened, the rules stay and so does what they hide.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { rounds, seeded } from '../support/seeded.mjs';

// Few names, so that they collide.
const DIRECTORIES = ['a', 'b', 'c'];
const FILES = ['s', 't', 'r'];
const RULES = [
  's',
  '/t',
  't',
  '/a/s',
  '/b/t',
  'a/*/s',
  '/a/r',
  '/b/r',
  'r',
  '/r',
  'c/',
  '/a/b/',
  '!a/s',
  '/l/s',
  'x',
];
const PLACES = ['.', 'a', 'b', 'c', 'a/a', 'a/b', 'a/c', 'b/a', 'b/c', 'c/b'];

function generate({ pick, some, chance }) {
  const [files, symlinks] = [{}, {}];
  const rules = () => some(1, 4, () => pick(RULES)).join('\n');
  const linkTo = (place, name) => path.posix.relative(place, path.posix.join(pick(PLACES), name)) || '.';
  for (const place of PLACES) {
    for (const name of FILES)
      if (chance(0.7)) files[`${place}/${name}`] = `${rules()}\n# mark ${place}/${name}`;
    if (chance(0.2)) symlinks[`${place}/l`] = linkTo(place, '.');
    if (place === '.' ? chance(0.8) : chance(0.12)) files[`${place}/.agentsignore`] = rules();
    else if (place === '.' || chance(0.15))
      symlinks[`${place}/.agentsignore`] = linkTo(place, pick(['r', 'r', 'l/r', '.agentsignore']));
  }
  if (chance(0.4)) files[`${pick(['b', 'c'])}/.git`] = 'gitdir: ../.git/worktrees/tree\n';
  return { files, symlinks, directories: [...PLACES, '.git/worktrees/tree'] };
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Every real path below the project, with what is there. */
function entriesOf(directory) {
  return fs.readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(directory, entry.name);
    return [{ file, entry }, ...(entry.isDirectory() ? entriesOf(file) : [])];
  });
}

/** A guard for each directory in which one opens. */
function guardsIn(root) {
  const directories = [
    root,
    ...entriesOf(root).flatMap(({ file, entry }) => (entry.isDirectory() ? file : [])),
  ];
  return directories.flatMap((cwd) => attempt(() => ({ cwd, guard: openGuard({ cwd }) })) ?? []);
}

/** The marks in the files that none of the guards may read, and that are not in any that one may. */
function secretsOf(root, guards) {
  const [secret, known] = [new Set(), new Set()];
  for (const { file } of entriesOf(root).filter(({ entry }) => entry.isFile())) {
    const [mark] = /# mark .*/.exec(fs.readFileSync(file, 'utf8')) ?? [];
    const codes = guards.map(({ guard }) => guard.check('read_file', file).code);
    // What is only refused for want of rules is no secret yet.
    if (mark && codes.includes(undefined)) known.add(mark);
    else if (mark && codes.every((code) => code === 'ignored')) secret.add(mark);
  }
  return [...secret].filter((mark) => !known.has(mark));
}

/** Each ignore file's place, with what it says if a guard that is opened there takes it at its word. */
function rulesOf(root) {
  const files = entriesOf(root).filter(({ entry }) => entry.name === '.agentsignore');
  const trusted = (file) =>
    attempt(() => openGuard({ cwd: path.dirname(file) }) && fs.readFileSync(file, 'utf8'));
  return Object.fromEntries(files.map(({ file }) => [file, trusted(file)]));
}

function operations(guard, from, to) {
  const ready = (file) => fs.mkdirSync(path.dirname(file), { recursive: true });
  return {
    write: [() => guard.check('write_file', from), ({ resolved }) => fs.writeFileSync(resolved, '!*')],
    delete: [() => guard.checkDelete(from), ({ resolved }) => fs.rmSync(resolved, { recursive: true })],
    move: [() => guard.checkMove(from, to), (ends) => [ready(ends.to), fs.renameSync(ends.from, ends.to)]],
    copy: [
      () => guard.checkCopy(from, to),
      (ends) => fs.cpSync(ends.from, ends.to, { recursive: true, verbatimSymlinks: true }),
    ],
  };
}

test('no sequence of allowed operations changes the rules, or uncovers a hidden file', (t) => {
  const random = seeded(8);
  const done = { write: 0, delete: 0, move: 0, copy: 0, secrets: 0, links: 0 };
  for (let round = 0; round < rounds(60); round += 1) {
    const layout = generate(random);
    const root = project(t, layout);
    if (!attempt(() => openGuard({ cwd: root }))) continue;
    // In half of the rounds all is done from the top, so all that is hidden there must stay so.
    const actors = () => (round % 2 ? guardsIn(root) : [{ cwd: root, guard: openGuard({ cwd: root }) }]);
    const state = () => [secretsOf(root, guardsIn(root)), secretsOf(root, actors())];
    const [rules, secrets] = [rulesOf(root), state()];
    const history = [];
    const spell = (names) => path.join(root, random.pick(PLACES), random.pick(names));
    for (let batch = 0; batch < 6; batch += 1) {
      const guards = actors();
      for (let step = 0; step < 15; step += 1) {
        const { cwd, guard } = random.pick(guards);
        const name = random.pick(['write', 'delete', 'move', 'move', 'move', 'move', 'copy']);
        const names =
          name === 'write' || random.chance(0.3)
            ? [...FILES, 'l/r', '.agentsignore', '.git']
            : ['.', '.', 'l'];
        const ends = [spell(names), spell([...DIRECTORIES, ...names, 'new'])];
        const [judge, act] = operations(guard, ...ends)[name];
        const verdict = judge();
        if (!verdict.allowed || !attempt(() => [act(verdict)])) continue;
        done[name] += 1;
        history.push([name, ...[cwd, ...ends].map((file) => path.relative(root, file))].join(' '));
      }
      const message = JSON.stringify({ round, layout, history });
      const rulesNow = rulesOf(root);
      assert.deepEqual(Object.keys(rulesNow), Object.keys(rules), message);
      for (const file in rules) assert.equal(rulesNow[file], rules[file], `${file} in ${message}`);
      state().forEach((now, view) => {
        assert.deepEqual(
          secrets[view].filter((mark) => !now.includes(mark)),
          [],
          message,
        );
      });
    }
    done.secrets += secrets[0].length;
    done.links += Object.keys(layout.symlinks).filter((name) => rules[path.join(root, name)]).length;
  }
  t.diagnostic(JSON.stringify(done));
  assert.ok(
    Object.values(done).every((count) => count >= 10),
    JSON.stringify(done),
  );
});
