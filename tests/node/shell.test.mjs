// The shell's interface: kinds of guard, options, bad input, limits, and its two commands.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { connectGuard, createGuard } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { guardShell } from 'agentsignore/shell';
import { root } from '../../scripts/lib/shell.mjs';
import { project, writeLayout } from '../support/disk.mjs';
import { needsPosix } from '../support/needs.mjs';

const HIDDEN = '[hidden by .agentsignore]';
const files = {
  '.agentsignore': '.env\n*.key\n/config/prod.json\n',
  '.env': 'TOKEN=opensesame\nAPP=storefront\n',
  'config/prod.json': '{ "pin": 1 }\n',
  'README.md': 'The storefront\n',
};
const onDisk = (t, more = {}, options = {}) => {
  const cwd = project(t, { files: { ...files, ...more } });
  return [guardShell(openGuard({ cwd, ...options })), cwd];
};
/** The real disk, with every answer a promise. */
function slowHost(changes = {}) {
  const host = nodeHost();
  const slow = ['stat', 'list', 'read'].map((name) => [name, async (file) => host[name](file)]);
  return { ...host, ...Object.fromEntries(slow), ...changes };
}

const GUARDS = {
  'a disk': (t) => openGuard({ cwd: project(t, { files }) }),
  'a layout': () => createGuard({ files, cwd: '/app' }),
  'a Windows layout': () => createGuard({ files, cwd: 'C:\\app' }),
  'a virtual root': (t) => openGuard({ cwd: project(t, { files }), virtualRoot: true }),
  'an asynchronous host': (t) => connectGuard(slowHost(), { cwd: project(t, { files }) }),
};

for (const [kind, open] of Object.entries(GUARDS)) {
  test(`it checks and redacts on ${kind}`, async (t) => {
    const { check, redact } = guardShell(await open(t));
    assert.equal(check('ls') instanceof Promise, kind.includes('asynchronous'));
    assert.deepEqual(await check('cat *.md > copy'), { allowed: true });
    assert.deepEqual(await check('cd config && cat p*'), {
      allowed: false,
      code: 'ignored',
      path: 'p*',
      message:
        'The command was not run: "p*" leads to a path that is hidden by .agentsignore. Leave it out, or ask the user for what you need from it. Programs that use it can still be run.',
    });
    assert.equal((await check('cp -r config x')).code, 'holds-hidden');
    assert.equal((await check('cat prod.json', { cwd: 'config' })).allowed, false);
    assert.equal(await redact('opensesame storefront'), `${HIDDEN} storefront`);
    assert.equal(await redact('prod.json:{ "pin\n', { cwd: 'config' }), `prod.json:${HIDDEN}\n`);
  });
}

test("the guard's roots and its protection of .git apply", (t) => {
  const [shell, cwd] = onDisk(t, { '.git/HEAD': '' }, { virtualRoot: true });
  assert.equal(shell.check(`cat '${cwd}/README.md' > /dev/null`).allowed, true);
  assert.equal(shell.check('cat /elsewhere/notes').code, 'outside-roots');
  assert.equal(shell.check('echo > .git/hooks/pre-commit').code, 'protected');
});

test('a wrong type is a TypeError', (t) => {
  const [shell] = onDisk(t);
  assert.throws(() => guardShell({}), TypeError);
  assert.throws(() => shell.check(['ls']), /command must be a string/);
  assert.throws(() => shell.redact(Buffer.from('a')), /output must be a string/);
  assert.throws(() => shell.check('ls', { directory: '.' }), /unknown option/);
});

test('without the rules, every command is refused and all output is withheld', (t) => {
  const [shell, cwd] = onDisk(t);
  fs.writeFileSync(path.join(cwd, '.agentsignore'), '#'.repeat(9 << 20));
  assert.equal(shell.check('ls').code, 'rules-unreadable');
  assert.match(
    shell.redact('anything'),
    /^\[hidden by .agentsignore\] All of the output is withheld: .*\.agentsignore/,
  );
});

test('a hidden file that fails to be read withholds all output', async (t) => {
  const failure = Object.assign(new Error('the path'), { code: 'EIO' });
  const read = async (file) => (file.endsWith('.env') ? Promise.reject(failure) : fs.readFileSync(file));
  const shell = guardShell(await connectGuard(slowHost({ read }), { cwd: project(t, { files }) }));
  assert.match(await shell.redact('opensesame'), /withheld: the disk could not be read \(EIO\)\. Tell/);
});

test('it goes on working after its stack has overflowed', (t) => {
  const [shell] = onDisk(t);
  const verdict = shell.check(`[[ ${'! '.repeat(200_000)} a ]]`);
  assert.equal(verdict.allowed, false);
  assert.deepEqual([shell.check('cat README.md').allowed, shell.check('cat .env').code], [true, 'ignored']);
});

test('a long here-document is no reason to refuse', (t) => {
  const [shell] = onDisk(t);
  const line = "if (a[i]) { b(`${c({ d: [$('e')] })}`); } // it's\n";
  assert.deepEqual(shell.check(`cat > a.js <<'E'\n${line.repeat(10_000)}E`), { allowed: true });
  assert.deepEqual(shell.check(`node -e "${'f(function () { g([1, {'.repeat(40)}"`), { allowed: true });
});

test('redact sees hidden files as they are at the call, however they were saved', (t) => {
  const [shell, cwd] = onDisk(t);
  for (const [at, encoding] of ['utf8', 'utf16le'].entries()) {
    assert.equal(shell.redact(`swordfish${at}`), `swordfish${at}`);
    writeLayout(cwd, { files: { 'a.key': Buffer.from(`\ufeffswordfish${at}\r\n`, encoding) } });
    assert.equal(shell.redact(`swordfish${at}`), HIDDEN);
    assert.doesNotMatch(
      shell.redact(fs.readFileSync(path.join(cwd, 'a.key'), 'utf8')).replaceAll('\0', ''),
      /fish/,
    );
  }
});

test('a hidden pipe, binary or huge file stalls nothing', needsPosix(), (t) => {
  const [shell, cwd] = onDisk(t, { 'binary.key': '\0\nplain words\n', 'huge.key': '' });
  execFileSync('mkfifo', ['pipe.key'], { cwd });
  fs.truncateSync(path.join(cwd, 'huge.key'), 2 ** 33);
  const output = 'opensesame plain words\npipe.key:1:a\nhuge.key:1:a\npipe.key\nb';
  assert.equal(
    shell.redact(output),
    `${HIDDEN} plain words\npipe.key:${HIDDEN}\nhuge.key:${HIDDEN}\npipe.key\nb`,
  );
});

test('large output comes back whole, in lines or as one', (t) => {
  const [shell] = onDisk(t);
  for (const end of ['\n', ' ']) {
    const output = `\ufeff😀 opensesame é${end}`.repeat(150_000);
    assert.ok(shell.redact(output) === output.replaceAll('opensesame', HIDDEN));
  }
});

const cli = (cwd, ...args) => [path.join(root, 'pkg/dist/cjs/cli.js'), '-C', cwd, ...args];

test('check --command gives the verdict as its exit status', (t) => {
  const cwd = project(t, { files });
  const run = (...args) => spawnSync(process.execPath, cli(cwd, 'check', ...args), { encoding: 'utf8' });
  const [allowed, refused] = [run('--command', 'ls -a'), run('--command', 'cat .env', '--json')];
  assert.deepEqual([allowed.status, allowed.stdout], [0, 'allowed\n']);
  assert.deepEqual([refused.status, JSON.parse(refused.stdout).path], [1, '.env']);
});

test('redact gives each line before the next is written, and learns of new secrets', async (t) => {
  const cwd = project(t, { files });
  const child = spawn(process.execPath, cli(cwd, 'redact'));
  t.after(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const exchange = async (text) => (child.stdin.write(text), (await lines.next()).value);
  assert.equal(await exchange('one opensesame\ntwo open'), `one ${HIDDEN}`);
  assert.equal(await exchange('sesame\n'), `two ${HIDDEN}`);
  writeLayout(cwd, { files: { 'new.key': 'swordfish' } });
  // On a loaded machine the next look at the disk may be some lines away.
  while ((await exchange('swordfish\n')) !== HIDDEN);
  child.stdin.end();
  assert.deepEqual(await once(child, 'exit'), [0, null]);
});

test('redact keeps bytes that are not text, and fails if the rules cannot be read', (t) => {
  const cwd = project(t, { files });
  const input = Buffer.from([0xff, 0, 13, 10, 0xc3]);
  assert.deepEqual(spawnSync(process.execPath, cli(cwd, 'redact'), { input }).stdout, input);
  fs.writeFileSync(path.join(cwd, '.agentsignore'), '#'.repeat(9 << 20));
  const { status, stdout } = spawnSync(process.execPath, cli(cwd, 'redact'), { input: 'opensesame\n' });
  assert.deepEqual([status, stdout.includes('opensesame')], [2, false]);
});
