// Takes some lines out of a file without holding the rest of it.
import type { Pace } from '../../core/pace.js';
import { type AllowedFile, piecesOf } from '../disk/chunks.js';
import { bytesIn, characterStart } from '../size.js';

const LINE_FEED = 10;
/** As git does, a file is taken for binary if it has a NUL this early. */
const SNIFFED_BYTES = 8000;
/** Room for any one character, so that each excerpt gets further. */
const MIN_BYTES = 12;

export interface Position {
  /** From 1. */
  line: number;
  /** In bytes, from 0. */
  column: number;
}

export interface Part {
  start: Position;
  maxLines: number;
  maxBytes: number;
}

export interface Excerpt {
  bytes: Uint8Array;
  isBinary: boolean;
  /** Where the file goes on, if it does. */
  next?: Position;
  /** How many lines the file has, if it ended before the excerpt began. */
  totalLines?: number;
}

export async function excerpt(file: AllowedFile, part: Part, pace: Pace): Promise<Excerpt> {
  const { start, maxLines } = part;
  const maxBytes = Math.max(part.maxBytes, MIN_BYTES);
  // One byte more than fits tells whether the file goes on.
  const taken = new Uint8Array(maxBytes + 1);
  const at: Position = { line: 1, column: 0 };
  let length = 0;
  let unsniffed = SNIFFED_BYTES;
  for await (const chunk of piecesOf(file, pace)) {
    if (chunk.subarray(0, unsniffed).includes(0)) return { bytes: new Uint8Array(), isBinary: true };
    unsniffed = Math.max(unsniffed - chunk.length, 0);
    const wanted = chunk.subarray(length > 0 ? 0 : skip(chunk, at, start)).subarray(0, taken.length - length);
    taken.set(wanted, length);
    length += wanted.length;
    if (length === taken.length && unsniffed === 0) break;
  }
  if (length === 0)
    return { bytes: new Uint8Array(), isBinary: false, totalLines: at.line - Number(at.column === 0) };
  const bytes = taken.subarray(0, length);
  return { ...cut(bytes, at, { lines: maxLines, bytes: bytesThatFit(bytes, maxBytes) }), isBinary: false };
}

/** A byte that is not UTF-8 is shown as U+FFFD, which is three. So it is the text as shown that is measured. */
function bytesThatFit(bytes: Uint8Array, maxBytes: number): number {
  let length = maxBytes;
  const shown = (): string => new TextDecoder().decode(bytes.subarray(0, length), { stream: true });
  while (bytesIn(shown()) > maxBytes) length = Math.floor(length * 0.75);
  return length;
}

/** Moves `at` towards `start`, and says how much of the chunk that took. */
function skip(chunk: Uint8Array, at: Position, start: Position): number {
  let index = 0;
  for (; at.line < start.line; at.line += 1, at.column = 0) {
    const end = chunk.indexOf(LINE_FEED, index);
    if (end < 0) {
      at.column += chunk.length - index;
      return chunk.length;
    }
    index = end + 1;
  }
  const lineEnd = chunk.indexOf(LINE_FEED, index);
  const skipped = Math.min(start.column - at.column, (lineEnd < 0 ? chunk.length : lineEnd) - index);
  at.column += skipped;
  return index + skipped;
}

/** Ends after the last whole line that fits, or inside the first if that alone is too long. */
function cut(
  bytes: Uint8Array,
  start: Position,
  limits: { lines: number; bytes: number },
): Pick<Excerpt, 'bytes' | 'next'> {
  let [end, lines] = [0, 0];
  while (lines < limits.lines && end < bytes.length) {
    const next = bytes.indexOf(LINE_FEED, end) + 1 || bytes.length;
    if (next > limits.bytes) break;
    [end, lines] = [next, lines + 1];
  }
  if (end === bytes.length) return { bytes };
  if (lines > 0) return { bytes: bytes.subarray(0, end), next: { line: start.line + lines, column: 0 } };
  end = characterStart(bytes, limits.bytes);
  return { bytes: bytes.subarray(0, end), next: { line: start.line, column: start.column + end } };
}
