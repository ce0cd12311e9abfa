import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Agent, Runner, setTracingDisabled } from '@openai/agents';
import { ScriptedModel, assistantMessage, functionCall } from '@openai/agents/testing';
import { guardedTools } from '../../examples/openai-agents.mjs';
import { PNG, assertTaskDone, assertUnmarked, markedProject } from '../support/marked.mjs';
import { CHANGING, LOOKING, REFUSED } from './script.mjs';

setTracingDisabled(true);

const callOf = ([name, args], at) =>
  name === 'apply_patch'
    ? { type: 'apply_patch_call', callId: `call-${at}`, status: 'completed', operation: args }
    : functionCall(name, args, { callId: `call-${at}` });

/** Runs the steps, checks what the model got back for each, and gives that. */
async function run(cwd, steps) {
  const model = new ScriptedModel([
    ...steps.map((step, at) => [callOf(step, at)]),
    [assistantMessage('Done.')],
  ]);
  const agent = new Agent({ name: 'coder', model, tools: await guardedTools({ cwd }) });
  const { finalOutput } = await new Runner({ tracingDisabled: true }).run(agent, 'Go.', { maxTurns: 50 });
  assert.equal(finalOutput, 'Done.');
  assertUnmarked(model.calls);
  const results = model.lastCall.request.input.filter(({ type }) => /_(result|output)$/.test(type));
  steps.forEach(([name, , expected], at) => assert.match(JSON.stringify(results[at]), expected, name));
  return results;
}

const patch = (type, file, more, expected) => ['apply_patch', { type, path: file, ...more }, expected];
const COMPLETED = /"status":"completed"/;

test('@openai/agents finishes a task with the tools and is sent no secret', async (t) => {
  const cwd = markedProject(t);
  await run(cwd, [...LOOKING, ...CHANGING]);
  assertTaskDone(cwd);
});

test('@openai/agents finishes a task with patches, and none reaches a secret or leaves the project', async (t) => {
  const cwd = markedProject(t);
  const diff = "@@\n-export const greet = () => 'helo';\n+export const greet = () => 'hello';\n";
  await run(cwd, [
    patch('update_file', '.env', { diff: '@@\n-token=guess\n+token=mine\n' }, REFUSED),
    patch('update_file', 'notes.txt', { diff: '@@\n+more\n', moveTo: 'copy.txt' }, REFUSED),
    patch('update_file', 'src/greet.js', { diff, moveTo: 'src/.agentsignore' }, REFUSED),
    patch('create_file', 'private/new.txt', { diff: '+new\n' }, REFUSED),
    patch('create_file', 'fresh/.agentsignore', { diff: '+new\n' }, REFUSED),
    patch('create_file', '../outside.txt', { diff: '+new\n' }, /is outside/),
    patch('create_file', 'README.md', { diff: '+new\n' }, /EEXIST/),
    patch('delete_file', 'current/secret.txt', {}, REFUSED),
    patch('update_file', 'src/greet.js', { diff }, COMPLETED),
    patch('create_file', 'draft.md', { diff: '+Says helo.\n' }, COMPLETED),
    patch(
      'update_file',
      'draft.md',
      { diff: '@@\n-Says helo.\n+Says hello.\n', moveTo: 'docs/greet.md' },
      COMPLETED,
    ),
    patch('delete_file', 'src/old.js', {}, COMPLETED),
  ]);
  assertTaskDone(cwd);
  for (const name of ['../outside.txt', 'draft.md', 'fresh'])
    assert.equal(fs.existsSync(path.join(cwd, name)), false);
});

test('@openai/agents is sent a picture as a picture', async (t) => {
  const cwd = markedProject(t, { 'logo.png': PNG });
  const [{ output }] = await run(cwd, [['read_file', { path: 'logo.png' }, /input_image/]]);
  assert.equal(output[1].image, `data:image/png;base64,${PNG.toString('base64')}`);
});
