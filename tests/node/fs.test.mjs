import assert from 'node:assert/strict';
import nodeFs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { guardFs, openGuard } from 'agentsignore/node';
import { memfs } from 'memfs';
import { MARK, VISIBLE, assertSecretsIntact, assertUnmarked, markedProject } from '../support/marked.mjs';

const REFUSED = { code: 'EACCES', message: /\.agentsignore/ };
const GREETING = VISIBLE['src/greet.js'];

function setUp(t, options) {
  const root = markedProject(t);
  return { root, fs: guardFs({ cwd: root, ...options }) };
}

/** A function in each of its forms that this Node has, as one that gives a promise. */
const formsOf = (fs, name) =>
  [
    fs[`${name}Sync`] && (async (...args) => fs[`${name}Sync`](...args)),
    fs[name] && promisify(fs[name]),
    fs.promises[name],
  ].filter(Boolean);

describe('the module', () => {
  test('has every member of node:fs, so none is unclassified', (t) => {
    const { fs } = setUp(t);
    const shapeOf = (module) =>
      Object.fromEntries(
        Object.entries(module).flatMap(([name, value]) =>
          value === undefined ? [] : [[name, typeof value]],
        ),
      );
    assert.deepEqual(shapeOf(fs), shapeOf(nodeFs));
    assert.deepEqual(shapeOf(fs.promises), shapeOf(nodeFs.promises));
    for (const [name, value] of Object.entries(nodeFs).filter(
      ([key, one]) => typeof one === 'function' && /^[a-z]/.test(key),
    ))
      assert.deepEqual(Object.keys(fs[name]), Object.keys(value), name);
  });

  test('leaves out a function that it does not know', (t) => {
    const { fs } = setUp(t, { fs: { ...nodeFs, slurp: nodeFs.readFileSync } });
    assert.equal('slurp' in fs, false);
  });

  test('works with util.promisify', async (t) => {
    const { fs } = setUp(t);
    assert.deepEqual(await Promise.all(['README.md', '.env', 7].map(promisify(fs.exists))), [
      true,
      false,
      false,
    ]);
    const fd = await promisify(fs.open)('src/greet.js');
    assert.equal((await promisify(fs.read)(fd, Buffer.alloc(6), 0, 6, 0)).buffer.toString(), 'export');
    fs.closeSync(fd);
  });

  test('guards another module that is given as fs', async () => {
    const plain = memfs({ '/p/.agentsignore': '.env', '/p/.env': MARK, '/p/a/b.txt': 'b' }).fs;
    const fs = guardFs({ fs: plain, cwd: '/p' });
    assert.deepEqual(fs.readdirSync('.', { recursive: true }), ['a', 'a/b.txt']);
    assert.equal(await fs.promises.readFile('a/b.txt', 'utf8'), 'b');
    assert.equal(await text(fs.createReadStream('a/b.txt')), 'b');
    assert.throws(() => fs.readFileSync('.env'), REFUSED);
    await assert.rejects(text(fs.createReadStream('.env')));
  });
});

describe('a hidden path', () => {
  const SPELLINGS = [
    '.env',
    'notes.txt',
    'current/secret.txt',
    'private/notes.txt',
    'absent.key',
    'src/../.env',
  ];

  test('is absent to a look-up or a listing', async (t) => {
    const { root, fs } = setUp(t);
    const failureOf = (run, name) =>
      run(name).then(assert.fail, (error) => ({ ...error, message: error.message }));
    for (const name of ['access', 'stat', 'lstat', 'statfs', 'readlink', 'realpath', 'readdir', 'opendir']) {
      for (const run of [...formsOf(fs, name), promisify(fs.realpath.native)]) {
        const absent = JSON.stringify(await failureOf(run, 'nothing'));
        for (const hidden of ['.env', 'private', 'notes.txt'])
          assert.equal(JSON.stringify(await failureOf(run, hidden)), absent.replaceAll('nothing', hidden));
      }
    }
    assert.equal(fs.statSync(path.join(root, '.env'), { throwIfNoEntry: false }), undefined);
    assert.deepEqual(SPELLINGS.filter(fs.existsSync), []);
  });

  test('is refused by all that reads or changes it, in each form and type', async (t) => {
    const { root, fs } = setUp(t);
    const calls = (file) => [
      ...['readFile', 'open', 'truncate', 'mkdir', 'rm', 'rmdir', 'unlink'].map((name) => [name, file]),
      ...['writeFile', 'appendFile'].map((name) => [name, file, 'x']),
      ...['chown', 'lchown', 'utimes', 'lutimes'].map((name) => [name, file, 0, 0]),
      ['chmod', file, 0o777],
      ...['copyFile', 'cp', 'link', 'rename', 'symlink'].flatMap((name) => [
        [name, file, 'new'],
        [name, 'README.md', file],
      ]),
    ];
    const typed = [
      Buffer.from('.env'),
      new TextEncoder().encode('.env'),
      pathToFileURL(path.join(root, '.env')),
    ];
    for (const [name, ...args] of [...SPELLINGS, ...typed].flatMap(calls))
      for (const run of formsOf(fs, name)) await assert.rejects(run(...args), REFUSED, `${name} ${args}`);
    await assert.rejects(fs.openAsBlob('.env'), REFUSED);
    for (const run of formsOf(fs, 'mkdtemp')) await assert.rejects(run('private/tmp'), REFUSED);
    assertSecretsIntact(root);
  });

  test("gives the guard's own message", (t) => {
    const { root, fs } = setUp(t);
    const { message } = openGuard({ cwd: root }).check('read_file', '.env');
    assert.throws(() => fs.readFileSync('.env'), { message, code: 'EACCES', syscall: 'open', path: '.env' });
    assert.throws(() => fs.renameSync('README.md', '.env'), { message, path: 'README.md', dest: '.env' });
  });

  test('cannot be told to exist by going through it', (t) => {
    const { fs } = setUp(t);
    for (const hidden of ['private', '.env', 'absent.key'])
      assert.equal(fs.readFileSync(`${hidden}/../src/greet.js`, 'utf8'), GREETING);
  });

  test('is not reached by what only turns into a path', (t) => {
    const { fs } = setUp(t);
    for (const value of [['.env'], { toString: () => '.env' }, undefined])
      assert.throws(() => fs.realpathSync(value), { code: 'ERR_INVALID_ARG_TYPE' });
    assert.throws(
      () => fs.readFileSync({ href: 'file:', protocol: 'file:', hostname: '', pathname: '/\0' }),
      TypeError,
    );
  });

  test('is not reached by a name that is not UTF-8', (t) => {
    const { root, fs } = setUp(t);
    const link = Buffer.concat([Buffer.from(`${root}/`), Buffer.of(0xff)]);
    nodeFs.symlinkSync('.env', link);
    assert.throws(() => fs.readFileSync(link), { code: 'EACCES', message: /not UTF-8/ });
    assert.throws(() => fs.cpSync('.', '../copy', { recursive: true, dereference: true }), {
      code: 'EACCES',
    });
  });

  test('is not reached by a link that is made while a call is under way', async (t) => {
    const { root, fs } = setUp(t);
    const { readFile, writeFile, symlink } = fs.promises;
    for (let round = 0; round < 50; round += 1) {
      const file = `link${round}/secret.txt`;
      const use = () => [readFile(file, 'utf8'), writeFile(file, 'x')];
      assertUnmarked(await Promise.allSettled([...use(), symlink('config', `link${round}`), ...use()]));
      fs.unlinkSync(`link${round}`);
    }
    assertSecretsIntact(root);
  });
});

describe('a tree', () => {
  test('is listed without what is hidden, and no hidden directory is opened', async (t) => {
    const opened = [];
    const noting =
      (run) =>
      (directory, ...rest) => (opened.push(`${directory}`), run(directory, ...rest));
    const spy = { ...nodeFs, promises: { ...nodeFs.promises } };
    for (const name of ['readdir', 'readdirSync', 'opendir', 'opendirSync']) spy[name] = noting(nodeFs[name]);
    spy.promises.readdir = noting(nodeFs.promises.readdir);
    const { fs } = setUp(t, { fs: spy });
    const all = [...Object.keys(VISIBLE), 'config', 'src'];
    for (const run of formsOf(fs, 'readdir'))
      assert.deepEqual(
        (await run('.', { recursive: true })).toSorted(),
        [...all, 'current', 'current/app.json'].toSorted(),
      );
    for (const run of formsOf(fs, 'opendir')) {
      const dir = await run('.', { recursive: true });
      assert.ok(dir instanceof fs.Dir);
      const names = [];
      for (let entry; (entry = await promisify(dir.read).call(dir));)
        names.push(path.join(entry.parentPath, entry.name));
      assert.deepEqual(names.toSorted(), [...all, 'current'].toSorted());
      dir.closeSync();
      assert.throws(() => dir.readSync(), { code: 'ERR_DIR_CLOSED' });
    }
    assert.ok(opened.some((directory) => directory.endsWith('src')));
    assert.deepEqual(
      opened.filter((directory) => directory.includes('private')),
      [],
    );
  });

  test('shows what git ignores, unless told otherwise', (t) => {
    const cwd = markedProject(t, { '.gitignore': 'old.js' });
    assert.deepEqual(guardFs({ cwd }).readdirSync('src'), ['greet.js', 'old.js']);
    assert.deepEqual(guardFs({ cwd, ignoreVcs: true }).readdirSync('src'), ['greet.js']);
  });

  test('that holds something hidden is not copied, moved or removed, even in part', async (t) => {
    const { root, fs } = setUp(t);
    fs.mkdirSync('links');
    fs.symlinkSync('../config', 'links/config');
    fs.mkdirSync('mine/current', { recursive: true });
    fs.writeFileSync('mine/current/secret.txt', 'mine');
    const recursive = true;
    for (const [name, ...args] of [
      ['cp', 'config', 'backup', { recursive }],
      ['cp', 'current/', 'backup', { recursive }],
      ['cp', 'current', 'backup', { recursive, dereference: true }],
      ['cp', 'links', 'backup', { recursive, dereference: true }],
      ['cp', 'mine/current', 'config', { recursive }],
      ['cp', 'mine', '.', { recursive, dereference: true }],
      ['rename', 'config', 'backup'],
      ['rm', 'config', { recursive, force: true }],
      ['rm', 'current/', { recursive, force: true }],
      ['rmdir', 'config'],
    ])
      for (const run of formsOf(fs, name)) await assert.rejects(run(...args), REFUSED, `${name} ${args}`);
    assert.deepEqual([fs.existsSync('backup'), fs.existsSync('config/app.json')], [false, true]);
    for (const name of ['links', 'mine']) fs.rmSync(name, { recursive });
    assertSecretsIntact(root);
  });

  test("is copied through a filter that gets the caller's spelling, and may call the module", async (t) => {
    const { fs } = setUp(t);
    fs.mkdirSync('a/b', { recursive: true });
    const seen = [];
    const filter = async (from, to) => seen.push([from, to, (await fs.promises.stat(from)).isDirectory()]);
    await fs.promises.cp('a', 'c', { recursive: true, filter });
    assert.deepEqual(seen, [
      ['a', 'c', true],
      ['a/b', 'c/b', true],
    ]);
  });
});

describe('descriptors and streams', () => {
  test('work on a visible file', async (t) => {
    const { fs } = setUp(t);
    await finished(fs.createWriteStream('new.txt').end('new'));
    const stream = fs.createReadStream('new.txt', 'utf8');
    assert.deepEqual(
      [stream.path, stream instanceof fs.ReadStream, await text(stream)],
      ['new.txt', true, 'new'],
    );
    assert.equal(await text(fs.createReadStream('.env', { fd: fs.openSync('new.txt') })), 'new');
    const handle = await fs.promises.open('new.txt');
    assert.equal(await fs.promises.readFile(handle, 'utf8'), 'new');
    assert.equal(await text(fs.createReadStream(null, { fd: handle, start: 0 })), 'new');
    assert.equal(await (await fs.openAsBlob('new.txt')).text(), 'new');
    await assert.rejects(text(fs.createReadStream('nothing')), { code: 'ENOENT', path: 'nothing' });
  });

  test('fail on a hidden one, however they are made', async (t) => {
    const { root, fs } = setUp(t);
    class Derived extends fs.ReadStream {}
    for (const options of [undefined, { fs: nodeFs }, { fs }]) {
      for (const make of [
        fs.createReadStream,
        fs.ReadStream,
        fs.FileReadStream,
        (...args) => new Derived(...args),
      ])
        await assert.rejects(text(make('.env', options)), REFUSED);
      for (const make of [fs.createWriteStream, fs.FileWriteStream, (...args) => new fs.WriteStream(...args)])
        await assert.rejects(finished(make('.env', options).end('x')), REFUSED);
      assert.equal(await text(fs.createReadStream('src/greet.js', options)), GREETING);
    }
    if (fs.Utf8Stream) assert.throws(() => new fs.Utf8Stream({ dest: '.env', sync: true }), REFUSED);
    assertSecretsIntact(root);
  });

  test('do not open .git for writing, by any flag', (t) => {
    const fs = guardFs({ cwd: markedProject(t, { '.git/config': 'config' }) });
    for (const flag of ['r+', 'w', 'as', 'xw', nodeFs.constants.O_TRUNC]) {
      assert.throws(() => fs.openSync('.git/config', flag), { code: 'EACCES' });
      assert.throws(() => fs.readFileSync('.git/config', { flag }), { code: 'EACCES' });
    }
    assert.throws(() => fs.linkSync('.git/config', 'alias'), { code: 'EACCES' });
    assert.equal(fs.readFileSync('.git/config', 'utf8'), 'config');
  });
});

describe('where paths start', () => {
  test('without cwd, it follows process.chdir', (t) => {
    const start = process.cwd();
    t.after(() => process.chdir(start));
    process.chdir(markedProject(t));
    const fs = guardFs();
    process.chdir('config');
    assert.deepEqual(fs.readdirSync('.'), ['app.json']);
    assert.throws(() => fs.readFileSync('secret.txt'), REFUSED);
    fs.writeFileSync('~', 'a name like any other');
    assert.match(fs.mkdtempSync('tmp-'), /^tmp-\w{6}$/);
    assert.equal(nodeFs.readdirSync('.').length, 4);
  });

  test('with virtualRoot, / is cwd in arguments, results and errors', async (t) => {
    const { root, fs } = setUp(t, { virtualRoot: true });
    assert.equal(fs.readFileSync('/src/greet.js', 'utf8'), GREETING);
    assert.throws(() => fs.readFileSync('/.env'), { message: 'path "/.env" is excluded by .agentsignore' });
    assert.throws(() => fs.readFileSync('/nothing'), { path: '/nothing', message: /open '\/nothing'$/ });
    fs.symlinkSync('/src', '/source');
    assert.equal(nodeFs.readlinkSync(path.join(root, 'source')), path.join(root, 'src'));
    assert.deepEqual(
      [fs.readlinkSync('/source'), fs.realpathSync('source'), await fs.promises.realpath('/')],
      ['/src', '/src', '/'],
    );
    assert.equal(fs.mkdirSync('/a/b/c', { recursive: true }), '/a');
    assert.equal(fs.readdirSync('/a', { withFileTypes: true })[0].parentPath, '/a');

    nodeFs.writeFileSync(path.join(root, '../outside'), MARK);
    fs.symlinkSync('/a/b/c', '/deep');
    for (const outside of ['/../outside', '../outside', '/src/../../outside', '/deep/../../outside']) {
      assert.throws(() => fs.readFileSync(outside), { code: 'EACCES' });
      assert.throws(() => fs.realpathSync(outside), { code: 'EACCES' });
    }
    assert.throws(() => fs.symlinkSync('../outside', '/out'), { code: 'EACCES' });
  });

  test(
    'mkdtempDisposable removes its directory, unless that holds something hidden',
    { skip: !nodeFs.mkdtempDisposableSync },
    async (t) => {
      const { root, fs } = setUp(t);
      const made = await fs.promises.mkdtempDisposable('tmp-');
      nodeFs.writeFileSync(path.join(root, made.path, '.env'), MARK);
      await assert.rejects(made.remove(), REFUSED);
      const other = fs.mkdtempDisposableSync('tmp-');
      other[Symbol.dispose]();
      assert.equal(fs.existsSync(other.path), false);
    },
  );
});
