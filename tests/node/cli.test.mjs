import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { openGuard } from 'agentsignore/node';
import { cli, runCli, version } from '../support/cli.mjs';
import { project } from '../support/disk.mjs';

function run(cwd, args, input) {
  const { status, stdout, stderr } = runCli(cwd, args, input);
  return [status, stdout + stderr];
}

const LAYOUT = {
  files: {
    '.agentsignore': '*.crt\nvault/\n',
    '.gitignore': '*.log',
    'a.crt': '',
    'b.log': '',
    'src/c': '',
    'vault/d': '',
  },
  symlinks: { door: 'vault' },
};

test('ls prints the files that an agent sees', (t) => {
  const cwd = project(t, LAYOUT);
  assert.deepEqual(run(cwd, ['ls']), [0, '.gitignore\nsrc/c\n']);
  assert.deepEqual(run(cwd, ['ls', 'src', '-z']), [0, 'src/c\0']);
  assert.deepEqual(JSON.parse(run(cwd, ['ls', '--json'])[1]), ['.gitignore', 'src/c']);
});

test('ls --hidden prints what is kept back, with the rule', (t) => {
  assert.deepEqual(run(project(t, LAYOUT), ['ls', '--hidden'])[1].split('\n').slice(1), [
    'a.crt\t.agentsignore:1: *.crt',
    'door\t.agentsignore:2: vault/ (door -> vault)',
    'vault/\t.agentsignore:2: vault/',
    '',
  ]);
});

test('check exits 1 if any path is refused', (t) => {
  const cwd = project(t, LAYOUT);
  const report = 'allowed\tsrc/c\nrefused\ta.crt\t.agentsignore:1: *.crt\n';
  assert.deepEqual(run(cwd, ['check', 'src/c']), [0, 'allowed\tsrc/c\n']);
  assert.deepEqual(run(cwd, ['check', 'src/c', 'a.crt']), [1, report]);
  assert.deepEqual(run(cwd, ['check', '--stdin'], '\ufeffsrc/c\r\na.crt\r\n'), [1, report]);
  assert.deepEqual(run(cwd, ['check', '--stdin', '-z'], 'src/c\0a.crt\0'), [
    1,
    report.replaceAll('\n', '\0'),
  ]);
});

test('lint prints each diagnostic with its fix, and exits 1', (t) => {
  assert.deepEqual(run(project(t, LAYOUT), ['lint']), [0, '']);
  const [status, output] = run(project(t, { files: { '.agentsignore': 'a\n./b\n' } }), ['lint']);
  assert.equal(status, 1);
  assert.match(output, /^\.agentsignore:2: .+\n {2}fix: \/b\n$/);
});

test('permissions groups the rules by source line', (t) => {
  assert.match(
    run(project(t, LAYOUT), ['permissions'])[1],
    /\n\.agentsignore:1\n {2}list_directory:path=\*\.crt\n/,
  );
});

test('a name cannot steer the terminal or pass for two', (t) => {
  const cwd = project(t, { files: { '.agentsignore': '#', 'a\u001b[2J\nb': '' } });
  assert.deepEqual(run(cwd, ['ls']), [0, '"a\\u001b[2J\\nb"\n']);
});

test('--help and --version need no project', () => {
  assert.match(run('/absent', ['--help'])[1], /^Usage: agentsignore/);
  assert.deepEqual(run('/absent', ['--version']), [0, `${version}\n`]);
});

test('an error is one line, and exits 2', (t) => {
  const cwd = project(t, LAYOUT);
  const damaged = project(t, { files: { '.agentsignore': 'a\0' } });
  const mistakes = [
    [],
    ['list'],
    ['ls', '--nope'],
    ['ls', 'vault'],
    ['ls', 'absent'],
    ['check'],
    ['lint', 'a'],
    ['export'],
    ['export', 'yaml'],
    ['help', 'list'],
  ];
  const outcomes = [
    ...mistakes.map((args) => run(cwd, args)),
    run(damaged, ['ls']),
    run(`${cwd}/absent`, ['ls']),
  ];
  for (const [status, output] of outcomes) {
    assert.equal(status, 2, output);
    assert.match(output, /^agentsignore: .+\n$/);
  }
});

test('a closed pipe is no error', async (t) => {
  const child = spawn(process.execPath, [cli, 'check', '--stdin'], { cwd: project(t, LAYOUT) });
  child.stdout.destroy();
  child.stdin.end('a\n'.repeat(20_000));
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  assert.deepEqual([status, errors], [0, '']);
});

test('check --stdin takes names as git and ls quote them', (t) => {
  const [status, output] = run(
    project(t, LAYOUT),
    ['check', '--stdin'],
    '"\\303\\251.crt"\n"a\\n\\u001b.crt"\n',
  );
  assert.equal(status, 1);
  assert.match(output, /^refused\té\.crt\t.*\nrefused\t"a\\n\\u001b\.crt"\t/);
});

test('each command says when there is no ignore file, and keeps that out of its output', (t) => {
  const cwd = project(t, { files: { '.agentignore': '' } });
  const commands = [['ls'], ['check', 'a'], ['lint'], ['permissions'], ['audit'], ['export', 'sandbox']];
  for (const command of commands) {
    const { stdout, stderr } = runCli(cwd, [...command, '--json']);
    assert.match(stderr, /^agentsignore: there is no \.agentsignore in or above .*agentsignore init.*\n$/);
    assert.equal(typeof JSON.parse(stdout), 'object');
  }
});

test('--file-name and --inherit choose the files, before or after the command', (t) => {
  const files = { '.agentsignore': 'a', 'sub/.agentsignore': 'b', 'sub/.botignore': 'c' };
  const cwd = `${project(t, { files })}/sub`;
  const refused = (...args) => runCli(cwd, args).stdout.match(/(?<=^refused\t)./gm);
  assert.deepEqual(refused('check', 'a', 'b', 'c'), ['b']);
  assert.deepEqual(refused('--inherit', 'check', 'a', 'b', 'c'), ['a', 'b']);
  assert.deepEqual(refused('--file-name', '.botignore', 'check', 'a', 'b', 'c'), ['c']);
  assert.deepEqual(refused('check', 'a', 'b', 'c', '--file-name=.botignore', '--file-name=.agentsignore'), [
    'b',
    'c',
  ]);
});

test('export gitignore prints what the guard gives', (t) => {
  const cwd = project(t, LAYOUT);
  assert.deepEqual(run(`${cwd}/src`, ['export', 'gitignore']), [0, openGuard({ cwd }).toGitignore()]);
});

test('the help names every command', () => {
  const names = fs
    .readdirSync(new URL('../../pkg/src/cli/commands', import.meta.url))
    .map((file) => file.slice(0, -3));
  const [, help] = run('.', ['--help']);
  for (const name of names.filter((other) => other !== 'help'))
    assert.ok(help.includes(`\n  ${name.replace('-', ' --')} `), name);
});

test('the build stores a code cache, and an engine that rejects it gives the same answers', (t) => {
  assert.ok(fs.readdirSync(path.dirname(cli)).some((name) => name.startsWith('shared.js.v8-')));
  const cwd = project(t, LAYOUT);
  for (const args of [['ls'], ['check', 'door/d'], ['check', '--command', 'cat a.crt']]) {
    // V8 takes no compiled form under other flags than made it.
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--no-opt', cli, ...args], {
      cwd,
      encoding: 'utf8',
    });
    assert.deepEqual([status, stdout + stderr], run(cwd, args));
  }
});
