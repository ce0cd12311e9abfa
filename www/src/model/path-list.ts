// The text of the Paths tab: one entry a line, as `git ls-files` and `find` print them.
import { formatNumber } from './wording';

export const MAX_LINE_LENGTH = 4096;
export const ARROW = ' -> ';
const QUOTED = /^"((?:[^"\\]|\\.)*)"(?=$| -> )/su;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

export interface ListedPath {
  names: string[];
  isDirectory: boolean;
  target?: string;
  /** The line is read as it is written, but was likely meant otherwise. */
  doubt?: { message: string; fix?: string };
}

/** Git quotes an unusual name as C would, with each byte beyond ASCII in octal. */
export function unescapeName(quoted: string): string {
  return quoted.replaceAll(/(?:\\[0-3][0-7]{2})+|\\(.)/gsu, (octals: string, letter?: string) => {
    if (letter !== undefined) return ESCAPES[letter] ?? letter;
    const bytes = Uint8Array.from(octals.slice(1).split('\\'), (octal) => parseInt(octal, 8));
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  });
}

/** The line that {@link readLine} reads back as this very path. */
export function toLine(path: string): string {
  if (!/^["\s]|[\n\r]| -> /.test(path) && !doubtAbout(path)) return path;
  return `"${path.replaceAll(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}

export function splitLink(line: string): [path: string, target?: string] {
  const quoted = QUOTED.exec(line);
  const end = quoted ? quoted[0].length : line.indexOf(ARROW);
  const path = quoted ? unescapeName(quoted[1] ?? '') : end < 0 ? line : line.slice(0, end);
  if (end < 0 || end === line.length) return [path];
  const target = line.slice(end + ARROW.length);
  const quotedTarget = QUOTED.exec(target);
  return [path, quotedTarget ? unescapeName(quotedTarget[1] ?? '') : target];
}

export const isOutside = (path: string): boolean => /^(\/|[a-z]:[\\/.]|\\\\)|(^|\/)\.\.(\/|$)/i.test(path);

/** Quotes say that a name is meant as it is. */
function doubtAbout(line: string): ListedPath['doubt'] {
  if (line.startsWith('"') || line.trim() === '') return undefined;
  if (/[├└]─|^[|`]-- /.test(line))
    return { message: 'this is one line of a tree, and is read as a name; paste the whole tree at once' };
  if (line !== line.trim())
    return { message: 'the space at its start or end is read as part of the name', fix: line.trim() };
  if (line.includes('\\'))
    return {
      message: 'only / separates names here, so \\ is read as part of one',
      fix: line.replaceAll('\\', '/'),
    };
  if (/\t| {2}/.test(line))
    return { message: 'these columns are read as one name', fix: line.replaceAll(/\s*(\t| {2})\s*/g, '\n') };
  return undefined;
}

/** The entry, or why the line is left out. A blank line, like `.`, is an entry with no names. */
export function readLine(line: string): ListedPath | string {
  if (line.length > MAX_LINE_LENGTH) return `it is over ${formatNumber(MAX_LINE_LENGTH)} characters long`;
  const [path, target] = splitLink(line.trim() === '' ? '' : line);
  const names = path.split('/').filter((name) => name !== '' && name !== '.');
  if (isOutside(path)) return 'paths here start at the top of the project, as "find ." prints them';
  if (path.includes('\0') || target?.includes('\0')) return 'no name can hold a NUL';
  if (target === '') return 'the link has no target';
  return { names, isDirectory: path.endsWith('/'), target, doubt: doubtAbout(line) };
}
