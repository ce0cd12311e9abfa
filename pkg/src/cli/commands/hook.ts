// `agentsignore hook <agent>`: what the installed settings call. It reads one event, and prints its answer.
import fs from 'node:fs';
import path from 'node:path';
import { claude } from '../../agents/hooks/claude.js';
import { type Project, missingIgnoreFile, openProject } from '../../agents/hooks/project.js';
import type { Agent, HookEvent } from '../../agents/hooks/tool.js';
import { FORMAT, type HookedAgent, SETTINGS_FILES } from '../../agents/settings-files.js';
import { type CommonFlags, parseArguments, usageError } from '../arguments.js';
import { tuneForShortRun } from '../short-run.js';
import { print, readInput } from '../streams.js';

const AGENTS: Record<HookedAgent, () => Promise<Agent>> = {
  claude: async () => claude,
  codex: async () => (await import('../../agents/hooks/codex.js')).codex,
  gemini: async () => (await import('../../agents/hooks/gemini.js')).gemini,
  opencode: async () => (await import('../../agents/hooks/opencode.js')).opencode,
};

/** The nearest directory, at or above the one that the agent was started in, whose settings call this hook. */
function installedDirectory(name: HookedAgent): string | undefined {
  const start = (name === 'claude' && process.env.CLAUDE_PROJECT_DIR) || process.cwd();
  for (let directory = path.resolve(start); ; directory = path.dirname(directory)) {
    const file = path.join(directory, SETTINGS_FILES[name]);
    if (fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes('agentsignore')) return directory;
    if (directory === path.dirname(directory)) return undefined;
  }
}

function projectOf(name: HookedAgent, event: HookEvent, flags: CommonFlags & { format?: string }): Project {
  if (flags.format !== undefined && !(Number(flags.format) <= FORMAT))
    throw new Error('these settings were written by a later version, so the package must be upgraded');
  const cwd = path.resolve(flags.directory ?? installedDirectory(name) ?? (event.cwd || '.'));
  const project = openProject({ cwd, fileNames: flags['file-name'], inherit: flags.inherit });
  // `install` needs an ignore file, so it has gone since, as `git clean` or `git stash -u` would make it.
  const missing = flags.format !== undefined && missingIgnoreFile(project.guard, flags['file-name']);
  if (missing) throw new Error(`${missing}. The user must restore it, or run "agentsignore uninstall"`);
  return project;
}

/** `hook output <options>` is what the line of shell in shell-preamble.ts calls. */
async function redactOutput(encodedOptions: string): Promise<void> {
  const { redactCommandOutput } = await import('../../agents/hooks/command-output.js');
  tuneForShortRun();
  const project = openProject(JSON.parse(Buffer.from(encodedOptions, 'base64url').toString()));
  process.exitCode = await redactCommandOutput(project, print);
}

async function readEvent(): Promise<HookEvent> {
  try {
    return Object(JSON.parse(new TextDecoder().decode(await readInput()))) as HookEvent;
  } catch {
    // The parser's own message would quote the event, and so perhaps a secret.
    throw new Error("hook takes an agent's event, as JSON, on standard input");
  }
}

export async function run(args: string[]): Promise<void> {
  if (args[0] === 'output' && args[1]) return redactOutput(args[1]);
  const { flags, operands } = parseArguments(args, {
    options: { format: { type: 'string' } },
    maxOperands: 1,
  });
  const name = operands[0] as HookedAgent;
  if (!Object.hasOwn(AGENTS, name)) throw usageError(`hook takes one of ${Object.keys(AGENTS).join(', ')}`);
  const agent = await AGENTS[name]();
  const event = await readEvent();
  const needsShell = event.tool_response !== undefined || 'command' in Object(event.tool_input);
  if (needsShell) await import('../../shell.js');
  tuneForShortRun();
  let answer;
  try {
    answer = await agent.answer(event, projectOf(name, event, flags));
  } catch (error) {
    answer = agent.failure?.(event, `agentsignore: ${(error as Error).message}`);
    if (!answer) throw error;
  }
  if (answer) await print(JSON.stringify(answer));
}
