// Puts the tools on a host: their definitions, and the running of a call.
import type { Host, ToolDefinition, ToolOptions, ToolResult, Toolset } from '../api.js';
import { Pace } from '../core/pace.js';
import { asyncGuard, hostRunner } from '../guard/open.js';
import * as validate from '../validate.js';
import { createDirectory, deleteFile, moveFile, removeDirectory } from './create-move-delete.js';
import { Workspace } from './disk/workspace.js';
import { ToolFailure, asFailure } from './failure.js';
import { directoryTree, findFiles, listDirectory } from './list.js';
import { inQuotes } from './output.js';
import { readFile, readMultipleFiles } from './read/read-file.js';
import { checkedArguments, jsonSchemaOf } from './schema.js';
import { searchFilesContent } from './search/search-files.js';
import { abridged } from './size.js';
import type { Tool } from './tool.js';
import { Turns } from './turns.js';
import { editFile } from './write/edit-file.js';
import { writeFile } from './write/write-file.js';

/** Claude Code takes at most so many tokens from one call. */
const DEFAULT_RESULT_BYTES = 25_000;
/** The part of a result that is kept for its notes. */
const NOTE_BYTES = 500;

const sizeLimit = {
  name: 'a whole number from 2,000 to 1,000,000',
  holds: (value: unknown) => Number.isInteger(value) && Number(value) >= 2000 && Number(value) <= 1e6,
};

const TOOLS: readonly Tool[] = [
  listDirectory,
  directoryTree,
  findFiles,
  searchFilesContent,
  readFile,
  readMultipleFiles,
  writeFile,
  editFile,
  createDirectory,
  removeDirectory,
  moveFile,
  deleteFile,
];

function define({ name, title, description, parameters, change }: Tool): ToolDefinition {
  const hints = {
    readOnlyHint: !change,
    destructiveHint: change?.isDestructive ?? false,
    idempotentHint: change?.isIdempotent ?? true,
  };
  return {
    name,
    description,
    inputSchema: jsonSchemaOf(parameters),
    annotations: { title, ...hints, openWorldHint: false },
  };
}

function failed(error: unknown, isCancelled: boolean, maxBytes: number): ToolResult {
  const failure = asFailure(error, '');
  const code = isCancelled ? 'cancelled' : failure.code;
  // The result holds the message twice.
  const message = abridged(
    [...failure.done, isCancelled ? 'The call was cancelled.' : failure.message].join('\n'),
    maxBytes / 2,
  );
  return { content: [{ type: 'text', text: message }], isError: true, structuredContent: { code, message } };
}

function signalOf(cancellation: unknown): AbortSignal | undefined {
  const signal = (cancellation as { signal?: unknown } | undefined)?.signal ?? cancellation;
  // `Array.prototype.map` and some frameworks pass other things in this place.
  return typeof (signal as AbortSignal | undefined)?.throwIfAborted === 'function'
    ? (signal as AbortSignal)
    : undefined;
}

export async function createTools(host: Host, options?: ToolOptions): Promise<Toolset> {
  const {
    readOnly = false,
    roots = ['.'],
    maxResultBytes = DEFAULT_RESULT_BYTES,
    ...guardOptions
  } = validate.checkedOptions(options, { ...validate.toolOptions, maxResultBytes: sizeLimit });
  const runner = hostRunner(host, { ...guardOptions, roots: [...roots] });
  const guard = await asyncGuard(runner);
  const tools = TOOLS.filter(
    ({ change }) => !change || (!readOnly && typeof host[change.needs] === 'function'),
  );
  const bodyBytes = maxResultBytes - NOTE_BYTES;
  const turns = Turns.of(host);

  async function run(name: string, args: unknown, pace: Pace): Promise<ToolResult['content']> {
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool)
      throw new ToolFailure(
        `There is no tool ${inQuotes(String(name))}. The tools are ${tools.map((known) => known.name).join(', ')}.`,
        'unknown-tool',
      );
    const checkedArgs = checkedArguments(args ?? {}, tool.parameters) as never;
    const work = async (): Promise<string | ToolResult['content']> => {
      await pace.breathe();
      return tool.run(new Workspace(host, runner, pace), checkedArgs, bodyBytes);
    };
    const answer = await (tool.change ? turns.change(pace, work) : turns.read(pace, work));
    const [{ text }, ...images] = typeof answer === 'string' ? [{ text: answer }] : answer;
    // A tool cuts its own result where it can say how to go on. One very long path or line is cut here.
    return [{ type: 'text', text: abridged(text, maxResultBytes) }, ...images];
  }

  return {
    definitions: tools.map(define),
    guard,
    async call(
      name: string,
      args?: unknown,
      cancellation?: AbortSignal | { signal?: AbortSignal },
    ): Promise<ToolResult> {
      const signal = signalOf(cancellation);
      try {
        return { content: await run(name, args, new Pace(signal)) };
      } catch (error) {
        return failed(error, signal?.aborted ?? false, bodyBytes);
      }
    },
  };
}
