// Random calls on `guardFs` in a project with secrets, and on `node:fs` in a twin that never had them.
import assert from 'node:assert/strict';
import nodeFs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { guardFs } from 'agentsignore/node';
import { temporaryDirectory, writeLayout } from '../support/disk.mjs';
import { MARK, assertUnmarked } from '../support/marked.mjs';
import { rounds, seeded } from '../support/seeded.mjs';

const HIDDEN = {
  files: {
    '.agentsignore': `# ${MARK}\n.env\n*.key\nprivate\n/config/secret.txt\n`,
    '.env': MARK,
    'config/secret.txt': MARK,
    [`b/${MARK}.key`]: MARK,
    [`private/${MARK}`]: MARK,
    'private/f': MARK,
  },
  symlinks: { leak: '.env' },
};
const VISIBLE = {
  files: { f: 'one', 'a/f': 'two', 'a/b/é g': 'three', 'b/f': 'four', 'config/f': 'five' },
  symlinks: { link: 'config', 'a/link': '../f', dangling: 'gone', loop: 'loop' },
};
const NAMES = [
  'a',
  'a',
  'a',
  'b',
  'b',
  'f',
  'f',
  'f',
  'é g',
  'new',
  'new',
  'config',
  'link',
  'dangling',
  'loop',
];
const SECRET_NAMES = ['.env', 'x.key', 'private', 'secret.txt', 'leak', '.agentsignore'];
const SECRET_NAME = /\.env|\.key|private|secret\.txt|leak|\.agentsignore/;

/** Stands for a path until it is known which twin it is for. */
class Path {
  constructor(random) {
    const names = random.some(1, random.pick([1, 2, 2, 3]), () =>
      random.pick(random.chance(0.12) ? SECRET_NAMES : NAMES),
    );
    this.text =
      random.pick(['', '', '', '', '', './', 'a/../', 'a//']) +
      names.join('/') +
      (random.chance(0.05) ? '/' : '');
    if (random.chance(0.03)) this.text = '.';
    this.kind = random.pick(['relative', 'relative', 'relative', 'absolute', 'buffer', 'url']);
  }

  in(root, takesBuffer) {
    const absolute = `${root}/${this.text}`;
    const bytes = takesBuffer ? Buffer.from(this.text) : this.text;
    return { relative: this.text, absolute, buffer: bytes, url: pathToFileURL(absolute) }[this.kind];
  }
}

function randomCall(random) {
  const { pick, chance } = random;
  const file = () => new Path(random);
  const encoding = () => pick([undefined, 'utf8', 'buffer', 'hex']);
  const calls = {
    access: () => [file()],
    appendFile: () => [file(), 'more'],
    chmod: () => [file(), pick([0o755, 0o700])],
    copyFile: () => [file(), file(), pick([0, 1])],
    cp: () => [file(), file(), { recursive: chance(0.8), force: chance(0.8), verbatimSymlinks: chance(0.5) }],
    link: () => [file(), file()],
    lstat: () => [file()],
    lutimes: () => [file(), 1, 2],
    mkdir: () => [file(), { recursive: chance(0.6) }],
    open: () => [file(), pick(['r', 'r+', 'wx', 'a+'])],
    opendir: () => [file(), { recursive: chance(0.5) }],
    readFile: () => [file(), pick([undefined, 'utf8'])],
    readdir: () => [
      file(),
      chance(0.5) ? { recursive: true } : { withFileTypes: chance(0.5), encoding: encoding() },
    ],
    readlink: () => [file()],
    realpath: () => [file()],
    rename: () => [file(), file()],
    rm: () => [file(), { recursive: chance(0.6), force: chance(0.5) }],
    rmdir: () => [file()],
    stat: () => [file()],
    symlink: () => [pick(['a', 'f', 'config', 'gone', '../f', '.env', 'private/f']), file()],
    truncate: () => [file(), 2],
    unlink: () => [file()],
    utimes: () => [file(), 1, 2],
    writeFile: () => [file(), 'text', { flag: pick(['w', 'wx']) }],
  };
  const name = pick(Object.keys(calls));
  // After Node 20, its own `cpSync` ends the process when it meets a link that loops.
  const hasSync = name !== 'cp' || process.version.startsWith('v20.');
  return { name, args: calls[name](), form: pick([hasSync ? 'sync' : 'promise', 'callback', 'promise']) };
}

const entryOf = (entry) => `${entry.parentPath} ${typeof entry.name} ${entry.name} ${entry.isDirectory()}`;

async function plain(name, result, fs) {
  if (name === 'open') {
    try {
      return fs.fstatSync(result.fd ?? result).isFile() && fs.readFileSync(result.fd ?? result, 'utf8');
    } finally {
      await (result.close?.() ?? fs.closeSync(result));
    }
  }
  if (name === 'opendir') {
    const entries = [];
    for await (const entry of result) entries.push(entryOf(entry));
    return [`${result.path}`, entries.toSorted()];
  }
  if (name === 'readdir')
    return result.map((entry) => (entry.name ? entryOf(entry) : `${typeof entry} ${entry}`)).toSorted();
  if (name.endsWith('stat')) return [result.mode, result.isFile() && result.size];
  return `${result ?? ''}`;
}

/** The result or the error, with the twin's own place left out. */
async function outcomeOf(fs, root, { name, args, form }) {
  // Node's own code for trees and for a link's real path fails on buffers.
  const takesBuffer = !['cp', 'rm'].includes(name) && !(args[1]?.recursive && name.endsWith('dir'));
  const given = args.map((arg) => (arg instanceof Path ? arg.in(root, takesBuffer) : arg));
  const run = {
    sync: () => fs[`${name}Sync`](...given),
    promise: () => fs.promises[name](...given),
    callback: () =>
      new Promise((resolve, reject) =>
        fs[name](...given, (error, value) => (error ? reject(error) : resolve(value))),
      ),
  }[form];
  let outcome;
  try {
    outcome = { result: await plain(name, await run(), fs) };
  } catch (error) {
    const { code, errno, syscall, path: at, dest, message } = error;
    outcome = {
      code,
      errno,
      syscall,
      path: `${at}`.startsWith('file:') ? fileURLToPath(at) : at,
      dest,
      isRefusal: error.cause?.name === 'AgentsIgnoreError',
    };
    // Those of `cp` and `rm` name paths in prose.
    if (!['cp', 'rm'].includes(name) || outcome.isRefusal) outcome.message = message;
  }
  return JSON.parse(JSON.stringify(outcome).replaceAll(/\/(guarded|twin)\//g, '/'));
}

/** Whether a call names a secret or takes a tree that holds one, or one reading of `..` leads into a loop. */
function mayBeRefused(root, { name, args }, { message }) {
  const texts = args.map((arg) => arg?.text ?? arg).filter((arg) => typeof arg === 'string');
  if (texts.some((text) => SECRET_NAME.test(text))) return true;
  if (/loop of links/.test(message) && texts.some((text) => text.includes('..'))) return true;
  if (!['cp', 'rename', 'rm', 'rmdir', 'unlink'].includes(name)) return false;
  const holdsSecret = (directory) =>
    nodeFs
      .readdirSync(directory, { withFileTypes: true })
      .some(
        (entry) =>
          SECRET_NAME.test(entry.name) || (entry.isDirectory() && holdsSecret(`${directory}/${entry.name}`)),
      );
  const isTree = (file) => nodeFs.existsSync(`${file}/.`);
  return texts.map((text) => path.join(root, text)).some((file) => isTree(file) && holdsSecret(file));
}

function contentsOf(fs, directory) {
  return fs.readdirSync(directory, { withFileTypes: true }).map((entry) => {
    const file = `${directory}/${entry.name}`;
    if (entry.isDirectory()) return [entry.name, contentsOf(fs, file)];
    return [entry.name, entry.isFile() ? fs.readFileSync(file, 'utf8') : 'link'];
  });
}

test('on visible paths guardFs gives what node:fs gives, and no mark ever comes back', async (t) => {
  const start = process.cwd();
  t.after(() => process.chdir(start));
  const counts = { refused: 0, failed: 0, done: 0 };
  for (let round = 0; round < rounds(40); round += 1) {
    const random = seeded(round * 7717 + 1);
    const top = temporaryDirectory(t);
    const [guarded, twin] = ['guarded', 'twin'].map((name) =>
      writeLayout(path.join(top, name, 'in/project'), VISIBLE),
    );
    writeLayout(guarded, HIDDEN);
    const fs = guardFs({ cwd: guarded });
    process.chdir(twin);
    for (let step = 0; step < 60; step += 1) {
      const call = randomCall(random);
      const label = `round ${round}, step ${step}: ${JSON.stringify(call)}`;
      const ours = await outcomeOf(fs, guarded, call);
      assertUnmarked(ours);
      if (ours.isRefusal)
        assert.ok(ours.code === 'EACCES' && mayBeRefused(guarded, call, ours), `${label} ${ours.message}`);
      else {
        const theirs = await outcomeOf(nodeFs, twin, call);
        // Below a file, a hidden name is absent where another is an error of another kind.
        if (ours.code === 'ENOENT' && theirs.code && mayBeRefused(guarded, call, ours)) continue;
        // It looks at both ends at once, and reports whichever fails first.
        if (
          call.name === 'cp' &&
          ours.syscall === 'lstat' &&
          theirs.syscall === 'lstat' &&
          call.form !== 'sync'
        )
          continue;
        assert.deepEqual({ label, ...ours }, { label, ...theirs });
      }
      counts[ours.isRefusal ? 'refused' : ours.code ? 'failed' : 'done'] += 1;
    }
    assert.deepEqual(contentsOf(fs, guarded), contentsOf(nodeFs, twin));
    const marks = JSON.stringify(contentsOf(nodeFs, guarded)).split(MARK).length;
    assert.equal(marks, JSON.stringify(HIDDEN).split(MARK).length, 'each secret is still there, once');
  }
  for (const [outcome, count] of Object.entries(counts)) assert.ok(count > 200, `${count} calls ${outcome}`);
});

test('no sequence of calls reaches a secret or leaves a virtual root, through links and `..`', async (t) => {
  let done = 0;
  for (let round = 0; round < rounds(25); round += 1) {
    const random = seeded(round * 6007 + 3);
    const around = writeLayout(path.join(temporaryDirectory(t), 'a/a/a'), {
      files: { f: MARK, 'b/f': MARK },
    });
    const root = writeLayout(writeLayout(path.join(around, 'project'), VISIBLE), HIDDEN);
    writeLayout(root, { symlinks: { new: 'a/b', 'a/b/link': '../../config' } });
    const outside = () => contentsOf(nodeFs, around).filter(([name]) => name !== 'project');
    const before = outside();
    const fs = guardFs({ cwd: root, virtualRoot: true });
    for (let step = 0; step < 80; step += 1) {
      const call = randomCall(random);
      for (const arg of call.args.filter((one) => one instanceof Path)) {
        const [start, end] = [
          ['', '', '/', 'link/../', 'new/../../'],
          ['', '', '', '/', '/.', '/..'],
        ].map(random.pick);
        Object.assign(arg, { kind: 'relative', text: start + arg.text + end });
      }
      if (call.name === 'cp')
        Object.assign(call.args[2], { dereference: random.chance(0.5), verbatimSymlinks: false });
      const outcome = await outcomeOf(fs, root, call);
      assert.doesNotMatch(JSON.stringify(outcome), new RegExp(`${MARK}|${around}`), JSON.stringify(call));
      done += outcome.code ? 0 : 1;
    }
    assertUnmarked(contentsOf(fs, '.'));
    assert.deepEqual(outside(), before);
    const marks = JSON.stringify(contentsOf(nodeFs, root)).split(MARK).length;
    assert.equal(marks, JSON.stringify(HIDDEN).split(MARK).length, 'each secret is still there, once');
  }
  assert.ok(done > 100, `${done} calls done`);
});
