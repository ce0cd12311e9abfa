// Reads what people paste (the output of tree, ls -R, find, dir /s /b or git) as a list of paths.
import { ARROW, MAX_LINE_LENGTH, isOutside, splitLink, toLine, unescapeName } from './path-list';
import { splitLines, withoutNoise } from './pasted-lines';
import { MAX_CHARACTERS } from './tree';
import { formatNumber } from './wording';

interface Listed {
  /** With `/` between its names, and after a directory's if that is known. */
  path: string;
  target?: string;
  /** It is written without quotes, so that the Paths tab warns of anything odd in it. */
  isBare?: boolean;
}

export interface Listing {
  /** What it was taken for, if that is not plainly one path a line. */
  format?: 'tree' | 'ls';
  /** The lines of the Paths tab. */
  text: string;
  /** The directory that holds every path. */
  top?: {
    path: string;
    /** The lines if it is the project's top. */
    text: string;
    /** `outside` cannot be a path in a project; `named` heads the listing; `implied` may be by chance. */
    kind: 'outside' | 'named' | 'implied';
  };
}

const BRANCH = /^[\s│┃|]*(?:[├└╰┣┗][─━┬]*|[|`+\\]--+) ?/;
const BULLET = /^(\s*)[-*+] (?:`(.*)`|(.*))$/;
const ICON = /^[📦📂📁📄📜\p{Co}] ?/u;
const TREE_REMARK = /^(?:\d+ director(?:y|ies)(?:, \d+ files?)?$|No subfolders exist)/;

const MODE = /^([-dlbcps])[-rwxsStT]{9}\S*\s+\d+\s/;
const TIME = String.raw`\d\d:\d\d(?::[\d.]+)?`;
const MONTH = String.raw`(?:\p{L}{3,}\.?|\d\d?[月월])`;
const DAY = String.raw`(?:${MONTH}\s+\d\d?|\d\d?\.?\s+${MONTH})`;
const DATE = String.raw`(?:${DAY}\s+(?:${TIME}|\d{4})|\d{4}-\d\d-\d\d ${TIME}(?: [+-]\d{4})?)`;
/** What `ls -l` prints before a name: the mode, and so on up to the size and the date. */
const LONG_FORMAT = new RegExp(String.raw`${MODE.source}.*?\s[\d.,]+[BKMGT]?\s+${DATE} +`, 'u');

const WINDOWS_TABLE = /^\s*Directory(?: of|:) [A-Z]:\\/;
/** What `du`, `find -ls`, `git ls-tree` and `git status -s` print before a path. */
const LEADING_COLUMNS =
  /^(?:\s*[\d.,]+[BKMGT]?\t|\s*\d+\s+\d+ [-dl][-rwxsStT]{9}|\d{6} .*\t|(?:[MADRU?!][ MADU?!]| ?[MAD]) )/;

/** `-F` marks programs and links. */
const withoutTypeMark = (name: string): string => name.replace(/(?<=.)[*@]$/, '');

const indentOf = (line: string): number => (BRANCH.exec(line) ?? /^[\s│┃|]*/.exec(line))?.[0].length ?? 0;

/** A name belongs to the nearest one above it that starts further left. */
function readTree(lines: readonly string[]): Listed[] {
  const above: { indent: number; path: string }[] = [];
  return lines.flatMap((line): Listed[] => {
    const indent = indentOf(line);
    // Sizes and modes come in brackets before a name, and a README puts comments after it.
    const text = line
      .slice(indent)
      .replace(ICON, '')
      .replaceAll(/^\[[^\]]*\] {2}|\s+(?:#|\/\/) .*$| {2}\[[^\]]*\]$/g, '');
    if (text === '' || TREE_REMARK.test(line)) return [];
    const [written, target] = splitLink(text);
    const name = /^[A-Z]:/.test(written) ? written.replaceAll('\\', '/') : unescapeName(written);
    while ((above.at(-1)?.indent ?? -1) >= indent) above.pop();
    const parent = above.at(-1)?.path.replace(/\/?$/, '/') ?? '';
    // `tree -f` prints whole paths.
    const isWhole = name.startsWith(parent) && name !== parent;
    const path = (isWhole ? '' : parent) + withoutTypeMark(name);
    above.push({ indent, path });
    return [{ path, target: target && withoutTypeMark(target) }];
  });
}

const isHeading = (line: string, at: number, lines: readonly string[]): boolean =>
  line.endsWith(':') && !lines[at - 1];

/** On a terminal, `ls` quotes a name as a shell would. */
const unquote = (name: string): string =>
  /^(['"]).*\1[/*@]?$/.test(name) ? name.replaceAll(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3') : name;

function namesOnLsLine(line: string): Listed[] {
  const long = LONG_FORMAT.exec(line);
  if (!long)
    return line
      .trim()
      .split(/\s{2,}|\t/)
      .map((name) => ({ path: withoutTypeMark(unquote(name)) }));
  const [name = '', target] = line.slice(long[0].length).split(ARROW).map(unquote);
  return [{ path: long[1] === 'd' ? name.replace(/\/?$/, '/') : withoutTypeMark(name), target }];
}

function readLs(lines: readonly string[]): Listed[] {
  const directoryOf = (heading: string): string => unquote(heading.slice(0, -1)).replace(/\/*$/, '/');
  // BSD's `ls` gives the first directory no heading. It is the parent of the next.
  let directory = directoryOf(lines.find(isHeading) ?? '.:').replace(/[^/]*\/$/, '');
  const listed: Listed[] = isHeading(lines[0] ?? '', 0, lines) ? [] : [{ path: directory }];
  for (const [at, line] of lines.entries()) {
    if (isHeading(line, at, lines)) listed.push({ path: (directory = directoryOf(line)) });
    else if (line !== '' && !/^total [\d.,]+[A-Z]?$/.test(line))
      for (const { path: name, target } of namesOnLsLine(line))
        if (!/^\.\.?\/?$/.test(name)) listed.push({ path: directory + name, target });
  }
  return listed;
}

/** Where `/` is in use, a `\` may be part of a name, and is left for the line's own warning. */
function readPlain(lines: readonly string[]): Listed[] {
  const isWindows = !lines.some((line) => /\/|^"(?![A-Z]:\\)/.test(line));
  return lines
    .filter((line) => line !== '')
    .map((line) => {
      const written = line.trim();
      const [path, target] = splitLink(isWindows ? written.replaceAll('\\', '/') : written);
      return { path, target, isBare: !written.startsWith('"') };
    });
}

function topOf(listed: readonly Listed[], format: Listing['format']): Listing['top'] {
  const paths = listed.map(({ path }) => path.replace(/^\.\/(?=.)/, '').replace(/(?<=.)\/$/, ''));
  const [first = '', second] = paths;
  if (second === undefined) return undefined;
  // `dir /s /b` starts with what is inside the top, and `find` with the top itself.
  const isFromDir = format === undefined && /^[a-z]:\//i.test(first);
  const isNamed = !isFromDir && paths.slice(1).every((path) => path.startsWith(`${first}/`));
  let prefix = isNamed ? `${first}/` : first.slice(0, first.lastIndexOf('/') + 1);
  for (const path of paths) while (!`${path}/`.startsWith(prefix)) prefix = prefix.replace(/[^/]*\/$/, '');
  if (prefix === '' || prefix === './') return undefined;
  const below = listed
    .map((entry) => ({ ...entry, path: entry.path.replace(/^\.\//, '').slice(prefix.length) }))
    .filter(({ path }) => path !== '');
  const kind = isOutside(prefix) || prefix.startsWith('~/') ? 'outside' : isNamed ? 'named' : 'implied';
  return { path: prefix, text: textOf(below), kind };
}

function textOf(listed: readonly Listed[]): string {
  const lineOf = ({ path, target, isBare }: Listed): string =>
    (isBare ? path : toLine(path)) + (target === undefined ? '' : ARROW + toLine(target));
  return listed.map(lineOf).join('\n');
}

function formatOf(lines: readonly string[]): Listing['format'] {
  const isLs = lines.some((line, at) => isHeading(line, at, lines) || MODE.test(line));
  function opensOutline(line: string, at: number): boolean {
    const next = lines[at + 1] ?? '';
    if (line === '' || indentOf(next) <= indentOf(line)) return false;
    // Below a name that is not marked as a directory, one space is more likely a slip than a level.
    return line.endsWith('/') || /^(?:\t| {2})[^/\\]*\/?$/.test(next);
  }
  if (lines.some((line, at) => BRANCH.test(line) || (!isLs && opensOutline(line, at)))) return 'tree';
  return isLs ? 'ls' : undefined;
}

/** Why the lines cannot be read, where they would pass for paths that they are not. */
function whyUnreadable(lines: readonly string[]): string | undefined {
  if (lines.some((line) => WINDOWS_TABLE.test(line)))
    return 'That is a table of files. Paste the output of dir /s /b, or of Get-ChildItem -Recurse -Name.';
  // `ls -m` prints no path below a directory, other than in a heading.
  if (
    lines.some((line) => line.split(', ').length > 2) &&
    !lines.some((line) => /\/\w/.test(line) && !line.endsWith(':'))
  )
    return 'That has several names on a line. Paste the output of git ls-files, or of find . alone.';
  const hasColumns =
    (LEADING_COLUMNS.test(lines[0] ?? '') &&
      lines.every((line) => line === '' || LEADING_COLUMNS.test(line))) ||
    lines.some((line) => MODE.test(line) && !LONG_FORMAT.test(line));
  return hasColumns
    ? 'That has other columns before its paths. Paste the output of git ls-files, or of find . alone.'
    : undefined;
}

/** A list in Markdown is an outline. */
function withoutBullets(lines: readonly string[]): readonly string[] {
  const isList = lines.every((line) => line === '' || BULLET.test(line));
  return isList ? lines.map((line) => line.replace(BULLET, '$1$2$3')) : lines;
}

/** Throws an error for the user to read if the text is a listing that cannot be read. */
export function readListing(pasted: string): Listing {
  const all = splitLines(pasted);
  // No listing has such a line, and the Paths tab says what is wrong with it.
  if (all.some(({ length }) => length > MAX_LINE_LENGTH)) return { text: all.join('\n') };
  const lines = withoutBullets(withoutNoise(all));
  const refusal = whyUnreadable(lines);
  if (refusal) throw new Error(refusal);
  const format = formatOf(lines);
  const listed = format === 'tree' ? readTree(lines) : format === 'ls' ? readLs(lines) : readPlain(lines);
  if (listed.reduce((sum, { path }) => sum + path.length, 0) > MAX_CHARACTERS)
    throw new Error(
      `The playground takes up to ${formatNumber(MAX_CHARACTERS)} characters of paths, and that has more.`,
    );
  return { format, text: textOf(listed), top: topOf(listed, format) };
}
