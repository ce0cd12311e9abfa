// The text of the Paths tab: one entry a line, as `git ls-files` and `find` print them.
import { formatNumber } from './wording';

const MAX_LINE_LENGTH = 4096;
const ARROW = ' -> ';
const QUOTED = /^"((?:[^"\\]|\\.)*)"(?=$| -> )/su;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

export interface ListedPath {
  names: string[];
  isDirectory: boolean;
  target?: string;
}

/** Git quotes an unusual name as C would, with each byte beyond ASCII in octal. */
function unescape(quoted: string): string {
  return quoted.replaceAll(/(?:\\[0-3][0-7]{2})+|\\(.)/gsu, (octals: string, letter?: string) => {
    if (letter !== undefined) return ESCAPES[letter] ?? letter;
    const bytes = Uint8Array.from(octals.slice(1).split('\\'), (octal) => parseInt(octal, 8));
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  });
}

/** The line that {@link readLine} reads back as this very path. */
export function toLine(path: string): string {
  if (!/^"|^\s*$|[\n\r]| -> /.test(path)) return path;
  return `"${path.replaceAll(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}

function splitLink(line: string): [path: string, target?: string] {
  const quoted = QUOTED.exec(line);
  const end = quoted ? quoted[0].length : line.indexOf(ARROW);
  const path = quoted ? unescape(quoted[1] ?? '') : end < 0 ? line : line.slice(0, end);
  if (end < 0 || end === line.length) return [path];
  const target = line.slice(end + ARROW.length);
  const quotedTarget = QUOTED.exec(target);
  return [path, quotedTarget ? unescape(quotedTarget[1] ?? '') : target];
}

/** The entry, or why the line is left out. A blank line, like `.`, is an entry with no names. */
export function readLine(line: string): ListedPath | string {
  if (line.length > MAX_LINE_LENGTH) return `it is over ${formatNumber(MAX_LINE_LENGTH)} characters long`;
  const [path, target] = splitLink(line.trim() === '' ? '' : line);
  const names = path.split('/').filter((name) => name !== '' && name !== '.');
  if (/^(\/|[a-z]:[\\/])/i.test(path) || names.includes('..'))
    return 'paths here start at the top of the project, as "find ." prints them';
  if (path.includes('\0') || target?.includes('\0')) return 'no name can hold a NUL';
  if (target === '') return 'the link has no target';
  return { names, isDirectory: path.endsWith('/'), target };
}
