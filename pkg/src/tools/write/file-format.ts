// The line ends and the byte order mark that a file keeps when all that it holds is replaced.
import type { Pace } from '../../core/pace.js';
import { type AllowedFile, piecesOf } from '../disk/chunks.js';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const MARK = [0xef, 0xbb, 0xbf];

export interface FileFormat {
  hasMark: boolean;
  /** It has line ends, and each is CRLF. */
  isCrlf: boolean;
}

/** Reads as far as the first LF that has no CR. */
export async function formatOf(file: AllowedFile, pace: Pace): Promise<FileFormat> {
  const start: number[] = [];
  let isCrlf = false;
  let lastByte: number | undefined;
  reading: for await (const piece of piecesOf(file, pace)) {
    start.push(...piece.subarray(0, MARK.length - start.length));
    for (let at = piece.indexOf(LINE_FEED); at >= 0; at = piece.indexOf(LINE_FEED, at + 1)) {
      isCrlf = (at === 0 ? lastByte : piece[at - 1]) === CARRIAGE_RETURN;
      if (!isCrlf) break reading;
    }
    lastByte = piece.at(-1);
  }
  return { hasMark: MARK.every((byte, at) => start[at] === byte), isCrlf };
}

export function inFormat({ hasMark, isCrlf }: FileFormat, contents: string): string {
  const mark = hasMark && !contents.startsWith('\ufeff') && contents !== '' ? '\ufeff' : '';
  return mark + (isCrlf && !contents.includes('\r') ? contents.replaceAll('\n', '\r\n') : contents);
}
