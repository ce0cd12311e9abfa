// Large and hostile input gets the right answer or a refusal, and the next call works. Nothing here is timed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { afterEach, test } from 'node:test';
import { compile, createGuard } from 'agentsignore';
import { project } from '../support/disk.mjs';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const guardOn = (rules, layout) => createGuard({ ...layout, files: { '.agentsignore': rules } });
const UNREADABLE = { code: 'rules-unreadable' };

afterEach(() => assert.deepEqual(compile('a*b?').filter(['a-b-', 'c']), ['c']));

test('runs of stars get the right answer', () => {
  for (const syntax of ['agentsignore', 'gitignore']) {
    const ignores = (rules, path) => compile(rules, { syntax }).ignores(path);
    assert.equal(ignores(`${'*'.repeat(100_000)}x`, 'ax'), true);
    assert.equal(ignores(`${'*'.repeat(100_000)}x`, 'xa'), false);
    assert.equal(ignores(`${'*a'.repeat(100)}b`, `${'a'.repeat(200)}b`), true);
    assert.equal(ignores(`${'*a'.repeat(100)}b`, `${'ac'.repeat(98)}ab`), false);
    assert.equal(ignores(`${'**/'.repeat(30_000)}x`, 'a/b/x'), true);
    assert.equal(ignores(`${'**/a/'.repeat(500)}x`, `${'a/'.repeat(499)}x`), false);
    assert.equal(ignores(`${'**/a/'.repeat(500)}x`, `${'a/'.repeat(600)}x`), true);
  }
});

test('a line of 100,000 characters gets the right answer, and spoils no other line', () => {
  const long = 'a'.repeat(100_000);
  const lines = [
    long,
    `${long}*`,
    '?'.repeat(100_000),
    '*a'.repeat(50_000),
    '[b]'.repeat(33_000),
    '['.repeat(100_000),
    '\\'.repeat(100_000),
    'a/'.repeat(50_000),
    ' #'.repeat(50_000),
    '{'.repeat(100_000),
  ];
  for (const line of lines) {
    const matcher = compile(`${line}\n*.key`);
    assert.deepEqual(matcher.filter(['a.key', 'aaa', 'b/é']), ['aaa', 'b/é'], line.slice(0, 9));
    assert.ok(matcher.diagnostics().every((diagnostic) => diagnostic.line === 1));
  }
  assert.deepEqual(compile(long).filter([long, `${long}a`]), [`${long}a`]);
  assert.deepEqual(compile(`[${long}z]x`).filter(['zx', 'bx']), ['bx']);
});

test('braces that stand for too much are refused, naming the line', () => {
  for (const line of ['{a,b}'.repeat(64), `${'{a,'.repeat(25_000)}${'}'.repeat(25_000)}`])
    assert.throws(() => compile(`x\n${line}`), { ...UNREADABLE, line: 2, message: /line 2 has braces/ });
  assert.equal(compile(`${'{a,'.repeat(200)}z${'}'.repeat(200)}`).ignores('z'), true);
});

test('a file is taken up to 8 MiB and 100,000 rules', () => {
  const rules = times(100_000, (at) => `n${at}x*[ab].c?`).join('\n');
  assert.deepEqual(compile(rules).filter(['n99999x-a.cc', 'n99999x-c.cc']), ['n99999x-c.cc']);
  assert.throws(() => compile(`${rules}\nmore`), { ...UNREADABLE, message: /100,000 rules/ });
  const full = 'x\n'.padEnd(8 << 20, '#');
  assert.equal(compile(full).ignores('x'), true);
  assert.throws(() => compile(`${full}#`), { ...UNREADABLE, message: /8 MiB/ });
});

test('a path may be 15,000 directories deep, and no longer than 32,768 characters', () => {
  const guard = guardOn('**/a/**/b', { symlinks: { link: '.' } });
  const deep = 'a/'.repeat(15_000);
  assert.equal(guard.check('read_file', `${deep}c`).allowed, true);
  assert.equal(guard.check('read_file', `link/${deep}b`).code, 'ignored');
  assert.deepEqual(guard.filter([`${deep}b`, `${deep}c`]), [`${deep}c`]);
  assert.equal(guard.check('read_file', 'é'.repeat(32_768)).allowed, true);
  assert.equal(guard.check('read_file', 'é'.repeat(32_769)).code, 'invalid-path');
});

test('a layout 15,000 directories deep can be judged for deleting', () => {
  const guard = createGuard({ files: { '.agentsignore': 'b', [`${'a/'.repeat(15_000)}b`]: '' } });
  assert.equal(guard.checkDelete('a').code, 'holds-hidden');
});

test('a matcher or guard that is disposed of, or crowded out, still answers', () => {
  const [matcher, guard] = [compile('a'), guardOn('a')];
  const answers = () => [matcher, guard].flatMap((it) => [it.ignores('a'), it.ignores('b')]);
  for (const it of [matcher, guard]) it[Symbol.dispose]();
  assert.deepEqual(answers(), [true, false, true, false]);
  times(10_000, (at) => compile(`b${at}`));
  assert.deepEqual(answers(), [true, false, true, false]);
});

/** Puts the wasm instance's exports in `wasm`. */
const WATCH_MEMORY = `
    const { Instance } = WebAssembly;
    let wasm;
    WebAssembly.Instance = function (...args) {
      const instance = new Instance(...args);
      wasm = instance.exports;
      return instance;
    };`;

/** `program` prints a measure of its memory halfway and at the end. */
function assertMemoryIsFlat(program, directory, most) {
  const options = { cwd: new URL('..', import.meta.url) };
  const [first, second] = JSON.parse(execFileSync(process.execPath, ['-e', program, directory], options));
  assert.ok(second < first * 1.25 && second < most, `${first} bytes, then ${second}`);
}

test('wasm memory stays flat over many checks, reloads and new matchers', (t) => {
  const program = `${WATCH_MEMORY}
    const fs = require('node:fs');
    const { compile } = require('agentsignore');
    const cwd = process.argv[1];
    const guard = require('agentsignore/node').openGuard({ cwd });
    const rules = Array.from({ length: 300 }, (_, at) => 'rule' + at + '*x?\\n').join('');
    let count = 0;
    function work() {
      for (const end = count + 1500; count < end; count += 1) {
        fs.writeFileSync(cwd + '/.agentsignore', rules + 'file' + count);
        if (!guard.ignores('file' + count) || !compile(rules + count).ignores('rule1-x-')) throw new Error();
        for (let at = 0; at < 10; at += 1) guard.check('read_file', count + '/' + at);
      }
      return wasm.memory.buffer.byteLength;
    }
    console.log(JSON.stringify([work(), work()]));`;
  assertMemoryIsFlat(program, project(t), 100 << 20);
});

test('rules that a guard no longer meets are dropped', (t) => {
  const program = `${WATCH_MEMORY}
    const fs = require('node:fs');
    const cwd = process.argv[1];
    const guard = require('agentsignore/node').openGuard({ cwd });
    fs.mkdirSync(cwd + '/0');
    fs.writeFileSync(cwd + '/0/.gitignore', Array.from({ length: 50000 }, (_, at) => 'a' + at + '/b/c/*.d').join('\\n'));
    const sizes = [];
    for (let round = 0; round < 12; round += 1) {
      if (guard.filter([round + '/a1/b/c/x.d']).length > 0) throw new Error();
      fs.renameSync(cwd + '/' + round, cwd + '/' + (round + 1));
      sizes.push(wasm.bytesInUse());
    }
    console.log(JSON.stringify([Math.max(...sizes.slice(0, 6)), Math.max(...sizes.slice(6))]));`;
  assertMemoryIsFlat(program, project(t), 200 << 20);
});
