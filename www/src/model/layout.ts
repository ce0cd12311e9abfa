// Turns the tree and the switches into what `createGuard` takes.
import type { Contents, GuardOptions, Layout } from 'agentsignore';
import type { Settings } from './scene';
import type { Tree, TreeEntry } from './tree';

export const PLACES = {
  posix: { cwd: '/home/me/project', home: '/home/me' },
  windows: { cwd: 'C:\\Users\\me\\project', home: 'C:\\Users\\me' },
};

const IGNORE_CASE = { unknown: undefined, sensitive: false, insensitive: true };

export function guardOptions({ platform, ignoreVcs, case: letterCase }: Settings): GuardOptions {
  return { ...PLACES[platform], platform, ignoreCase: IGNORE_CASE[letterCase], ignoreVcs };
}

/** The contents of the files that hold rules, by path. */
export type PlacedRules = ReadonlyMap<string, Contents>;

/** A verdict's `resolved` as the Paths tab would spell it. Undefined if it is outside the project. */
export function pathInProject(resolved: string, { cwd = '', platform }: GuardOptions): string | undefined {
  const [path, top] = [resolved, cwd].map((name) =>
    platform === 'windows' ? name.replaceAll('\\', '/') : name,
  );
  return `${path}/`.startsWith(`${top}/`) ? path?.slice(`${top}/`.length) : undefined;
}

/**
 * The entries that a guard must be told of to classify the tree's paths, which is quickest with few. It takes any
 * other path for what its spelling says, but `.git` marks a repository, a name with `~` might be an 8.3 alias,
 * and a link may lead to a directory or to a file of rules.
 */
export function skeletonOf({ entries }: Tree): TreeEntry[] {
  const targets = entries.flatMap(({ target }) => target?.split(/[\\/]/) ?? []);
  const needed = new Set(['.git', ...targets]);
  return entries.filter(
    ({ kind, name }) => (kind !== 'file' && targets.length > 0) || needed.has(name) || name.includes('~'),
  );
}

export function layoutOf(entries: readonly TreeEntry[], rules: PlacedRules): Required<Layout> {
  // Without a prototype, `__proto__` is a name like any other.
  const files: Record<string, Contents> = Object.create(null);
  const symlinks: Record<string, string> = Object.create(null);
  const directories: string[] = [];
  for (const [path, contents] of rules) files[path] = contents;
  for (const { path, kind, target } of entries) {
    if (target !== undefined) symlinks[path] = target;
    else if (kind === 'directory') directories.push(path);
    else files[path] ??= '';
  }
  return { files, symlinks, directories };
}
