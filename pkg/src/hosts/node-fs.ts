// What the parts of the Node host share. Each takes the `fs` that it works on, which may be memfs or the like.
import type nodeFs from 'node:fs';

export type Fs = typeof nodeFs;

const ABSENT_IS_FINE = { throwIfNoEntry: false } as const;

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException)?.code;

/** Undefined if nothing is there. */
export function lstat(fs: Fs, file: string): nodeFs.Stats | undefined {
  try {
    return fs.lstatSync(file, ABSENT_IS_FINE);
  } catch (error) {
    // Not every `fs` knows `throwIfNoEntry`.
    if (codeOf(error) === 'ENOTDIR' || codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}
