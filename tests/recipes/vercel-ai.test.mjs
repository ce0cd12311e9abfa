import assert from 'node:assert/strict';
import { test } from 'node:test';
import { generateText, stepCountIs } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { guardedTools } from '../../examples/vercel-ai.mjs';
import { PNG, assertTaskDone, assertUnmarked, markedProject } from '../support/marked.mjs';
import { CHANGING, LOOKING } from './script.mjs';

/** Runs the steps, and gives what the model got back for each. */
async function run(cwd, steps) {
  const calls = steps.map(([toolName, args], at) => ({
    type: 'tool-call',
    toolCallId: `call-${at}`,
    toolName,
    input: JSON.stringify(args),
  }));
  const model = new MockLanguageModelV3({
    doGenerate: async () => ({
      finishReason: { unified: calls.length > 0 ? 'tool-calls' : 'stop' },
      content: [calls.shift() ?? { type: 'text', text: 'Done.' }],
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    }),
  });
  const tools = await guardedTools({ cwd });
  const { text } = await generateText({ model, tools, prompt: 'Go.', stopWhen: stepCountIs(50) });
  assert.equal(text, 'Done.');
  assertUnmarked(model.doGenerateCalls);
  const { prompt } = model.doGenerateCalls.at(-1);
  return prompt.filter(({ role }) => role === 'tool').map(({ content }) => content[0].output);
}

test("Vercel's ai finishes a task and is sent no secret", async (t) => {
  const cwd = markedProject(t);
  const steps = [...LOOKING, ...CHANGING];
  const outputs = await run(cwd, steps);
  steps.forEach(([name, , expected], at) => assert.match(outputs[at].value, expected, name));
  assert.deepEqual([outputs[0].type, outputs[3].type], ['text', 'error-text']);
  assertTaskDone(cwd);
});

test("Vercel's ai is sent a picture as a picture", async (t) => {
  const [output] = await run(markedProject(t, { 'logo.png': PNG }), [['read_file', { path: 'logo.png' }]]);
  assert.deepEqual(output.value[1], {
    type: 'image-data',
    data: PNG.toString('base64'),
    mediaType: 'image/png',
  });
});
