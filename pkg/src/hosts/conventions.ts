import type { DirentLike, Kind } from '../api.js';

/** An error in the shape of Node's, whose code the tools turn into words. */
export function hostError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

export function kindOf(entry: Omit<DirentLike, 'name'>): Kind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}
