// The lines round a search's matches, which a second reading of the file takes out.
import type { Pace } from '../../core/pace.js';
import { type AllowedFile, piecesOf } from '../disk/chunks.js';

const LINE_FEED = 10;
/** As much as is shown of a long line that matches. */
const MAX_LINE_BYTES = 400;

function shownText(bytes: Uint8Array, line: number): string {
  const isCut = bytes.length > MAX_LINE_BYTES;
  // As a stream, the decoder holds back a character that is cut in two.
  const decoder = new TextDecoder('utf-8', { ignoreBOM: line > 1 });
  const text = decoder.decode(bytes.subarray(0, MAX_LINE_BYTES), { stream: isCut });
  return isCut ? `${text}…` : text.replace(/\r?\n$/, '');
}

/** The text of each of the lines `wanted` that the file has, by number. A long one is cut. */
export async function linesOf(
  file: AllowedFile,
  wanted: ReadonlySet<number>,
  pace: Pace,
): Promise<Map<number, string>> {
  const lines = new Map<number, string>();
  // One byte more than is shown tells whether the line is cut.
  const kept = new Uint8Array(MAX_LINE_BYTES + 1);
  let [line, length] = [1, 0];
  for await (const piece of piecesOf(file, pace)) {
    for (let start = 0; start < piece.length;) {
      const end = piece.indexOf(LINE_FEED, start) + 1 || piece.length;
      if (wanted.has(line)) {
        const part = piece.subarray(start, Math.min(end, start + kept.length - length));
        kept.set(part, length);
        length += part.length;
      }
      start = end;
      if (piece[end - 1] !== LINE_FEED) continue;
      if (length > 0) lines.set(line, shownText(kept.subarray(0, length), line));
      if (lines.size === wanted.size) return lines;
      [line, length] = [line + 1, 0];
    }
  }
  if (length > 0) lines.set(line, shownText(kept.subarray(0, length), line));
  return lines;
}
