// `agentsignore/hooks`: the hooks of Claude Code, for the Claude Agent SDK to call in its own process.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { claude, denial } from './agents/hooks/claude.js';
import { openProject } from './agents/hooks/project.js';
import { shellPreamble } from './agents/hooks/shell-preamble.js';
import type { GuardOptions } from './api.js';

/** Fits the SDK's `HookCallback`. It never rejects: if anything fails, it blocks. */
export type ClaudeHook = (event: {
  hook_event_name: string;
  cwd?: string;
}) => Promise<Record<string, unknown>>;

/** Options for the SDK's `query`. */
export interface ClaudeOptions {
  cwd: string;
  hooks: Record<'PreToolUse' | 'PostToolUse' | 'PostToolBatch', { hooks: ClaudeHook[] }[]>;
  /** This process's environment, and a `CLAUDE_ENV_FILE` that redacts the output of commands which fail. */
  env: Record<string, string | undefined>;
}

let envDirectory: string | undefined;
const envFiles = new Map<string, string>();

/** A file that holds `script` for as long as this process runs. */
function envFileOf(script: string): string {
  if (envDirectory === undefined) {
    const directory = (envDirectory = fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-')));
    process.once('exit', () => fs.rmSync(directory, { recursive: true, force: true }));
  }
  const file = envFiles.get(script) ?? path.join(envDirectory, `${envFiles.size}.sh`);
  if (!envFiles.has(script)) fs.writeFileSync(file, script);
  envFiles.set(script, file);
  return file;
}

/** Makes a query obey the ignore files of `options.cwd`. Throws if the rules cannot be read. */
export function guardClaude(options: GuardOptions & { extraRules?: string } = {}): ClaudeOptions {
  const project = openProject({ ...options, cwd: path.resolve(options.cwd ?? '.') });
  const hook: ClaudeHook = async (event) => {
    try {
      return (await claude.answer(event, project)) ?? {};
    } catch (error) {
      const message = `agentsignore: ${(error as Error).message}`;
      return claude.failure?.(event, message) ?? denial(message) ?? {};
    }
  };
  const { CLAUDE_ENV_FILE: ownFile } = process.env;
  const ownScript = ownFile && fs.existsSync(ownFile) ? `${fs.readFileSync(ownFile, 'utf8')}\n` : '';
  return {
    cwd: project.options.cwd,
    hooks: {
      PreToolUse: [{ hooks: [hook] }],
      PostToolUse: [{ hooks: [hook] }],
      PostToolBatch: [{ hooks: [hook] }],
    },
    env: { ...process.env, CLAUDE_ENV_FILE: envFileOf(ownScript + shellPreamble(project)) },
  };
}
