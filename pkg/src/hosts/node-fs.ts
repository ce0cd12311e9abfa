// What the parts of the Node host share. Each takes the `fs` that it works on, which may be memfs or the like.
import type nodeFs from 'node:fs';
import { hostError } from './conventions.js';

export type Fs = typeof nodeFs;

export const IS_WINDOWS: boolean = process.platform === 'win32';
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

/** For a step whose failure leaves another way, or only litter. Says whether it worked. */
export function quietly(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** Neither waits on a pipe nor follows a link that has taken the file's place. */
export function openFile(
  fs: Fs,
  file: string,
  access = fs.constants.O_RDONLY,
): { descriptor: number; size: number } {
  const { O_NONBLOCK = 0, O_NOFOLLOW = 0 } = fs.constants;
  const descriptor = fs.openSync(file, access | O_NONBLOCK | O_NOFOLLOW);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) throw hostError(stats.isDirectory() ? 'EISDIR' : 'ENOTFILE');
    return { descriptor, size: stats.size };
  } catch (error) {
    fs.closeSync(descriptor);
    throw error;
  }
}

export function readFile(fs: Fs, file: string): Uint8Array {
  const { descriptor } = openFile(fs, file);
  try {
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
