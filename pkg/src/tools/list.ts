// list_directory, directory_tree and find_files.
import { quote } from '../quoting.js';
import type { Listing } from './disk/workspace.js';
import { counted, leftOut, withNotes } from './output.js';
import { checkedPatterns } from './patterns.js';
import { linesThatFit } from './size.js';
import type { Tool } from './tool.js';

const MAX_ENTRIES = 2000;
/** The core counts depth in 32 bits. */
const MAX_DEPTH = 2 ** 31;

const MARKS = { file: '', directory: '', symlink: ' (link)', other: ' (special file)' };

const pathLine = (listing: Listing, index: number): string =>
  quote(listing.paths[index] as string) + MARKS[listing.kindAt(index)];

const nameLine = (listing: Listing, index: number): string =>
  quote(listing.nameAt(index)) + MARKS[listing.kindAt(index)];

/** The entries from `offset` that fit, with a note on how to go on. */
function page(
  listing: Listing,
  lineOf: typeof pathLine,
  { offset, maxBytes, ifEmpty }: { offset: number; maxBytes: number; ifEmpty: string },
): string {
  const total = listing.paths.length;
  const length = Math.min(total - offset, MAX_ENTRIES);
  const lines = Array.from({ length }, (_, at) => lineOf(listing, offset + at));
  lines.length = linesThatFit(lines, maxBytes);
  const end = offset + lines.length;
  const notes = leftOut(listing);
  if (end < total)
    notes.unshift(`Cut after entry ${end} of ${total}. Call again with offset ${end} for more.`);
  if (lines.length === 0)
    notes.unshift(total ? `The listing has only ${counted(total, 'entry', 'entries')}.` : ifEmpty);
  return withNotes(lines, notes);
}

const DIRECTORY = {
  type: 'string',
  description: 'The directory, relative to the working directory or absolute.',
} as const;

const OFFSET = {
  type: 'integer',
  minimum: 0,
  optional: true,
  description: 'How many entries to skip, to go on with a listing that was cut.',
} as const;

export const listDirectory: Tool<{ path: string; offset?: number }> = {
  name: 'list_directory',
  title: 'List a directory',
  description:
    'Lists the entries of one directory by name. Directories end in "/". Gitignored entries are left out, unless the directory itself is gitignored.',
  parameters: { path: DIRECTORY, offset: OFFSET },
  async run(workspace, { path, offset = 0 }, maxBytes) {
    const listing = await workspace.list('list_directory', path, { maxDepth: 1 });
    return page(listing, nameLine, { offset, maxBytes, ifEmpty: 'No entries.' });
  },
};

export const findFiles: Tool<{ path: string; pattern: string; offset?: number }> = {
  name: 'find_files',
  title: 'Find files by name',
  description:
    'Finds the files below a directory whose paths match a glob, one a line in order of name. Links are not followed and gitignored files are left out.',
  parameters: {
    path: DIRECTORY,
    pattern: {
      type: 'string',
      nonEmpty: true,
      description:
        'A glob as in .gitignore. "*.{ts,tsx}" matches a name at any depth, and "src/**/*.test.js" a path relative to path. One that ends in "/" finds all the files below such a directory.',
    },
    offset: OFFSET,
  },
  async run(workspace, { path, pattern, offset = 0 }, maxBytes) {
    // An ignore file's line takes in all below a directory that it matches. `!*/` leaves just the files, as for a glob.
    const includes = checkedPatterns(pattern.endsWith('/') ? [pattern] : [pattern, '!*/'], 'pattern');
    const listing = await workspace.list('directory_tree', path, { includes });
    const ifEmpty =
      'No files match. The pattern is a glob, relative to path. To match a part of a name, write "*word*".';
    return page(listing, pathLine, { offset, maxBytes, ifEmpty });
  },
};

/** The most levels of a listing that fit whole, and at least one. Infinity if all do. */
function depthThatFits(listing: Listing, maxBytes: number): number {
  const levels: number[][] = [];
  for (let index = 0; index < listing.paths.length; index += 1)
    (levels[listing.depthAt(index) - 1] ??= []).push(index);
  const shallowFirst = levels.flat();
  const lines = shallowFirst.slice(0, MAX_ENTRIES).map((index) => pathLine(listing, index));
  const firstLeftOut = shallowFirst[linesThatFit(lines, maxBytes)];
  return firstLeftOut === undefined ? Infinity : Math.max(listing.depthAt(firstLeftOut) - 1, 1);
}

export const directoryTree: Tool<{ path: string; max_depth?: number }> = {
  name: 'directory_tree',
  title: 'Show a directory tree',
  description:
    'Lists every path below a directory, one a line. Directories end in "/", links are not followed and gitignored entries are left out. A large tree is shown to the depth that fits.',
  parameters: {
    path: DIRECTORY,
    max_depth: {
      type: 'integer',
      minimum: 1,
      optional: true,
      description: "How many levels to show. 1 shows only the directory's own entries.",
    },
  },
  async run(workspace, { path, max_depth: maxDepth = MAX_DEPTH }, maxBytes) {
    const listing = await workspace.list('directory_tree', path, { maxDepth: Math.min(maxDepth, MAX_DEPTH) });
    const total = listing.paths.length;
    const depth = depthThatFits(listing, maxBytes);
    const lines: string[] = [];
    for (let index = 0; index < total && lines.length < MAX_ENTRIES; index += 1)
      if (listing.depthAt(index) <= depth) lines.push(pathLine(listing, index));
    lines.length = linesThatFit(lines, maxBytes);
    const notes = leftOut(listing);
    if (lines.length < total) {
      const rest = 'Call directory_tree on a subdirectory, or list_directory with an offset, for the rest.';
      notes.unshift(`Cut to ${lines.length} of ${total} entries, at depth ${depth}. ${rest}`);
    }
    if (total === 0) notes.unshift('No entries.');
    return withNotes(lines, notes);
  },
};
