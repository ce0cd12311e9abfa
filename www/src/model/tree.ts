// Arranges the listed paths for display. It judges nothing.
import { type ListedPath, readLine } from './path-list';
import { formatNumber } from './wording';

export const MAX_ENTRIES = 250_000;
export const MAX_CHARACTERS = 32_000_000;

export interface TreeEntry {
  /** Its place in {@link Tree.entries}. What is inside it follows, up to but not including `end`. */
  index: number;
  end: number;
  parent: TreeEntry | undefined;
  depth: number;
  name: string;
  /** A directory's ends in `/`. */
  path: string;
  kind: 'file' | 'directory' | 'link';
  target: string | undefined;
}

export interface Problem {
  line: number;
  message: string;
  fix?: string;
}

export interface Tree {
  /** In the order of display: each directory, then what is inside it. */
  entries: TreeEntry[];
  paths: string[];
  problems: Problem[];
  /** Why there is no tree. */
  refusal?: string;
}

interface Branch {
  children?: Map<string, Branch>;
  target?: string;
}

const refused = (limit: string): Tree => ({
  entries: [],
  paths: [],
  problems: [],
  refusal: `The playground takes up to ${limit}, and the Paths tab has more.`,
});

/** `find` marks no directories, so whatever has something inside it is one. */
function flatten(top: Branch): TreeEntry[] {
  const entries: TreeEntry[] = [];
  function visit(branch: Branch, parent: TreeEntry | undefined, prefix: string): void {
    const children = [...(branch.children ?? [])].toSorted(
      ([name, one], [otherName, other]) =>
        Number(!one.children) - Number(!other.children) || (name < otherName ? -1 : 1),
    );
    for (const [name, child] of children) {
      const { target } = child;
      const kind = target !== undefined ? 'link' : child.children ? 'directory' : 'file';
      // A joined string is flat in memory, which makes each later copy into wasm quicker.
      const path = [prefix, name, kind === 'directory' ? '/' : ''].join('');
      const depth = parent ? parent.depth + 1 : 0;
      const entry: TreeEntry = { index: entries.length, end: 0, parent, depth, name, path, kind, target };
      entries.push(entry);
      if (child.children) visit(child, entry, `${prefix}${name}/`);
      entry.end = entries.length;
    }
  }
  visit(top, undefined, '');
  return entries;
}

export function buildTree(list: string, ignoreFiles: readonly string[]): Tree {
  const top: Branch = {};
  const problems: Problem[] = [];
  const doubts: Problem[] = [];
  let count = 0;
  let characters = list.length;

  function add({ names, isDirectory, target }: ListedPath): void {
    let branch = top;
    let length = 0;
    for (const [at, name] of names.entries()) {
      length += name.length + 1;
      const children = (branch.children ??= new Map<string, Branch>());
      const known = children.get(name);
      children.set(name, (branch = known ?? {}));
      if (known) continue;
      count += 1;
      // A directory that no line names gets a path of its own too.
      if (at < names.length - 1) characters += length;
    }
    if (target !== undefined) branch.target = target;
    else if (isDirectory) branch.children ??= new Map();
  }

  const tooLong = `${formatNumber(MAX_CHARACTERS)} characters of paths`;
  if (characters > MAX_CHARACTERS) return refused(tooLong);
  for (const name of ignoreFiles) add({ names: name.split('/'), isDirectory: false });
  for (const [at, line] of list.split(/\r\n?|\n/).entries()) {
    const listed = readLine(line);
    if (typeof listed === 'string')
      problems.push({ line: at + 1, message: `this line is left out: ${listed}` });
    else {
      add(listed);
      if (listed.doubt) doubts.push({ line: at + 1, ...listed.doubt });
    }
    if (count + problems.length > MAX_ENTRIES) return refused(`${formatNumber(MAX_ENTRIES)} paths`);
    if (characters > MAX_CHARACTERS) return refused(tooLong);
  }
  const entries = flatten(top);
  return { entries, paths: entries.map(({ path }) => path), problems: [...problems, ...doubts] };
}
