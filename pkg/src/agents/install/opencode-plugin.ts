// opencode's plugin. It only passes events to `agentsignore hook opencode`, so an old one serves a new package.
import { type HookOptions, hookArguments, launcher } from './hook-command.js';

const HEADER = '// Written by `agentsignore install`';

export const isOwnPlugin = (text: string): boolean => text.startsWith(HEADER);

export const pluginSource = (options: HookOptions): string => `${HEADER}, to make opencode obey .agentsignore.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const project = fileURLToPath(new URL('../..', import.meta.url));
const launcher = ${JSON.stringify(launcher())};
const args = ['-e', launcher, ...${JSON.stringify(hookArguments('opencode', options))}];

export const AgentsIgnore = async ({ directory }) => {
  // It rejects if the hook fails, which blocks the call.
  const ask = (hook_event_name, tool_name, tool_input, tool_response) =>
    new Promise((resolve, reject) => {
      const { stdin } = execFile('node', args, { cwd: project, maxBuffer: Infinity }, (error, stdout, stderr) =>
        error ? reject(new Error(stderr || 'agentsignore needs node on PATH')) : resolve(stdout),
      );
      stdin.on('error', () => {});
      stdin.end(JSON.stringify({ hook_event_name, cwd: directory, tool_name, tool_input, tool_response }));
    }).then((stdout) => JSON.parse(stdout || '{}'));
  const errors = new Map();

  return {
    'tool.execute.before': async ({ tool }, { args }) => {
      const { refusal } = await ask('before', tool, args);
      if (refusal) throw new Error(refusal);
    },
    'tool.execute.after': async ({ tool, args }, output) => {
      if (!output) return;
      const field = 'content' in output ? 'content' : 'output';
      output[field] = (await ask('after', tool, args, output[field])).result ?? output[field];
    },
    // A call that fails or is interrupted passes no other hook on its way to the model.
    'experimental.chat.messages.transform': async (_, { messages }) => {
      const clean = (tool, text) => {
        if (!errors.has(text))
          errors.set(text, ask('error', tool, {}, text).then(({ result }) => result, ({ message }) => message));
        return errors.get(text);
      };
      for (const { tool, state } of messages.flatMap(({ parts }) => parts)) {
        if (state?.status !== 'error') continue;
        state.error = await clean(tool, state.error);
        if (state.metadata?.output) state.metadata.output = await clean(tool, state.metadata.output);
      }
    },
  };
};
`;
