// macOS's firmlinks, on an `fs` that acts as its disk does: /Users is also /System/Volumes/Data/Users.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memfs } from 'memfs';

const { platform } = process;
Object.defineProperty(process, 'platform', { value: 'darwin' });
const { openGuard } = await import('agentsignore/node');
Object.defineProperty(process, 'platform', { value: platform });

const DATA = '/System/Volumes/Data';

function macDisk() {
  const { fs } = memfs({
    '/Users/me/app/.agentsignore': '*.key\n',
    '/Users/me/app/a.key': '',
    '/Users/me/app/a.txt': '',
    '/Users/me/app/extra.txt': '',
    [`${DATA}/Users`]: null,
    [`${DATA}/home/b.txt`]: '',
  });
  fs.symlinkSync(`${DATA}/home`, '/home');
  const firmlinked =
    (call) =>
    (file, ...rest) =>
      call(file.replace(`${DATA}/Users`, '/Users'), ...rest);
  const calls = ['lstatSync', 'statSync', 'readdirSync', 'opendirSync', 'openSync'];
  return {
    ...fs,
    ...Object.fromEntries(calls.map((name) => [name, firmlinked(fs[name])])),
    // `realpath` does not see through a firmlink.
    realpathSync: { native: (file) => (file.startsWith(`${DATA}/Users`) ? file : fs.realpathSync(file)) },
  };
}

test('rules apply by either path to a firmlinked directory, whichever the guard was opened by', () => {
  const tops = ['/Users/me/app', `${DATA}/Users/me/app`];
  for (const cwd of tops) {
    const guard = openGuard({ fs: macDisk(), cwd, extraRules: '/extra.txt' });
    for (const top of tops) {
      const paths = ['a.key', 'extra.txt', 'a.txt'].map((name) => `${top}/${name}`);
      assert.deepEqual(guard.filter(paths), [`${top}/a.txt`], `${top} from ${cwd}`);
    }
    assert.deepEqual(
      guard.walk(DATA).filter((name) => /extra|key/.test(name)),
      [],
    );
  }
});

test('a directory that is only on the data volume is reached as usual', () => {
  const guard = openGuard({ fs: macDisk(), cwd: '/Users/me/app' });
  assert.equal(guard.check('read_file', '/home/b.txt').resolved, `${DATA}/home/b.txt`);
});
