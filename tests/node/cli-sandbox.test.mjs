import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { runCli } from '../support/cli.mjs';
import { project, writeLayout } from '../support/disk.mjs';
import { git } from '../support/git.mjs';
import { needs } from '../support/needs.mjs';

const srt = path.join(root, 'dev/node_modules/@anthropic-ai/sandbox-runtime/dist/cli.js');

const HIDDEN = ['.env', 'a b/é.key', 'vault/a', 'app/[id]/x.txt', 'docs/draft.md', 'sub/local', 'build/.env'];
const VISIBLE = [
  '.env.example',
  'public.key',
  'src/a.js',
  'src/vault',
  'docs/open/a.md',
  'local',
  'build/a.js',
];
const LAYOUT = {
  files: {
    '.agentsignore':
      '.env*\n!.env.example\n*.{key,pem}\n!public.key\nvault/\napp/[id]/x.txt\n/docs/*\n!/docs/open\n',
    'sub/.agentsignore': '/local',
    '.gitignore': 'build/',
    ...Object.fromEntries(HIDDEN.map((name) => [name, `SECRET in ${name}\n`])),
    ...Object.fromEntries(VISIBLE.map((name) => [name, `OPEN in ${name}\n`])),
  },
  symlinks: { door: 'vault', 'vault/back': '../src' },
};

/** Exports the settings from a subdirectory, and gives what runs a script under them. */
function sandboxFor(cwd) {
  const settings = path.join(cwd, '../settings.json');
  fs.writeFileSync(settings, runCli(path.join(cwd, 'src'), ['export', 'sandbox']).stdout);
  const env = { PATH: process.env.PATH, HOME: writeLayout(path.join(cwd, '../home'), {}) };
  return (script) => {
    const { stdout, stderr } = spawnSync(process.execPath, [srt, '--settings', settings, '-c', script], {
      cwd,
      env,
      encoding: 'utf8',
    });
    return stdout + stderr;
  };
}

const READ_ALL = 'grep -Rhs " in " . | sort -u';

describe('export sandbox, under srt', needs('bwrap', 'socat', 'rg', 'git'), () => {
  test('shows every visible file and no hidden one, even one that comes later', (t) => {
    const cwd = project(t, LAYOUT);
    const run = sandboxFor(cwd);
    writeLayout(cwd, { files: { 'src/new.pem': 'SECRET in later\n', '.env.local': 'SECRET in later\n' } });
    const lines = run(READ_ALL).trim().split('\n');
    assert.deepEqual(lines.toSorted(), VISIBLE.map((name) => `OPEN in ${name}`).toSorted());
    assert.match(spawnSync('sh', ['-c', READ_ALL], { cwd, encoding: 'utf8' }).stdout, /SECRET in later/);
  });

  test('lets visible files be changed, and neither hidden ones nor the rules', (t) => {
    const cwd = project(t, LAYOUT);
    const kept = [...HIDDEN, '.agentsignore', 'sub/.agentsignore'];
    const attempts = kept.map((name) => `echo x > '${name}'; mv '${name}' moved; rm -f '${name}'`);
    sandboxFor(cwd)([...attempts, 'mv sub sub2', 'echo new > src/a.js', 'echo new > public.key'].join('; '));
    const read = (name) => fs.readFileSync(path.join(cwd, name), 'utf8');
    assert.deepEqual(
      kept.map(read),
      kept.map((name) => LAYOUT.files[name]),
    );
    assert.deepEqual(['src/a.js', 'public.key'].map(read), ['new\n', 'new\n']);
  });

  test('keeps git working, unless its history holds a hidden file', (t) => {
    const cwd = project(t, LAYOUT);
    git(cwd, 'init', '-q');
    git(cwd, 'add', 'src');
    assert.match(sandboxFor(cwd)('git show :src/a.js'), /OPEN/);
    git(cwd, 'add', '.env');
    assert.doesNotMatch(sandboxFor(cwd)('git show :.env; git diff'), /SECRET/);
  });
});
