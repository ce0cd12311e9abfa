import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGuard } from 'agentsignore';
import { assertCodes, everywhere } from '../support/guards.mjs';
import { rounds, seeded } from '../support/seeded.mjs';

const NAMES = ['a', 'b', 'c'];
const RULES = ['a', '/b', 'b/c', 'c/', '!a', '*', '!*/', '#', 'a\0'];

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.code;
  }
}

/** The layout as a plain map of keys, changed as the documentation says. */
function change(entries, { files, symlinks, directories, remove }) {
  const isDirectory = (key) => entries.get(key)?.[0] !== 'symlinks';
  const replaced = Object.keys({ ...files, ...symlinks }).filter(isDirectory);
  for (const gone of [...remove, ...replaced])
    for (const key of entries.keys()) if (key === gone || key.startsWith(`${gone}/`)) entries.delete(key);
  for (const [key, contents] of Object.entries(files)) entries.set(key, ['files', contents]);
  for (const key of directories) entries.set(key, ['directories']);
  for (const [key, target] of Object.entries(symlinks)) entries.set(key, ['symlinks', target]);
  const of = (wanted) =>
    [...entries].flatMap(([key, [kind, value]]) => (kind === wanted ? [[key, value]] : []));
  return {
    files: Object.fromEntries(of('files')),
    symlinks: Object.fromEntries(of('symlinks')),
    directories: of('directories').map(([key]) => key),
  };
}

test('after each update a guard answers as a new one on that layout does', () => {
  const { pick, some, chance } = seeded(13);
  const key = () => some(1, 3, () => pick(NAMES)).join('/');
  const rulesKey = () => [...some(0, 2, () => pick(NAMES)), pick(['.agentsignore', '.gitignore'])].join('/');
  let compared = 0;
  for (let round = 0; round < rounds(60); round += 1) {
    const options = { cwd: '/p', ignoreCase: false };
    const [guard, entries] = [createGuard({ files: {}, ...options }), new Map()];
    for (let step = 0; step < 25; step += 1) {
      const update = {
        files: Object.fromEntries(some(0, 2, () => (chance(0.4) ? [rulesKey(), pick(RULES)] : [key(), '']))),
        // Each round has one place for a link, since the order of keys settles which of two at one place counts.
        symlinks: chance(0.15) ? { [pick(['l', 'b/l'])]: `/p/${key()}/x` } : {},
        directories: some(0, 1, key),
        remove: some(0, 1, () => pick([key, rulesKey, () => 'l'])()),
      };
      if (chance(0.1)) update.files[`l/${pick(NAMES)}`] = '';
      const layout = change(entries, update);
      guard.update(update);
      if (chance(0.1)) guard[Symbol.dispose]();
      const [paths, moved] = [some(8, 8, key), key()];
      const answers = (asked) => [
        asked.walk(),
        asked.walkHidden(),
        asked.classify([...paths, 'l/a']),
        asked.checkMove(moved, 'new'),
        asked.diagnostics(),
        asked.root,
      ];
      const expected = attempt(() => answers(createGuard({ ...layout, ...options })));
      assert.deepEqual(
        attempt(() => answers(guard)),
        expected,
        JSON.stringify({ update, layout }),
      );
      compared += Number(Array.isArray(expected));
    }
  }
  assert.ok(compared > 500, `only ${compared} layouts had readable rules`);
});

test('a long run of updates is merged, and loses nothing', () => {
  const guard = createGuard({
    files: { '.agentsignore': '*.key' },
    symlinks: { door: 'a.key' },
    directories: ['empty'],
  });
  for (let at = 0; at < 5000; at += 1) guard.update({ files: { [`f${at + 1}`]: '' }, remove: [`f${at}`] });
  assert.deepEqual(guard.walk(), ['empty/', 'f5000']);
  assert.equal(guard.check('read_file', 'door').code, 'ignored');
});

test('an update that throws changes nothing, and the root follows one that does not', () => {
  const guard = createGuard({ cwd: '/p/sub', files: { a: '' } });
  assert.throws(() => guard.update({ files: { b: '', 'c\0': '' } }), { code: 'invalid-path' });
  assert.throws(() => guard.update({ files: { b: 7 } }), TypeError);
  assert.deepEqual(guard.walk(), ['a']);
  guard.update({ files: { '../.agentsignore': 'a' } });
  assert.deepEqual([guard.root, guard.walk()], ['/p', []]);
});

everywhere(
  'isIgnoreFile names each path whose change can change verdicts',
  { files: { 'meta/rules': '*.key', 'a.key': '' }, symlinks: { '.agentsignore': 'meta/rules' } },
  (guard) =>
    assertCodes(async (name) => ({ code: await guard.isIgnoreFile(name) }), {
      '.agentsignore': true,
      'new/.agentsignore': true,
      'meta/rules': true,
      'src/.gitignore': true,
      '.git/info/exclude': true,
      '.git/HEAD': false,
      'src/exclude': false,
      'a.key': false,
      meta: false,
    }),
);
