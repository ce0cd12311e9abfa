// One run of a real agent. It must happen where scripts/test-agents.mjs puts it, with no network but loopback.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cache } from '../../scripts/lib/shell.mjs';
import { writeLayout } from '../support/disk.mjs';
import { promptFor, startModel } from './model.mjs';
import { PROGRAMS } from './programs.mjs';

const LIMIT_MS = 300_000;

/** Codex will not keep its helpers below the system's temporary directory, so this is in the cache. */
export function scratchDirectory(t) {
  const directory = fs.realpathSync(fs.mkdtempSync(path.join(cache, 'agents-run-')));
  t.after(() => fs.rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Runs an agent to the end of the script `main`, with a new home. Gives what the model was sent. */
export async function runAgent(
  t,
  agent,
  { project, cwd = project, scripts, model: name, bin = [], homeFiles, shell = 'bash' },
) {
  const addresses = Object.values(os.networkInterfaces()).flat();
  assert.ok(
    addresses.every(({ internal }) => internal),
    'the agents must have no network: use `npm run test:agents`',
  );
  const { protocol, launch } = PROGRAMS[agent];
  const model = await startModel(protocol, scripts);
  const { command, env, files } = launch({ url: model.url, project, prompt: promptFor('main'), model: name });
  const home = writeLayout(scratchDirectory(t), { files: { ...files, ...homeFiles }, directories: ['tmp'] });
  const PATH = [...bin, path.dirname(process.execPath), '/usr/local/bin', '/usr/bin', '/bin'].join(':');
  const child = spawn(command[0], command.slice(1), {
    cwd,
    env: { ...env, HOME: home, TMPDIR: path.join(home, 'tmp'), PWD: cwd, PATH, SHELL: `/bin/${shell}` },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: LIMIT_MS,
  });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
  const [status] = await once(child, 'exit');
  model.close();
  return { status, printed, results: model.results, requests: model.requests };
}
