import type { DirentLike, Host, Kind } from '../api.js';

/** An error in the shape of Node's, whose code the tools turn into words. */
export function hostError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

export function areEqual(one: Uint8Array, other: Uint8Array): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at += 1) if (one[at] !== other[at]) return false;
  return true;
}

/** `now` is undefined for a file that is gone. */
export function expectUnchanged(now: Uint8Array | undefined, previous: Uint8Array): void {
  if (!now || !areEqual(now, previous)) throw hostError('ECHANGED');
}

export function kindOf(entry: Omit<DirentLike, 'name'>): Kind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}

export const IS_REAL: unique symbol = Symbol.for('agentsignore.isReal');

/** The shortcut is kept from users' hosts: one that wrapped `stat` and not this would have its links missed. */
export interface OwnHost extends Host {
  /** Whether it is a directory whose path has no link in it, and each name as the disk has it. */
  [IS_REAL]?(directory: string): boolean;
}
