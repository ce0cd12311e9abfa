import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { project, temporaryDirectory } from '../support/disk.mjs';
import { startChromium, startFirefox } from '../support/folders.mjs';
import { needs } from '../support/needs.mjs';
import { snapshot as snapshotOfDisk } from '../support/tools.mjs';

const FILES = {
  '.agentsignore': '*.key\nprivate/\n',
  '.gitignore': 'dist/\n',
  'a.key': 'needle in a key',
  'private/diary.txt': 'needle in a diary',
  'dist/out.js': 'needle in a build',
  'src/main.js': 'hay\r\nneedle\r\n',
};
const NESTED = { 'old/.gitignore': 'log\n', 'old/log': 'log', 'old/a/b.txt': 'b', 'old/z.txt': 'z' };

const callIn = (page, name, args) => page.evaluate((request) => call(...request), [name, args]);
const filesOf = (page) => page.evaluate(() => snapshot());
const profile = temporaryDirectory({ after });

/** `open(t, files)` gives a page with a folder that holds `files`. */
function testAnyFolder(open) {
  test('edits made at once through two hosts of one handle all take effect', async (t) => {
    const page = await open(t, { a: 'one two' });
    await page.evaluate(async () => {
      const toolsets = await Promise.all([0, 1].map(() => lib.createTools(lib.directoryHost(folder))));
      const calls = ['one', 'two'].map((oldText, at) =>
        toolsets[at].call('edit_file', { path: 'a', edits: [{ oldText, newText: String(at) }] }),
      );
      await Promise.all(calls);
    });
    assert.deepEqual(await filesOf(page), { a: '0 1' });
  });

  test('a guard lists, refuses and follows its rules from call to call', async (t) => {
    const page = await open(t, FILES);
    const answers = await page.evaluate(async () => {
      const guard = await lib.connectGuard(lib.directoryHost(folder));
      const paths = ['src/../a.key', '/private/new.txt', '../../a.key', 'A.KEY', 'a.key\0.txt'];
      const codes = await Promise.all(paths.map(async (name) => (await guard.check('read_file', name)).code));
      const [walked, allowed] = [await guard.walk(), await guard.check('read_file', './dist/out.js')];
      // The same length, so that only the time tells the two versions apart.
      await put('.agentsignore', '*.key\n/src/*.*\n');
      return { codes, walked, allowed, later: await guard.walk() };
    });
    assert.deepEqual(answers, {
      codes: ['ignored', 'ignored', 'ignored', 'ignored', 'invalid-path'],
      walked: ['.gitignore', 'src/', 'src/main.js'],
      allowed: { allowed: true, resolved: '/dist/out.js' },
      later: ['.gitignore', 'private/', 'private/diary.txt', 'src/'],
    });
  });

  test('every tool does its work', async (t) => {
    const page = await open(t, FILES);
    const note = '\n[1 gitignored entry left out. Pass such a path itself to use it.]';
    for (const [name, args, expected] of [
      ['list_directory', { path: '.' }, `.gitignore\nsrc/${note}`],
      ['directory_tree', { path: 'src' }, 'src/main.js'],
      ['search_files_content', { path: '.', query: 'needle' }, `src/main.js:2:needle${note}`],
      ['read_file', { path: 'src/main.js', offset: 2 }, 'needle\r\n'],
      ['read_multiple_files', { paths: ['.gitignore'] }, '==> .gitignore <==\ndist/\n'],
      ['write_file', { path: 'a/b/c.txt', content: 'é' }, 'Created "a/b/c.txt" (2 bytes).'],
      [
        'edit_file',
        { path: 'src/main.js', edits: [{ oldText: 'hay\n', newText: 'x\ny\n' }] },
        'Made 1 edit in "src/main.js".\n@@ -1,2 +1,3 @@\n-hay\n+x\n+y\n needle',
      ],
      ['create_directory', { paths: ['e/f'] }, 'Created "e/f".'],
      ['remove_directory', { paths: ['e/f'] }, 'Removed "e/f".'],
      ['move_file', { source: 'a/b/c.txt', destination: 'c.txt' }, 'Moved "a/b/c.txt" to "c.txt".'],
      ['move_file', { source: 'a', destination: 'e/a' }, 'Moved "a" to "e/a".'],
    ])
      assert.equal(await callIn(page, name, args), expected);
    const changed = { 'src/main.js': 'x\r\ny\r\nneedle\r\n', 'c.txt': 'é', 'e/a/b/': '' };
    assert.deepEqual(await filesOf(page), { ...FILES, ...changed });
  });

  test('a call that is refused or fails says why and changes nothing', async (t) => {
    const page = await open(t, FILES);
    for (const [name, args, expected] of [
      ['write_file', { path: 'new/b.key', content: '' }, /^ignored/],
      ['write_file', { path: 'a.key\0.txt', content: '' }, /^invalid-path/],
      ['write_file', { path: 'src/main.js/x', content: '' }, /lies below a file/],
      ['write_file', { path: 'src', content: '' }, /is a directory/],
      ['read_file', { path: 'missing' }, /does not exist/],
      ['remove_directory', { paths: ['src'] }, /is not empty/],
      ['move_file', { source: 'a.key', destination: 'a.txt' }, /^ignored/],
      ['move_file', { source: '.gitignore', destination: 'src/main.js' }, /already exists/],
    ])
      assert.match(await callIn(page, name, args), expected);
    assert.deepEqual(await filesOf(page), FILES);
  });

  test('a write that fails leaves the old file, and no new file or directory', async (t) => {
    const page = await open(t, FILES);
    await page.evaluate(() => {
      const { write } = FileSystemWritableFileStream.prototype;
      FileSystemWritableFileStream.prototype.write = async function (bytes) {
        await write.call(this, bytes.subarray(0, 2));
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    for (const name of ['src/main.js', 'new/file.txt'])
      assert.match(await callIn(page, 'write_file', { path: name, content: 'other' }), /disk is full/);
    assert.deepEqual(await filesOf(page), FILES);
  });

  test('a directory that holds a file in use is not moved at all', async (t) => {
    const page = await open(t, NESTED);
    const answer = await page.evaluate(async () => {
      const writable = await (await fileAt('old/a/b.txt')).createWritable();
      return call('move_file', { source: 'old', destination: 'new/er' }).finally(() => writable.abort());
    });
    assert.match(answer, /"old" was not moved to "new\/er": .* in use/);
    assert.deepEqual(await filesOf(page), NESTED);
  });

  test('an edit does not overwrite what was saved since it read the file', async (t) => {
    const page = await open(t, { a: 'saved' });
    const codes = await page.evaluate(() => {
      const write = (name) =>
        lib.directoryHost(folder).write(name, new Uint8Array(1), new TextEncoder().encode('older'));
      return Promise.all(['/a', '/gone'].map((name) => write(name).catch(({ code }) => code)));
    });
    assert.deepEqual([codes, await filesOf(page)], [['ECHANGED', 'ECHANGED'], { a: 'saved' }]);
  });

  test('a file is removed, and a directory is not', async (t) => {
    const page = await open(t, { 'd/a': '' });
    const code = await page.evaluate(async () => {
      await lib.directoryHost(folder).remove('/d/a');
      return lib
        .directoryHost(folder)
        .remove('/d')
        .catch((error) => error.code);
    });
    assert.deepEqual([code, await filesOf(page)], ['EISDIR', { 'd/': '' }]);
  });
}

function testPrivateFolder(open) {
  testAnyFolder(open);

  for (const canMove of [true, false]) {
    test(`each file is in one of the trees at each step of a move, ${canMove ? 'with' : 'without'} move()`, async (t) => {
      const page = await open(t, NESTED);
      const states = await page.evaluate(async (keepsMove) => {
        const seen = [];
        const watch = ({ prototype }, name) => {
          const original = prototype[name];
          prototype[name] = async function (...args) {
            await original.apply(this, args);
            seen.push(Object.keys(await snapshot()));
          };
        };
        watch(FileSystemDirectoryHandle, 'removeEntry');
        watch(FileSystemWritableFileStream, 'close');
        if (keepsMove) watch(FileSystemFileHandle, 'move');
        else FileSystemFileHandle.prototype.move = undefined;
        await call('move_file', { source: 'old', destination: 'new' });
        return seen;
      }, canMove);
      assert.ok(states.length >= 6);
      for (const names of states) {
        const isLost = (name) => !names.includes(name) && !names.includes(name.replace('old', 'new'));
        assert.deepEqual(Object.keys(NESTED).filter(isLost), []);
      }
      const moved = Object.entries(NESTED).map(([name, text]) => [name.replace('old', 'new'), text]);
      assert.deepEqual(await filesOf(page), Object.fromEntries(moved));
    });
  }

  test('edits made at once all take effect, and a file of several chunks is read to its end', async (t) => {
    const lines = Array.from({ length: 20 }, (_, at) => `<${at}>\n`);
    const page = await open(t, {
      'a.txt': lines.join(''),
      'big.txt': `${'hay\n'.repeat(700_000)}needle`,
    });
    await Promise.all(
      lines.map((line) =>
        callIn(page, 'edit_file', { path: 'a.txt', edits: [{ oldText: line, newText: `done ${line}` }] }),
      ),
    );
    assert.equal(
      await callIn(page, 'read_file', { path: 'a.txt' }),
      lines.map((line) => `done ${line}`).join(''),
    );
    assert.equal(
      await callIn(page, 'search_files_content', { path: '.', query: 'needle' }),
      'big.txt:700001:needle',
    );
  });

  test('a walk lists directories side by side, and shares its way down to them', async (t) => {
    const files = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`a/b/c/${at}/file`, '']));
    const page = await open(t, files);
    const { walked, mostAtOnce, lookups } = await page.evaluate(async () => {
      const counts = { mostAtOnce: 0, lookups: 0 };
      const host = lib.directoryHost(folder);
      let atOnce = 0;
      const list = (name) => {
        counts.mostAtOnce = Math.max(counts.mostAtOnce, ++atOnce);
        return host.list(name).finally(() => (atOnce -= 1));
      };
      const guard = await lib.connectGuard({ ...host, list });
      const { getDirectoryHandle } = FileSystemDirectoryHandle.prototype;
      FileSystemDirectoryHandle.prototype.getDirectoryHandle = function (name) {
        counts.lookups += name === 'a' ? 1 : 0;
        return getDirectoryHandle.call(this, name);
      };
      return { walked: (await guard.walk()).length, ...counts };
    });
    assert.deepEqual([walked, mostAtOnce], [43, 20]);
    assert.ok(lookups < 20, `${lookups} lookups`);
  });

  test('of the edits that two tabs make at once, every one is kept', async (t) => {
    const pages = [await open(t, {}), await open(t, { a: 'end' })];
    const edits = (page, tag) =>
      page.evaluate(async (prefix) => {
        const results = [];
        for (let at = 0; at < 15; at += 1)
          results.push(
            await call('edit_file', {
              path: 'a',
              edits: [{ oldText: 'end', newText: `${prefix}${at} end` }],
            }),
          );
        return results.filter((result) => !result.startsWith('Made'));
      }, tag);
    assert.deepEqual(await Promise.all(pages.map((page, at) => edits(page, 'xy'[at]))), [[], []]);
    assert.equal(new Set((await filesOf(pages[0])).a.split(' ')).size, 31);
  });

  test('the stack may overflow in a call, and the next is answered', async (t) => {
    const page = await open(t, {});
    const answers = await page.evaluate(() => {
      const matcher = lib.compile('*.s?[0-9]');
      const seen = [];
      const descend = () => {
        try {
          descend();
        } catch {}
        if (seen.length < 500) seen.push(matcher.filter(['a.sw1', 'b']).join());
      };
      descend();
      return [...new Set(seen)];
    });
    assert.deepEqual(answers, ['b']);
  });
}

describe('directoryHost in Firefox', needs('firefox'), () => {
  let browser;
  before(async () => (browser = await startFirefox()));
  after(() => browser.close());
  testPrivateFolder((t, files) => browser.opfs(t, files));
});

describe('directoryHost in Chromium', needs('chromium'), () => {
  let browser;
  before(async () => (browser = await startChromium(profile)));
  after(() => browser.close());

  for (const [kind, open, testFolder] of [
    ['the origin private file system', (t, files) => browser.opfs(t, files), testPrivateFolder],
    ['a real folder', (t, files) => browser.dropped(t, project(t, { files })), testAnyFolder],
  ]) {
    describe(`on ${kind}`, () => {
      testFolder(open);

      test('a name that the browser rejects is refused, and nothing is made', async (t) => {
        const page = await open(t, FILES);
        assert.match(
          await callIn(page, 'write_file', { path: 'new/a\\b', content: '' }),
          /^(unresolvable|failed)/,
        );
        assert.deepEqual(await filesOf(page), FILES);
      });

      test('the swap file of a hidden file that is being written is neither shown nor read', async (t) => {
        const page = await open(t, { '.agentsignore': '*.key\n', 'a.key': 'needle' });
        await page.evaluate(async () => {
          globalThis.writable = await (await fileAt('a.key')).createWritable({ keepExistingData: true });
        });
        assert.equal((await filesOf(page))['a.key.crswap'], 'needle');
        assert.equal(
          await callIn(page, 'search_files_content', { path: '.', query: 'needle' }),
          '[No matches.]',
        );
        assert.equal(await callIn(page, 'list_directory', { path: '.' }), '[No entries.]');
        assert.match(await callIn(page, 'read_file', { path: 'a.key.crswap' }), /^unresolvable/);
        assert.match(
          await callIn(page, 'move_file', { source: 'a.key.crswap', destination: 'b' }),
          /^unresolvable/,
        );
      });
    });
  }

  test('in a real folder, nothing is read or changed through a link, and a pipe stops no search', async (t) => {
    const symlinks = { link: 'a.key', dangling: 'new.key', door: 'private' };
    const directory = project(t, { files: FILES, symlinks });
    execFileSync('mkfifo', [path.join(directory, 'pipe')]);
    const was = snapshotOfDisk(directory);
    const page = await browser.dropped(t, directory);
    for (const name of ['link', 'dangling', 'door/diary.txt']) {
      assert.match(await callIn(page, 'read_file', { path: name }), /^failed/);
      assert.match(await callIn(page, 'write_file', { path: name, content: '' }), /^failed/);
      assert.match(await callIn(page, 'move_file', { source: 'src/main.js', destination: name }), /^failed/);
    }
    assert.match(await callIn(page, 'move_file', { source: 'src', destination: 'door' }), /^failed/);
    assert.match(
      await callIn(page, 'search_files_content', { path: '.', query: 'needle' }),
      /^src\/main.js:2:needle\n\[/,
    );
    assert.deepEqual(snapshotOfDisk(directory), was);
  });

  test('in a real folder, a script stays executable when it is written and its directory moved', async (t) => {
    const directory = project(t, { files: { 'bin/run': 'old' } });
    fs.chmodSync(path.join(directory, 'bin/run'), 0o755);
    const page = await browser.dropped(t, directory);
    await callIn(page, 'write_file', { path: 'bin/run', content: 'new' });
    await callIn(page, 'move_file', { source: 'bin', destination: 'tools' });
    assert.deepEqual(snapshotOfDisk(directory), { 'tools/': '', 'tools/run': 'new' });
    assert.equal(fs.statSync(path.join(directory, 'tools/run')).mode & 0o777, 0o755);
  });

  test('in a real folder, a directory that holds a link is not moved at all', async (t) => {
    const directory = project(t, { files: NESTED, symlinks: { 'old/link': 'z.txt' } });
    const was = snapshotOfDisk(directory);
    const page = await browser.dropped(t, directory);
    assert.match(await callIn(page, 'move_file', { source: 'old', destination: 'new' }), /such as a link/);
    assert.deepEqual(snapshotOfDisk(directory), was);
  });
});
