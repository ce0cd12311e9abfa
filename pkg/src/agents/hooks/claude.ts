// Claude Code, and the Claude Agent SDK.
import fs from 'node:fs';
import { mapTexts, replacementOf } from './after.js';
import { refusalOf } from './before.js';
import { keepShown } from './listing.js';
import { from } from './paths.js';
import type { Project } from './project.js';
import { shellPreamble } from './shell-preamble.js';
import {
  type Agent,
  type Answer,
  type Call,
  type HookEvent,
  type Shown,
  type Toolbox,
  callOf,
  unknownEvent,
} from './tool.js';

interface Found {
  filenames: string[];
  numFiles: number;
  mode?: 'content' | 'files_with_matches' | 'count';
  content?: string;
  truncated?: boolean;
  appliedLimit?: number;
  appliedOffset?: number;
}

function isFile(path: string): boolean {
  try {
    return fs.statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A page's totals count hidden files on the other pages, so they are left out. */
const NO_TOTALS = { totalMatches: undefined, totalFiles: undefined, totalLines: undefined };

function filterNames(found: Found, shown: Shown): Found {
  const filenames = keepShown(found.filenames, (name) => name, shown);
  const isPage = found.truncated || found.appliedLimit || found.appliedOffset;
  if (filenames.length === found.filenames.length && !isPage) return found;
  return { ...found, ...NO_TOTALS, filenames, numFiles: filenames.length };
}

/** Hits are `path:text` and `path-text`. A path may hold those marks too, so the disk says where it ends. */
function filterHits(lines: string[], shown: Shown, cwd: string): string[] {
  const startsOf = (line: string): string[] =>
    Array.from(line.slice(0, 1024).matchAll(/(?!^)[:-]/g), ({ index }) => line.slice(0, index));
  const files = [...new Set(lines.flatMap(startsOf))].filter((start) => isFile(from(cwd, start)));
  const verdicts = shown(files);
  const hidden = new Set(files.filter((_, at) => !verdicts[at]));
  const kept = lines.filter((line) => !startsOf(line).some((start) => hidden.has(start)));
  // `--` parts groups of lines, and would tell where one was taken out.
  const isSpare = (at: number): boolean => at === 0 || at === kept.length - 1 || kept[at + 1] === '--';
  const parted = kept.filter((line, at) => line !== '--' || !isSpare(at));
  return parted[0] === '--' ? parted.slice(1) : parted;
}

function filterGrep(found: Found, shown: Shown, { input, cwd }: Call): unknown {
  if (found.content === undefined) return filterNames(found, shown);
  // The hits in one named file carry no path.
  if (typeof input.path === 'string' && isFile(from(cwd, input.path))) return found;
  const lines = found.content.split('\n').filter(Boolean);
  const kept = filterHits(lines, shown, cwd);
  if (kept.length === lines.length && !found.appliedLimit && !found.appliedOffset) return found;
  const filtered = { ...found, ...NO_TOTALS, content: kept.join('\n') };
  if (found.mode !== 'count') return { ...filtered, numLines: kept.length };
  const numMatches = kept.reduce((sum, line) => sum + Number(/:(\d+)$/.exec(line)?.[1] ?? 0), 0);
  return { ...filtered, numFiles: kept.length, numMatches };
}

const toolbox: Toolbox = {
  tools: {
    Read: { reads: 'file_path' },
    LSP: { reads: 'filePath' },
    Write: { writes: 'file_path' },
    Edit: { writes: 'file_path' },
    MultiEdit: { writes: 'file_path' },
    NotebookEdit: { writes: 'notebook_path' },
    Glob: { searches: 'path', filter: filterNames },
    Grep: { searches: 'path', filter: filterGrep },
    Bash: { command: 'command' },
    PowerShell: { command: 'command' },
    Monitor: { command: 'command' },
  },
  readings: (path) => [path.trim()],
};

export const denial = (reason: string): Answer => ({
  hookSpecificOutput: {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: reason,
  },
});

const replacement = (updatedToolOutput: unknown): Answer => ({
  hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput },
});

const stop = (stopReason: string): Answer => ({ continue: false, stopReason });

/** The calls of a batch that failed in another program. An error is a plain string. */
const failedCalls = ({ tool_calls: calls = [] }: HookEvent & { tool_calls?: HookEvent[] }): HookEvent[] =>
  calls.filter(
    ({ tool_name: tool, tool_response: result }) =>
      typeof result === 'string' &&
      !result.startsWith('PreToolUse:') &&
      (tool?.startsWith('mcp__') || result.startsWith('Exit code')),
  );

/** No hook can change an error. If one quotes a hidden file, the turn is stopped before the model is sent it. */
async function checkErrors(event: HookEvent, project: Project): Promise<Answer> {
  for (const failed of failedCalls(event)) {
    const call = callOf({ ...failed, cwd: event.cwd }, project);
    if ((await replacementOf(failed.tool_response, call, toolbox, project.guard)) !== undefined)
      return stop(
        `agentsignore: the error from ${call.tool} quotes a hidden file, so it was not sent. Use /rewind or /clear before you go on.`,
      );
  }
  return undefined;
}

/** Claude Code runs this file before each shell command. */
function redactCommands(project: Project): Answer {
  const file = process.env.CLAUDE_ENV_FILE;
  if (file) fs.appendFileSync(file, `\n${shellPreamble(project)}`);
  return undefined;
}

export const claude: Agent = {
  async answer(event, project) {
    // Cursor runs Claude Code's hooks too, and starts the events' names in lower case.
    switch (event.hook_event_name?.replace(/^[a-z]/, (letter) => letter.toUpperCase())) {
      case 'SessionStart':
        return redactCommands(project);
      case 'PreToolUse': {
        const refusal = await refusalOf(callOf(event, project), toolbox, project);
        return refusal === undefined ? undefined : denial(refusal);
      }
      case 'PostToolUse': {
        const result = await replacementOf(
          event.tool_response,
          callOf(event, project),
          toolbox,
          project.guard,
        );
        return result === undefined ? undefined : replacement(result);
      }
      case 'PostToolBatch':
        return checkErrors(event, project);
      default:
        throw unknownEvent(event);
    }
  },

  // After a tool, exit 2 would not hold its result back.
  failure(event, message) {
    if (event.hook_event_name === 'PostToolBatch') return failedCalls(event).length > 0 ? stop(message) : {};
    if (event.hook_event_name !== 'PostToolUse') return undefined;
    return replacement(mapTexts(event.tool_response, (text) => text && message));
  },
};
