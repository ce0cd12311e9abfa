import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { openGuard } from 'agentsignore/node';
import { runCli } from '../support/cli.mjs';
import { project, writeLayout } from '../support/disk.mjs';

const rulesIn = (cwd) => fs.readFileSync(path.join(cwd, '.agentsignore'), 'utf8');

function initialised(t, layout) {
  const cwd = project(t, layout);
  const { status, stdout, stderr } = runCli(cwd, ['init']);
  assert.deepEqual([status, stderr], [0, '']);
  const guard = openGuard({ cwd });
  return { cwd, guard, stdout, hiddenOf: (...names) => names.filter(guard.ignores) };
}

test('init hides the usual secrets and what the audit finds, and says so', (t) => {
  const token = `ghp_${'q7M2'.repeat(9)}`;
  const files = {
    '.env.example': '',
    id_rsa: '',
    ID_DSA: '',
    'src/a.js': '',
    'src/[id].js': token,
    'local/settings': '',
  };
  const { guard, stdout } = initialised(t, { files, symlinks: { '.env': 'local/settings' } });
  assert.deepEqual(guard.walk(), ['.env.example', 'local/', 'src/', 'src/a.js']);
  assert.deepEqual([guard.audit(), guard.diagnostics()], [[], []]);
  for (const expected of ['id_rsa', 'src/[id].js', 'agentsignore install'])
    assert.ok(stdout.includes(expected), stdout);
  assert.ok(!stdout.includes(token));
});

test('init hides files of variables that hold secrets, and leaves templates and plain settings', (t) => {
  const secret = {
    'prod.env': 'A=b',
    '.envrc': 'export TOKEN=hunter2',
    'prod.tfvars': 'password = "hunter2"',
  };
  const plain = { 'example.env': 'A=', 'web/.envrc': 'use flake', 'dev.tfvars': 'region = "eu-west-1"' };
  const files = { ...secret, ...plain };
  const found = openGuard({ cwd: project(t, { files }) }).audit();
  assert.deepEqual(found.map((finding) => finding.path).toSorted(), Object.keys(secret).toSorted());
  assert.deepEqual(initialised(t, { files }).hiddenOf(...Object.keys(files)), Object.keys(secret));
});

test("init takes over other agents' files, so that none undoes another", (t) => {
  const files = {
    '.cursorignore': '\ufeff# Customers\r\ndata/\r\n.env\r\n',
    '.aiderignore': Buffer.from('\ufeff*.csv\n!*.open.csv\n!.env\n!data/', 'utf16le'),
    '.rooignore': 'own\n# BEGIN agentsignore v1\nold\n# END agentsignore\n',
    '.agentignore': 'meant',
    'web/.aiexclude': '/local',
    'node_modules/a/.cursorignore': '*',
  };
  const { cwd, guard, hiddenOf } = initialised(t, { files });
  const hidden = ['.env', 'data/a', 'a.csv', 'own', 'meant', 'web/local'];
  assert.deepEqual(hiddenOf(...hidden, 'a.open.csv', 'old', 'local', 'node_modules/a/b'), hidden);
  assert.deepEqual(guard.diagnostics(), []);
  assert.match(rulesIn(cwd), /# From \.cursorignore\n# Customers\ndata\/\n/);
});

test("init follows Cline's !include, inside the project only", (t) => {
  const cwd = project(t, {
    files: {
      '.clineignore': '!include .gitignore\n!include absent\n!include ../outside\n!include door\na',
      '.gitignore': 'b',
      '../outside': 'c',
    },
    symlinks: { door: '../outside' },
  });
  assert.equal(runCli(cwd, ['init']).status, 0);
  assert.deepEqual(['a', 'b', 'c'].filter(openGuard({ cwd }).ignores), ['a', 'b']);
  assert.match(rulesIn(cwd), /# Left out.*!include absent/);
});

test('init neither overwrites a file nor sets aside one above', (t) => {
  const cwd = project(t, { files: { '.agentsignore': 'a', 'sub/b': '' } });
  for (const start of [cwd, path.join(cwd, 'sub')]) {
    const { status, stderr } = runCli(start, ['init']);
    assert.equal(status, 2);
    assert.match(stderr, /\.agentsignore already applies/);
  }
  assert.deepEqual([rulesIn(cwd), fs.readdirSync(path.join(cwd, 'sub'))], ['a', ['b']]);
});

test('init writes nothing if a file to take over is not text', (t) => {
  const cwd = writeLayout(project(t), { files: { '.cursorignore': 'a\nb\0' } });
  assert.match(runCli(cwd, ['init']).stderr, /\.cursorignore.*line 2/);
  assert.deepEqual(fs.readdirSync(cwd), ['.cursorignore']);
});

test('init takes --file-name and --json', (t) => {
  const cwd = project(t, { files: { '.env': '', '.aiderignore': 'a' } });
  const { file, imported, hidden, findings } = JSON.parse(
    runCli(cwd, ['init', '--json', '--file-name', '.botignore']).stdout,
  );
  assert.deepEqual([file, imported, hidden, findings], ['.botignore', ['.aiderignore'], ['.env'], []]);
  assert.equal(runCli(cwd, ['--file-name', '.botignore', 'check', 'a']).status, 1);
});
