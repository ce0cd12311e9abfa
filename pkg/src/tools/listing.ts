// list_directory and directory_tree.
import { MAX_OUTPUT, counted, fitting, leftOut, shown, withNotes } from './output.js';
import { type Tool, object, pathOf } from './tool.js';
import type { Listing } from './workspace.js';

const MAX_ENTRIES = 2000;
/** The core counts depth in 32 bits. */
const MAX_DEPTH = 2 ** 31;

function line(listing: Listing, index: number, path: string): string {
  const kind = listing.kindAt(index);
  return shown(path) + (kind === 'symlink' ? ' (link)' : '') + (kind === 'other' ? ' (special file)' : '');
}

export const listDirectory: Tool<{ path: string; offset?: number }> = {
  name: 'list_directory',
  title: 'List a directory',
  description:
    'Lists the entries of one directory by name. Directories end in "/". Gitignored entries are left out, unless the directory itself is gitignored.',
  inputSchema: object(
    { path: pathOf('The directory') },
    {
      offset: {
        type: 'integer',
        minimum: 0,
        description: 'How many entries to skip, to go on with a listing that was cut.',
      },
    },
  ),
  async run(workspace, { path, offset = 0 }) {
    const listing = await workspace.list('list_directory', path, { maxDepth: 1 });
    const total = listing.paths.length;
    const lines = listing.paths
      .slice(offset, offset + MAX_ENTRIES)
      .map((entry, at) => line(listing, offset + at, entry.slice(listing.prefix.length)));
    lines.length = fitting(lines);
    const end = offset + lines.length;
    const notes = leftOut(listing);
    if (end < total)
      notes.unshift(`Cut after entry ${end} of ${total}. Call again with offset ${end} for more.`);
    if (lines.length === 0)
      notes.unshift(total ? `The directory has only ${counted(total, 'entry', 'entries')}.` : 'No entries.');
    return withNotes(lines, notes);
  },
};

function depthOf(path: string, start: number): number {
  let depth = 1;
  for (let at = path.indexOf('/', start); at >= 0 && at < path.length - 1; at = path.indexOf('/', at + 1))
    depth += 1;
  return depth;
}

/** The most levels that fit whole, and at least one. */
function depthThatFits(depths: readonly number[], paths: readonly string[]): number {
  const levels: { entries: number; size: number }[] = [];
  depths.forEach((depth, index) => {
    const level = (levels[depth - 1] ??= { entries: 0, size: 0 });
    level.entries += 1;
    level.size += (paths[index] as string).length + 1;
  });
  let [entries, size] = [0, 0];
  const over = levels.findIndex(
    (level) => (entries += level.entries) > MAX_ENTRIES || (size += level.size) > MAX_OUTPUT,
  );
  return over < 0 ? Infinity : Math.max(over, 1);
}

export const directoryTree: Tool<{ path: string; max_depth?: number }> = {
  name: 'directory_tree',
  title: 'Show a directory tree',
  description:
    'Lists every path below a directory, one a line. Directories end in "/", links are not followed and gitignored entries are left out. A large tree is shown to the depth that fits.',
  inputSchema: object(
    { path: pathOf('The directory') },
    {
      max_depth: {
        type: 'integer',
        minimum: 1,
        description: "How many levels to show. 1 shows only the directory's own entries.",
      },
    },
  ),
  async run(workspace, { path, max_depth: maxDepth = MAX_DEPTH }) {
    const listing = await workspace.list('directory_tree', path, { maxDepth: Math.min(maxDepth, MAX_DEPTH) });
    const { paths, prefix } = listing;
    const depths = paths.map((entry) => depthOf(entry, prefix.length));
    const depth = depthThatFits(depths, paths);
    const lines: string[] = [];
    for (let index = 0; index < paths.length && lines.length < MAX_ENTRIES; index += 1) {
      if ((depths[index] as number) <= depth) lines.push(line(listing, index, paths[index] as string));
    }
    lines.length = fitting(lines);
    const notes = leftOut(listing);
    if (lines.length < paths.length) {
      const rest = 'Call directory_tree on a subdirectory, or list_directory with an offset, for the rest.';
      notes.unshift(
        `Cut to ${lines.length} of ${paths.length} entries${depth === Infinity ? '' : `, at depth ${depth}`}. ${rest}`,
      );
    }
    if (paths.length === 0) notes.unshift('No entries.');
    return withNotes(lines, notes);
  },
};
