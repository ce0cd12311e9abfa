import type { Host, ToolDefinition, ToolOptions, ToolResult, Toolset } from '../api.js';
import { Pace } from '../core/pace.js';
import { asyncGuard, hostRunner } from '../guard/open.js';
import * as validate from '../validate.js';
import { createDirectory, moveFile, removeDirectory } from './arranging.js';
import { ToolFailure, asFailure } from './failure.js';
import { directoryTree, listDirectory } from './listing.js';
import { MAX_OUTPUT, abridged } from './output.js';
import { readFile, readMultipleFiles } from './reading.js';
import { searchFilesContent } from './search.js';
import { type Tool, checked } from './tool.js';
import { Turns } from './turns.js';
import { Workspace } from './workspace.js';
import { editFile, writeFile } from './writing.js';

const TOOLS: readonly Tool[] = [
  listDirectory,
  directoryTree,
  searchFilesContent,
  readFile,
  readMultipleFiles,
  writeFile,
  editFile,
  createDirectory,
  removeDirectory,
  moveFile,
];

function define({ name, title, description, inputSchema, change }: Tool): ToolDefinition {
  const hints = {
    readOnlyHint: !change,
    destructiveHint: change?.isDestructive ?? false,
    idempotentHint: change?.isIdempotent ?? true,
  };
  // A copy, so that a client that adjusts a schema does not change what is checked.
  return {
    name,
    description,
    inputSchema: JSON.parse(JSON.stringify(inputSchema)),
    annotations: { title, ...hints, openWorldHint: false },
  };
}

function failed(error: unknown, isCancelled: boolean): ToolResult {
  const failure = asFailure(error, '');
  const code = isCancelled ? 'cancelled' : failure.code;
  const message = abridged(
    [...failure.done, isCancelled ? 'The call was cancelled.' : failure.message].join('\n'),
    MAX_OUTPUT,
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
    ...guardOptions
  } = validate.checkedOptions(options, validate.toolOptions);
  const runner = hostRunner(host, { ...guardOptions, roots: [...roots] });
  const guard = await asyncGuard(runner);
  const tools = TOOLS.filter(
    ({ change }) => !change || (!readOnly && typeof host[change.needs] === 'function'),
  );
  const turns = Turns.of(host);

  async function run(name: string, args: unknown, pace: Pace): Promise<string> {
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool)
      throw new ToolFailure(
        `There is no tool "${name}". The tools are ${tools.map((known) => known.name).join(', ')}.`,
        'unknown-tool',
      );
    const checkedArgs = checked(args ?? {}, tool.inputSchema, '') as never;
    const work = async (): Promise<string> => {
      await pace.breathe();
      return tool.run(new Workspace(host, runner, pace), checkedArgs);
    };
    return tool.change ? turns.change(pace, work) : turns.read(pace, work);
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
        return { content: [{ type: 'text', text: await run(name, args, new Pace(signal)) }] };
      } catch (error) {
        return failed(error, signal?.aborted ?? false);
      }
    },
  };
}
