// read_file and read_multiple_files.
import type { Operation } from '../api.js';
import { type Position, excerpt } from './excerpt.js';
import { ToolFailure, asFailure } from './failure.js';
import { MAX_OUTPUT, MAX_REMARK, abridged, counted, shown, withNotes } from './output.js';
import { type Tool, object, pathOf, pathsOf } from './tool.js';
import type { Workspace } from './workspace.js';

const DEFAULT_LINES = 2000;
const LOSSY = '\ufffd may stand for bytes that are not UTF-8. Writing this text back would lose them.';

interface Part {
  start: Position;
  lines: number;
  bytes: number;
}

function noteOnRest({ line, column }: Position): string {
  return column
    ? `Cut inside line ${line}. Call read_file with offset ${line} and column ${column} for more.`
    : `Cut before line ${line}. Call read_file with offset ${line} for more.`;
}

/** The text as the file has it, with a note if that is not all of it. */
async function read(workspace: Workspace, operation: Operation, path: string, part: Part): Promise<string> {
  const file = await workspace.file(operation, path);
  const { bytes, isBinary, next, totalLines } = await excerpt(file, part.start, part, workspace.pace).catch(
    (error: unknown) => {
      throw asFailure(error, path);
    },
  );
  if (isBinary)
    throw new ToolFailure(`path "${path}" is a binary or UTF-16 file, so it cannot be shown as text.`);
  if (totalLines === 0) return withNotes([], ['The file is empty.']);
  if (totalLines !== undefined)
    throw new ToolFailure(`path "${path}" ends before that: it has ${counted(totalLines, 'line')}.`);
  // Only at the start of a file is U+FEFF a byte order mark.
  const ignoreBOM = part.start.line > 1 || part.start.column > 0;
  const text = new TextDecoder('utf-8', { ignoreBOM }).decode(bytes);
  const notes = text.includes('\ufffd') ? [LOSSY] : [];
  if (next) notes.push(noteOnRest(next));
  return notes.length > 0 ? withNotes([text.replace(/\n$/, '')], notes) : text;
}

export const readFile: Tool<{ path: string; offset?: number; limit?: number; column?: number }> = {
  name: 'read_file',
  title: 'Read a file',
  description: `Reads a text file as it is, without line numbers. A long file is cut after ${DEFAULT_LINES} lines or 100 KB, with a note on how to go on. Use offset and limit to read a part.`,
  inputSchema: object(
    { path: pathOf('The file') },
    {
      offset: {
        type: 'integer',
        minimum: 0,
        description: 'The number of the first line to read. The first line is 1, as in search results.',
      },
      limit: { type: 'integer', minimum: 1, description: 'How many lines to read.' },
      column: {
        type: 'integer',
        minimum: 0,
        description: 'How many bytes of the first line to skip, to go on with a line that was cut.',
      },
    },
  ),
  run(workspace, { path, offset = 1, limit = DEFAULT_LINES, column = 0 }) {
    return read(workspace, 'read_file', path, {
      start: { line: Math.max(offset, 1), column },
      lines: limit,
      bytes: MAX_OUTPUT,
    });
  },
};

export const readMultipleFiles: Tool<{ paths: string[] }> = {
  name: 'read_multiple_files',
  title: 'Read several files',
  description:
    'Reads several text files at once, each under a "==> path <==" heading. A file that cannot be read gets an error of its own and does not spoil the others. They share 100 KB.',
  inputSchema: object({ paths: pathsOf('The files') }),
  async run(workspace, { paths }) {
    const sections: string[] = [];
    const failures: ToolFailure[] = [];
    let room = MAX_OUTPUT;
    for (const [index, path] of paths.entries()) {
      const heading = `==> ${abridged(shown(path), MAX_REMARK)} <==\n`;
      room -= heading.length;
      // Each file leaves a little for each of those that follow.
      const bytes = Math.max(room - 1000 * (paths.length - 1 - index), 500);
      const body = await read(workspace, 'read_multiple_files', path, {
        start: { line: 1, column: 0 },
        lines: DEFAULT_LINES,
        bytes,
      }).catch((error: unknown) => {
        workspace.pace.throwIfAborted();
        const { message, code } = asFailure(error, path);
        failures.push(new ToolFailure(abridged(message, MAX_REMARK), code));
        return `[Error: ${failures.at(-1)?.message}]`;
      });
      room -= body.length;
      sections.push(heading + body);
    }
    if (failures.length === paths.length)
      throw new ToolFailure(failures.map(({ message }) => message).join('\n'), failures[0]?.code);
    return sections.map((section) => (section.endsWith('\n') ? section : `${section}\n`)).join('\n');
  },
};
