// read_file and read_multiple_files.
import type { ToolResult } from '../../api.js';
import type { Pace } from '../../core/pace.js';
import { quote } from '../../quoting.js';
import { type AllowedFile, firstBytesOf, wholeFile } from '../disk/chunks.js';
import { ToolFailure, asFailure, pathFailure } from '../failure.js';
import { counted, inQuotes, withNotes } from '../output.js';
import { abridged, bytesIn } from '../size.js';
import type { Tool } from '../tool.js';
import { type Part, type Position, excerpt } from './excerpt.js';
import { MAX_IMAGE_BYTES, SIGNATURE_BYTES, base64Of, imageTypeOf } from './image.js';

const DEFAULT_LINES = 2000;
const LOSSY = '\ufffd may stand for bytes that are not UTF-8. Writing this text back would lose them.';
const BINARY = 'is a binary or UTF-16 file, so it cannot be shown as text.';
/** What each of several files is sure to get, if there is that much for all. */
const RESERVED_BYTES = 500;

function noteOnRest({ line, column }: Position): string {
  return column
    ? `Cut inside line ${line}. Call read_file with offset ${line} and column ${column} for more.`
    : `Cut before line ${line}. Call read_file with offset ${line} for more.`;
}

/** The text as the file has it, with a note if that is not all of it. Undefined for a binary file. */
async function readText(file: AllowedFile, part: Part, pace: Pace): Promise<string | undefined> {
  const { bytes, isBinary, next, totalLines } = await excerpt(file, part, pace);
  if (isBinary) return undefined;
  if (totalLines === 0) return withNotes([], ['The file is empty.']);
  if (totalLines !== undefined)
    throw pathFailure(file.path, `ends before that: it has ${counted(totalLines, 'line')}.`);
  // Only at the start of a file is U+FEFF a byte order mark.
  const ignoreBOM = part.start.line > 1 || part.start.column > 0;
  const text = new TextDecoder('utf-8', { ignoreBOM }).decode(bytes);
  const notes = text.includes('\ufffd') ? [LOSSY] : [];
  if (next) notes.push(noteOnRest(next));
  return notes.length > 0 ? withNotes([text.replace(/\n$/, '')], notes) : text;
}

async function readImage(file: AllowedFile, pace: Pace): Promise<ToolResult['content']> {
  const mimeType = imageTypeOf(await firstBytesOf(file, SIGNATURE_BYTES, pace));
  if (!mimeType) throw pathFailure(file.path, BINARY);
  const bytes = await wholeFile(file, MAX_IMAGE_BYTES, pace);
  if (!bytes)
    throw pathFailure(
      file.path,
      `is an image of over ${MAX_IMAGE_BYTES / 1e6} MB, which is too large to show.`,
    );
  const caption = `${inQuotes(file.path)} is an image (${mimeType}, ${counted(bytes.length, 'byte')}).`;
  return [
    { type: 'text', text: withNotes([], [caption]) },
    { type: 'image', data: base64Of(bytes), mimeType },
  ];
}

export const readFile: Tool<{ path: string; offset?: number; limit?: number; column?: number }> = {
  name: 'read_file',
  title: 'Read a file',
  description:
    'Reads a text file as it is, without line numbers, or shows a PNG, JPEG, GIF or WebP image. A long file is cut, with a note on how to go on. Use offset and limit to read a part.',
  parameters: {
    path: { type: 'string', description: 'The file, relative to the working directory or absolute.' },
    offset: {
      type: 'integer',
      minimum: 0,
      optional: true,
      description: 'The number of the first line to read. The first line is 1, as in search results.',
    },
    limit: { type: 'integer', minimum: 1, optional: true, description: 'How many lines to read, from 1 up.' },
    column: {
      type: 'integer',
      minimum: 0,
      optional: true,
      description: 'How many bytes of the first line to skip, to go on with a line that was cut.',
    },
  },
  async run(workspace, { path, offset = 1, limit = DEFAULT_LINES, column = 0 }, maxBytes) {
    const file = await workspace.file('read_file', path);
    const part = { start: { line: Math.max(offset, 1), column }, maxLines: limit, maxBytes };
    try {
      return (await readText(file, part, workspace.pace)) ?? (await readImage(file, workspace.pace));
    } catch (error) {
      throw asFailure(error, path);
    }
  },
};

export const readMultipleFiles: Tool<{ paths: string[] }> = {
  name: 'read_multiple_files',
  title: 'Read several files',
  description:
    'Reads several text files at once, each under a "==> path <==" heading. A file that cannot be read gets an error of its own and does not spoil the others. They share the room of one result.',
  parameters: {
    paths: {
      type: 'array',
      items: { type: 'string' },
      nonEmpty: true,
      maxItems: 100,
      description: 'Up to 100 files, relative to the working directory or absolute.',
    },
  },
  async run(workspace, { paths }, maxBytes) {
    const sections: string[] = [];
    const failures: ToolFailure[] = [];
    const reserved = Math.min(RESERVED_BYTES, maxBytes / paths.length);
    const noteBytes = bytesIn(noteOnRest({ line: DEFAULT_LINES, column: maxBytes })) + 8;
    let bytesLeft = maxBytes;
    for (const [index, path] of paths.entries()) {
      const share = bytesLeft - reserved * (paths.length - 1 - index);
      const heading = `==> ${abridged(quote(path), share / 2)} <==\n`;
      const room = share - bytesIn(heading);
      const part = { start: { line: 1, column: 0 }, maxLines: DEFAULT_LINES, maxBytes: room - noteBytes };
      let body: string | undefined;
      try {
        body = await readText(await workspace.file('read_multiple_files', path), part, workspace.pace);
        if (body === undefined) throw pathFailure(path, `${BINARY} If it is an image, use read_file.`);
      } catch (error) {
        workspace.pace.throwIfAborted();
        const { message, code } = asFailure(error, path);
        failures.push(new ToolFailure(abridged(message, Math.min(room - 12, RESERVED_BYTES)), code));
        body = `[Error: ${failures.at(-1)?.message}]`;
      }
      const section = heading + (body.endsWith('\n') ? body : `${body}\n`);
      sections.push(section);
      bytesLeft -= bytesIn(section) + 1;
    }
    if (failures.length === paths.length)
      throw new ToolFailure(failures.map(({ message }) => message).join('\n'), failures[0]?.code);
    return sections.join('\n');
  },
};
