import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { connectGuard, createGuard } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { runCli } from '../support/cli.mjs';
import { project, writeLayout } from '../support/disk.mjs';
import { git } from '../support/git.mjs';
import { findProgram, needs } from '../support/needs.mjs';

// Put together here, so that this file holds nothing that looks like a secret.
const BODY = 'q7M2'.repeat(16);
const TOKEN = `ghp_${BODY.slice(0, 36)}`;
const pem = (kind) => `-----BEGIN ${kind}-----\n${BODY}\n-----END ${kind}-----\n`;

const summary = (findings) => findings.map(({ code, path: name }) => `${code} ${name}`).toSorted();
const audit = (files, options) => createGuard({ files, ignoreCase: false, ...options }).audit();

const LEAKY = {
  files: {
    '.agentsignore': 'door\nvault/\n*.crt\n',
    '.gitignore': '.env\n',
    '.env': 'A=1',
    'src/a [1].js': `\n\nconst token = '${TOKEN}';`,
    'deploy/key': pem('OPENSSH PRIVATE KEY'),
    'data/customers.csv': '',
    'Vault/a': '',
    'Vault/b': '',
    'sub/.agentignore': 'x',
  },
  symlinks: { door: 'data/customers.csv' },
};
const FOUND = [
  'case-mismatch Vault/',
  'link-target data/customers.csv',
  'misnamed sub/.agentignore',
  'secret-contents deploy/key',
  'secret-contents src/a [1].js',
  'secret-name .env',
];

test('a layout, a disk and a slow host give the same findings, none of which holds a secret', async (t) => {
  const cwd = project(t, LEAKY);
  const host = nodeHost();
  const later = (name) => async (file) => host[name](file);
  const slow = { ...host, stat: later('stat'), list: later('list'), read: later('read') };
  const findings = openGuard({ cwd, ignoreCase: false }).audit();
  assert.deepEqual(summary(findings), FOUND);
  assert.deepEqual(createGuard({ ...LEAKY, ignoreCase: false }).audit(), findings);
  assert.deepEqual(await (await connectGuard(slow, { cwd, ignoreCase: false })).audit(), findings);
  assert.ok(!JSON.stringify(findings).includes(BODY.slice(0, 8)));
  assert.match(findings.find((finding) => finding.path.startsWith('src')).message, /GitHub token on line 3/);
});

test('the fixes, applied from a subdirectory, leave nothing to find', (t) => {
  const cwd = path.join(project(t, LEAKY), 'src');
  const guard = openGuard({ cwd, ignoreCase: false });
  const findings = guard.audit();
  assert.equal(findings.length, FOUND.length);
  for (const { path: name, fix } of findings) {
    if (fix.kind === 'rename') fs.renameSync(path.join(cwd, name), path.join(cwd, fix.to));
    else fs.appendFileSync(path.join(cwd, fix.file), `${fix.line}\n`);
  }
  assert.deepEqual([guard.audit(), guard.diagnostics()], [[], []]);
});

test('what only looks like a secret raises no alarm', () => {
  const files = {
    '.env.example': 'A=',
    '.env.local.example': 'A=',
    'certs/ca.pem': pem('CERTIFICATE'),
    'certs/a.key': pem('PUBLIC KEY'),
    'certs/public.key': '',
    'id_rsa.pub': 'ssh-rsa AAAA',
    'README.md': `Set it to ghp_${'x'.repeat(36)}, or a key that starts -----BEGIN PRIVATE KEY-----.`,
    'node_modules/a/test/server.key': pem('PRIVATE KEY'),
    '.git/.env': '',
    'bin/agentsignore': '#!/bin/sh',
  };
  assert.deepEqual(audit(files), []);
});

test('a secret is known in any case, in a template, beside a certificate and in UTF-16', () => {
  const files = {
    ID_RSA: '',
    '.env.example': `A=${TOKEN}`,
    'both.pem': pem('CERTIFICATE') + pem('PRIVATE KEY'),
    'notes.txt': Buffer.from(`\ufeff${TOKEN}`, 'utf16le'),
  };
  const expected = ['.env.example', 'both.pem', 'notes.txt'].map((name) => `secret-contents ${name}`);
  assert.deepEqual(summary(audit(files)), [...expected, 'secret-name ID_RSA']);
});

test("a layout need not give the contents of git's own files", () => {
  assert.deepEqual(audit({ '.git/index': '', 'sub/.git': '', 'sub/index': 'a' }), []);
});

test('a link is reported only if an agent can read what it leads to', () => {
  const files = { '.agentsignore': 'to-*\nvault/', 'vault/a': '', 'open/a': '' };
  const symlinks = { 'to-vault': 'vault/a', 'to-nothing': 'absent', 'to-open': 'open', plain: 'vault/a' };
  assert.deepEqual(summary(audit(files, { symlinks })), ['link-target open/']);
});

test('a ! line is no miss by case, and nor is anything where case is ignored', () => {
  const files = { '.agentsignore': '*.crt\n!A.CRT', 'A.CRT': '', 'b.CRT': '' };
  assert.deepEqual(summary(audit(files)), ['case-mismatch b.CRT']);
  assert.deepEqual(audit(files, { ignoreCase: true }), []);
});

test('a near miss beside the real file is not to be renamed over it', () => {
  assert.equal(audit({ '.agentignore': 'a' })[0].fix.kind, 'rename');
  assert.equal(audit({ '.agentignore': 'a', '.agentsignore': 'b' })[0].fix.kind, 'manual');
});

test("another agent's copy of the rules is stale only when the rules have changed", () => {
  const copyOf = (rules, ignoreCase) => {
    const exported = createGuard({ files: { '.agentsignore': rules }, ignoreCase }).toGitignore();
    return `\ufeff# BEGIN agentsignore v1\n${exported}# END agentsignore\nown\n`.replaceAll('\n', '\r\n');
  };
  const files = {
    '.agentsignore': 'a\nb',
    '.cursorignore': copyOf('a', false),
    '.clineignore': copyOf('a\nb', false),
    '.rooignore': copyOf('a\nb', true),
    '.aiderignore': 'own',
  };
  const findings = audit(files);
  assert.deepEqual(summary(findings), ['stale-copy .cursorignore']);
  assert.deepEqual(findings[0].fix.command, ['agentsignore', 'install', 'cursor']);
});

describe('hidden files that git tracks', needs('git'), () => {
  const files = {
    '.agentsignore': '*.crt\nvault/\n*.lock\n',
    'a.crt': '',
    'b.lock': '',
    'src/é*.crt': '',
    'src/open': '',
    'vault/a': '',
    'vault/b': '',
  };
  const TRACKED = ['tracked a.crt', 'tracked src/é*.crt', 'tracked vault/'];
  const commit = (cwd) =>
    git(cwd, '-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-qm', 'a');
  const trackedIn = (cwd) => summary(openGuard({ cwd }).audit());

  function repository(t, ...options) {
    const cwd = project(t, { files });
    git(cwd, 'init', '-q', ...options);
    git(cwd, 'add', '.');
    return writeLayout(cwd, { files: { 'untracked.crt': '' } });
  }

  for (const hash of ['sha1', 'sha256']) {
    test(`are found in each version of the index, with ${hash}`, (t) => {
      const cwd = repository(t, `--object-format=${hash}`);
      assert.deepEqual(trackedIn(cwd), TRACKED);
      // This flag takes version 3.
      git(cwd, 'update-index', '--skip-worktree', 'src/open');
      assert.deepEqual(trackedIn(cwd), TRACKED);
      git(cwd, 'update-index', '--index-version=4');
      assert.deepEqual(trackedIn(cwd), TRACKED);
    });
  }

  test('are found in a split index, less those since removed', (t) => {
    const cwd = repository(t);
    git(cwd, 'config', 'splitIndex.maxPercentChange', '100');
    git(cwd, 'update-index', '--split-index');
    git(cwd, 'rm', '-q', '--cached', 'a.crt');
    git(cwd, 'add', 'untracked.crt');
    assert.deepEqual(trackedIn(cwd), ['tracked src/é*.crt', 'tracked untracked.crt', 'tracked vault/']);
  });

  test('are found in a worktree, below the top, in a nested repository and when deleted', (t) => {
    const cwd = repository(t);
    commit(cwd);
    git(cwd, 'worktree', 'add', '-q', '../other');
    fs.rmSync(path.join(cwd, '../other/a.crt'));
    assert.deepEqual(trackedIn(path.join(cwd, '../other')), TRACKED);
    writeLayout(cwd, { files: { 'src/.agentsignore': 'open', '../.agentsignore': '/other/src/open' } });
    assert.deepEqual(trackedIn(path.join(cwd, 'src')), ['tracked open']);
    assert.ok(trackedIn(path.join(cwd, '..')).includes('tracked other/src/open'));
  });

  test('are tracked no longer after their fixes, which touch nothing else', (t) => {
    const cwd = repository(t);
    for (const { fix } of openGuard({ cwd }).audit()) git(cwd, ...fix.command.slice(1));
    assert.deepEqual([trackedIn(cwd), git(cwd, 'ls-files')], [[], '.agentsignore\nb.lock\nsrc/open\n']);
  });

  test('are found in an index that is larger than an ignore file may be', (t) => {
    const cwd = repository(t);
    const blob = git(cwd, 'rev-parse', ':a.crt').trim();
    const input = Array.from(
      { length: 9000 },
      (_, at) => `100644 ${blob}\tdist/${'a/'.repeat(500)}${at}\n`,
    ).join('');
    execFileSync(findProgram('git'), ['update-index', '--index-info'], { cwd, input });
    assert.ok(fs.statSync(path.join(cwd, '.git/index')).size > 8 << 20);
    assert.deepEqual(trackedIn(cwd), TRACKED);
  });

  test('cannot be told from a damaged index, which is an error', (t) => {
    const cwd = repository(t);
    fs.truncateSync(path.join(cwd, '.git/index'), 100);
    assert.throws(() => trackedIn(cwd), /\.git\/index/);
  });
});

test('the command prints each finding with its fix, and exits 1', (t) => {
  const cwd = project(t, { files: { '.agentsignore': '#', '.env': '' } });
  const { status, stdout } = runCli(cwd, ['audit']);
  assert.equal(status, 1);
  assert.match(stdout, /^\.env: .+\n {2}fix: add \/\.env to \.agentsignore\n$/);
  assert.deepEqual(JSON.parse(runCli(cwd, ['audit', '--json']).stdout), openGuard({ cwd }).audit());
  fs.rmSync(path.join(cwd, '.env'));
  assert.equal(runCli(cwd, ['audit']).status, 0);
});
