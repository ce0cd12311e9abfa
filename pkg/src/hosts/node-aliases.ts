// On Windows and macOS one entry has several paths without any link. This tells which is the stored one.
import path from 'node:path';
import { folded } from './case.js';
import { hostError } from './conventions.js';
import { type Fs, lstat } from './node-fs.js';

const DRIVE_TOP = /^[a-z]:\\$/i;
/** macOS shows directories of this volume again at the top of the disk, as firmlinks. */
const DATA_VOLUME = /^\/System\/Volumes\/Data(?=\/|$)/i;

export const isOnDataVolume = (file: string): boolean => DATA_VOLUME.test(file);

/** Undefined where the system cannot tell, as on a RAM disk or some virtual drives. */
function realPathOf(fs: Fs, file: string): string | undefined {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return undefined;
  }
}

/** The last name of a path that exists, as the disk has it. */
export function storedNameOf(fs: Fs, file: string): string | undefined {
  const [directory, name] = [path.dirname(file), path.basename(file)];
  if (directory === file) return undefined;
  const real = realPathOf(fs, file);
  if (real !== undefined) return path.basename(real) || undefined;
  const names = fs.readdirSync(directory);
  const stored = names.includes(name) ? name : names.find((listed) => folded(listed) === folded(name));
  // An 8.3 name is not listed, and could stand for anything.
  if (stored === undefined) throw hostError('EALIAS');
  return stored;
}

/** Where the top of a `subst` or network drive leads. Undefined for any other path. */
export function mappedDriveTarget(fs: Fs, directory: string): string | undefined {
  const real = DRIVE_TOP.test(directory) ? realPathOf(fs, directory) : undefined;
  // memfs has no drives, and answers `/`.
  return real?.includes('\\') && real.toUpperCase() !== directory.toUpperCase() ? real : undefined;
}

/** `/Users` for `/System/Volumes/Data/Users`, and so on. Undefined for any other directory. */
export function firmlinkTarget(fs: Fs, directory: string): string | undefined {
  if (!isOnDataVolume(directory)) return undefined;
  const usual = realPathOf(fs, directory.replace(DATA_VOLUME, '') || '/');
  // `/home` is a symbolic link into the volume.
  if (usual === undefined || isOnDataVolume(usual)) return undefined;
  const [one, other] = [lstat(fs, directory), lstat(fs, usual)];
  return one && one.dev === other?.dev && one.ino === other.ino ? usual : undefined;
}
