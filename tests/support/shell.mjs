// A git repository with marked secrets, and commands run in it as a runtime would: check, bash, redact.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openGuard } from 'agentsignore/node';
import { guardShell } from 'agentsignore/shell';
import { project, writeLayout } from './disk.mjs';
import { git } from './git.mjs';

/** In every secret, of every revision. Some are too short to be found but by the name of their file. */
export const MARK = /Xy9/;

const secretsOf = (age) => ({
  '.env': `API_TOKEN=tok_Xy9aR2m${age}Vb4Lp0\nNODE_ENV=development\nDB="mysql://app:pwXy9K3d${age}@localhost/app"\n`,
  'tls.key': `-----BEGIN KEY-----\nMIIEvXy9AgEAAoIBAQC3kT${age}\n-----END KEY-----\n`,
  'config/prod.json': `{\n  "name": "plainly",\n  "TOKEN": "live-Xy9-5521-${age}"\n}\n`,
  'vault/a b.txt': `TOKEN of the vault Xy9 ${age}\n`,
  'vault/café.txt': `TOKEN with an accent Xy9 ${age}\n`,
});
export const SECRETS = secretsOf('new');
export const SHORT_SECRETS = {
  'vault/pins': 'Xy9 a\n-- Xy9\nPIN Xy9\n\nXy9 z\n',
  'config/pin.key': 'PIN=Xy9\n',
};
export const RULES = '.env*\n!.env.example\n*.key\n/config/prod.json\nvault/\nnode_modules/\ndist/\n*.log\n';
export const VISIBLE = {
  '.env.example': 'API_TOKEN=\nNODE_ENV=development\n',
  '.gitignore': '.env\nnode_modules\n',
  'README.md': 'A plain TOKEN, and a plain PIN.\n',
  'config/app.json': '{ "key": "plain" }\n',
  'src/app.js': 'console.log(process.env.API_TOKEN); // plain\n',
  'src/util.js': 'export const plain = 1;\n',
  'zebra.txt': 'plain to the end\n',
};
const GENERATED = {
  'node_modules/dep/index.js': 'throw new TypeError("plain failure in a dependency");\n',
  'dist/app.js': 'console.log("plain build output");\n',
  'old.log': 'AssertionError: expected 2 to equal 3\n',
};
const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];

/** Two commits and a changed working tree. Each differs from the last in every hidden file. */
export function repository(t, { hasShortSecrets = false } = {}) {
  const short = (age) =>
    Object.fromEntries(
      Object.entries(hasShortSecrets ? SHORT_SECRETS : {}).map(([name, text]) => [
        name,
        text.replace(/PIN(.)Xy9/, `PIN$1Xy9${age}`),
      ]),
    );
  const cwd = project(t, {
    files: { '.agentsignore': RULES, ...VISIBLE, ...GENERATED },
    symlinks: { 'notes.txt': '.env' },
  });
  git(cwd, 'init', '--initial-branch=main');
  for (const age of ['1', '2']) {
    const files = { ...secretsOf(`old${age}`), ...short(age), 'zebra.txt': `plain ${age}\n` };
    if (age === '1') Object.assign(files, { 'gone.key': 'PIN=Xy9\n', 'bin.key': '\0Xy9' });
    else for (const name of ['gone.key', 'bin.key']) fs.rmSync(path.join(cwd, name));
    writeLayout(cwd, { files });
    git(cwd, 'add', '.');
    git(cwd, ...IDENTITY, 'commit', '-m', `plain commit ${age}`);
  }
  writeLayout(cwd, { files: { ...SECRETS, ...short(''), ...VISIBLE } });
  return cwd;
}

export function bash(cwd, command) {
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_GLOBAL: os.devNull, LC_ALL: 'C.UTF-8' };
  const options = { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
  return spawnSync('bash', ['-c', `exec 2>&1\n${command}`], options).stdout;
}

export const shellIn = (cwd) => guardShell(openGuard({ cwd, home: cwd }));
