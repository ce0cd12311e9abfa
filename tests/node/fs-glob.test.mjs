// Libraries on `guardFs` find in a project with secrets what they find in a twin that never had them.
import assert from 'node:assert/strict';
import nodeFs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { guardFs, openGuard } from 'agentsignore/node';
import fastGlob from 'fast-glob';
import { fdir } from 'fdir';
import { glob, globSync } from 'glob';
import { project } from '../support/disk.mjs';
import { VISIBLE, markedProject } from '../support/marked.mjs';

const PATTERNS = [
  '**',
  '**/*',
  '*',
  '.*',
  '*/*',
  '**/*.{js,key,txt}',
  'private/**',
  '.env',
  'current/*',
  './src/**',
  '*/',
  'src/../*',
];
/** Its name is that of a hidden file elsewhere. */
const MORE = { 'src/config/secret.txt': '', 'src/private': '' };

/** `find(fs, cwd, pattern)` gives paths. */
async function assertAlike(t, find) {
  const root = markedProject(t, MORE);
  const twin = project(t, { files: { ...VISIBLE, ...MORE }, symlinks: { current: 'config' } });
  const fs = guardFs({ cwd: root });
  let count = 0;
  for (const pattern of PATTERNS) {
    const found = async (module, cwd) =>
      (await find(module, cwd, pattern)).map((name) => name.replace(cwd, '')).toSorted();
    const expected = await found(nodeFs, twin);
    assert.deepEqual({ pattern, found: await found(fs, root) }, { pattern, found: expected });
    count += expected.length;
  }
  assert.ok(count > PATTERNS.length);
}

const LIBRARIES = {
  'fast-glob': (fs, cwd, pattern) => fastGlob(pattern, { fs, cwd, dot: true, onlyFiles: false }),
  'fast-glob, synchronous, with stats': (fs, cwd, pattern) =>
    fastGlob.sync(pattern, { fs, cwd, dot: true, stats: true }).map((entry) => entry.path),
  glob: (fs, cwd, pattern) => glob(pattern, { fs, cwd, dot: true, follow: true }),
  'glob, synchronous, with real paths': (fs, cwd, pattern) =>
    globSync(pattern, { fs, cwd, dot: true, realpath: true }),
  fdir: (fs, cwd) => new fdir({ fs }).withFullPaths().withDirs().withSymlinks().crawl(cwd).withPromise(),
  'fdir, synchronous': (fs, cwd) => new fdir({ fs }).withRelativePaths().crawl(cwd).sync(),
};
for (const [name, find] of Object.entries(LIBRARIES))
  test(`${name} works unchanged`, (t) => assertAlike(t, find));

describe('a long walk', () => {
  function largeProject(t) {
    const [files, symlinks] = [{ '.agentsignore': '*.key\n/d1/d1/\n/d2/link/plain.txt\n' }, {}];
    const names = ['d0', 'd1', 'd2', 'd3'];
    for (const directory of names.flatMap((a) => names.flatMap((b) => names.map((c) => `${a}/${b}/${c}`)))) {
      for (const name of ['plain.txt', 'a.key', 'local.txt', 'sub/local.txt'])
        files[`${directory}/${name}`] = '';
      if (directory.endsWith('d2')) files[`${directory}/.agentsignore`] = 'local.txt\n';
      symlinks[`${directory}/alias`] = 'a.key';
    }
    return project(t, {
      files,
      symlinks: { ...symlinks, 'd2/link': '../d3/d3/d3', 'd3/d3/d0/other': '../d2' },
    });
  }

  test('shows just what a check of each path allows', async (t) => {
    const cwd = largeProject(t);
    const [fs, guard] = [guardFs({ cwd }), openGuard({ cwd })];
    const expected = fastGlob
      .sync('**', { cwd, dot: true })
      .filter((name) => !guard.ignores(name))
      .toSorted();
    assert.deepEqual((await fastGlob('**', { cwd, fs, dot: true })).toSorted(), expected);
    // fdir ends each directory's path with a slash.
    const crawl = (module) => new fdir({ fs: module }).withRelativePaths().crawl(cwd).sync();
    assert.deepEqual(
      crawl(fs),
      crawl(nodeFs).filter((name) => !guard.ignores(name)),
    );
  });

  test('does not keep the next one from seeing new rules', (t) => {
    const cwd = largeProject(t);
    const fs = guardFs({ cwd });
    const find = () => fastGlob.sync('**/plain.txt', { cwd, fs }).length;
    assert.ok(find() > 50);
    nodeFs.appendFileSync(path.join(cwd, '.agentsignore'), 'plain.txt\n');
    assert.equal(find(), 0);
  });

  // The walk is shown each `sub` and lists none, so to list one looks like its next step.
  const SUB = 'd3/d3/d1/sub';
  const EDITS = {
    'a line is added': (cwd) => nodeFs.appendFileSync(`${cwd}/.agentsignore`, 'local.txt\n'),
    'the file keeps its size': (cwd) => {
      const old = nodeFs.readFileSync(`${cwd}/.agentsignore`, 'utf8');
      nodeFs.writeFileSync(`${cwd}/.agentsignore`, old.replace('*.key', 'loca*'));
    },
    'a file is made on the way': (cwd) => nodeFs.writeFileSync(`${cwd}/d3/.agentsignore`, 'local.txt\n'),
    'a file is made in the directory': (cwd) => nodeFs.writeFileSync(`${cwd}/${SUB}/.agentsignore`, '*\n'),
  };
  const LISTINGS = {
    synchronous: (fs, sub) => fs.readdirSync(sub),
    callback: (fs, sub) => promisify(fs.readdir)(sub),
    promises: (fs, sub) => fs.promises.readdir(sub),
  };
  function walkable(t) {
    const cwd = largeProject(t);
    for (const link of fastGlob.sync(['**/alias', 'd2/link', '*/*/*/other'], {
      cwd,
      onlyFiles: false,
      followSymbolicLinks: false,
    }))
      nodeFs.unlinkSync(path.join(cwd, link));
    return cwd;
  }

  for (const [how, edit] of Object.entries(EDITS)) {
    test(`does not keep a listing just after it from seeing that ${how}`, async (t) => {
      for (const [form, list] of Object.entries(LISTINGS)) {
        const cwd = walkable(t);
        const fs = guardFs({ cwd });
        await fastGlob('**', { cwd, fs, deep: 4 });
        edit(cwd);
        assert.deepEqual(await list(fs, path.join(cwd, SUB)), [], form);
      }
    });
  }

  test('does not keep a listing made during it from finding a directory newly hidden', async (t) => {
    const cwd = walkable(t);
    const fs = guardFs({ cwd });
    let code;
    const readdir = (directory, options, callback) =>
      fs.readdir(directory, options, (error, entries) => {
        if (directory === path.join(cwd, path.dirname(SUB))) {
          nodeFs.appendFileSync(`${cwd}/.agentsignore`, 'sub/\n');
          try {
            fs.readdirSync(path.join(cwd, SUB));
          } catch (failure) {
            ({ code } = failure);
          }
        }
        callback(error, entries);
      });
    await fastGlob('**', { cwd, fs: { ...fs, readdir }, deep: 4 });
    assert.equal(code, 'ENOENT');
  });
});

describe("Node's own glob", { skip: !nodeFs.glob && 'fs-newer-node.test.mjs runs it' }, () => {
  const WAYS = {
    synchronous: (fs, cwd, pattern) => fs.globSync(pattern, { cwd }),
    callback: (fs, cwd, pattern) => promisify(fs.glob)(pattern, { cwd }),
    promises: (fs, cwd, pattern) => Array.fromAsync(fs.promises.glob(pattern, { cwd })),
    absolute: (fs, cwd, pattern) => fs.globSync([`${cwd}/${pattern}`, 'README.md'], { cwd }),
    'with Dirents': (fs, cwd, pattern) =>
      fs
        .globSync(pattern, { cwd, withFileTypes: true })
        .map((entry) => path.join(entry.parentPath, entry.name)),
    'with patterns to exclude': (fs, cwd, pattern) =>
      fs.globSync(pattern, { cwd, exclude: ['**/old.js', 'config'] }),
    'with a function to exclude': (fs, cwd, pattern) =>
      fs.globSync(pattern, { cwd, exclude: (name) => name === 'config' || name.endsWith('.key') }),
  };
  for (const [name, find] of Object.entries(WAYS)) test(name, (t) => assertAlike(t, find));

  test('opens no hidden directory', (t) => {
    const root = markedProject(t);
    const seen = [];
    const spy = (pattern, options) =>
      nodeFs.globSync(pattern, {
        ...options,
        exclude: (entry) => (seen.push(entry.name), options.exclude(entry)),
      });
    guardFs({ cwd: root, fs: { ...nodeFs, globSync: spy } }).globSync('**');
    assert.ok(seen.includes('greet.js'));
    assert.equal(
      seen.filter((name) => name === 'notes.txt').length,
      1,
      'the link, and not private/notes.txt',
    );
  });

  test('keeps to a virtual root', (t) => {
    const fs = guardFs({ cwd: markedProject(t), virtualRoot: true });
    assert.deepEqual(fs.globSync('/config/*'), ['/config/app.json']);
    assert.deepEqual(fs.globSync('../../*', { cwd: '/src' }), ['..']);
  });
});
