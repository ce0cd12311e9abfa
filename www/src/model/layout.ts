// Turns the tree and the switches into what `createGuard` takes.
import type { GuardOptions, Layout } from 'agentsignore';
import type { IgnoreFile, Settings } from './scene';
import type { Tree, TreeEntry } from './tree';

export const PLACES = {
  posix: { cwd: '/home/me/project', home: '/home/me' },
  windows: { cwd: 'C:\\Users\\me\\project', home: 'C:\\Users\\me' },
};

const IGNORE_CASE = { unknown: undefined, sensitive: false, insensitive: true };

export function guardOptions({ platform, ignoreVcs, case: letterCase }: Settings): GuardOptions {
  return { ...PLACES[platform], platform, ignoreCase: IGNORE_CASE[letterCase], ignoreVcs };
}

/**
 * The entries that a guard must be told of, which are few enough to lay out at each keystroke. It takes any
 * other path for an ordinary file, but `.git` marks a repository, a name with `~` might be an 8.3 alias, and
 * a link's target is read if the link is an ignore file.
 */
export function skeletonOf({ entries }: Tree): TreeEntry[] {
  const needed = new Set(['.git', ...entries.flatMap(({ target }) => target?.split(/[\\/]/) ?? [])]);
  return entries.filter(({ kind, name }) => kind !== 'file' || needed.has(name) || name.includes('~'));
}

export function layoutOf(
  entries: readonly TreeEntry[],
  ignoreFiles: readonly IgnoreFile[],
): Required<Layout> {
  // Without a prototype, `__proto__` is a name like any other.
  const files: Record<string, string> = Object.create(null);
  const symlinks: Record<string, string> = Object.create(null);
  const directories: string[] = [];
  for (const { name, text } of ignoreFiles) files[name] = text;
  for (const { path, kind, target } of entries) {
    if (target !== undefined) symlinks[path] = target;
    else if (kind === 'directory') directories.push(path);
    else files[path] ??= '';
  }
  return { files, symlinks, directories };
}
