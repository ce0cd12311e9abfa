// What an agent waits for at each tool call: the installed hooks, as whole processes.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeLayout } from '../../tests/support/disk.mjs';
import { addPackage, agentsignore, installedCommand } from '../../tests/support/hooked.mjs';
import { expectSame, median, table } from '../measure.mjs';

const FILES = 5000;
const PROCESSES = 21;
const SECRET = 'tok_Kx93fTq20LmA';

function writeProject(cwd) {
  const source = (at) => `export const value${at} = ${at};\n`.repeat(40);
  const sources = Array.from({ length: FILES }, (_, at) => [
    `src/${at % 10}/${at % 250}/file${at}.js`,
    source(at),
  ]);
  const secrets = { '.env': `API_TOKEN=${SECRET}\n`, 'certs/server.key': 'MIIEvKx93AgEAAoIBAQC3\n' };
  const rules = '.env*\n*.key\n*.pem\nsecrets/\nnode_modules/\n';
  writeLayout(cwd, { files: { '.agentsignore': rules, ...secrets, ...Object.fromEntries(sources) } });
  addPackage(cwd);
  agentsignore(cwd, 'install', 'claude');
}

/** Each is a script for the shell, its input, and what it must print. */
function casesIn(cwd, run) {
  const command = installedCommand(cwd, 'claude');
  const event = (hook_event_name, tool_name, tool_input, tool_response) =>
    JSON.stringify({ hook_event_name, cwd, tool_name, tool_input, tool_response });
  const ran = (stdout) => event('PostToolUse', 'Bash', { command: 'npm test' }, { stdout, stderr: '' });
  const report = 'ok 1 - adds two numbers\n'.repeat(200);
  run(command, event('SessionStart'));
  const preamble = fs.readFileSync(path.join(cwd, 'env.sh'), 'utf8');
  return {
    "node -e ''": [`node -e '' || exit 2`, '', /^$/],
    'Before a read': [command, event('PreToolUse', 'Read', { file_path: `${cwd}/src/1/1/file1.js` }), /^$/],
    'Before a read that is refused': [
      command,
      event('PreToolUse', 'Read', { file_path: `${cwd}/.env` }),
      /"deny"/,
    ],
    'Before a command': [
      command,
      event('PreToolUse', 'Bash', { command: 'cat src/1/1/*.js | head; npm test' }),
      /^$/,
    ],
    'Beside a command, redacting as it runs': [`${preamble}cat`, report, /^(ok 1.*\n){200}$/],
    'After a command': [command, ran(report), /^$/],
    'After a command that printed a secret': [
      command,
      ran(`${report}${SECRET}\n`),
      /hidden by \.agentsignore/,
    ],
  };
}

export function hooks() {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-bench-')));
  const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd, CLAUDE_ENV_FILE: path.join(cwd, 'env.sh') };
  const run = (script, input) => {
    const start = performance.now();
    // Without --norc, bash takes Node's pipes for a remote login.
    const { status, stdout } = spawnSync('bash', ['--norc', '-c', script], {
      cwd,
      env,
      input,
      encoding: 'utf8',
    });
    return { ms: performance.now() - start, status, stdout };
  };
  try {
    writeProject(cwd);
    const cases = Object.entries(casesIn(cwd, run));
    const rounds = Array.from({ length: PROCESSES }, () =>
      cases.map(([, [script, input]]) => run(script, input)),
    );
    const times = cases.map((_, at) => median(rounds.map((round) => round[at].ms)));
    const title = `Claude Code's hooks as whole processes, in a project of ${FILES.toLocaleString('en')} files`;
    const row = table(title, 'Hook', 'ms', "Times node -e ''");
    for (const [at, [name, [, , expected]]] of cases.entries()) {
      const { status, stdout } = rounds[0][at];
      expectSame(`"${name}" and its answer`, [status === 0 && expected.test(stdout)], [true]);
      row(name, times[at], times[at] / times[0]);
    }
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}
