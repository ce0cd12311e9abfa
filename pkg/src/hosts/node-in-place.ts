// Writes into a file's own inode, which is what has its owner, ACL, extended attributes and hard links.
import os from 'node:os';
import path from 'node:path';
import { hostError } from './conventions.js';
import { type Fs, IS_WINDOWS, codeOf, openFile, quietly, readFile } from './node-fs.js';

const SETUID_OR_SETGID = 0o6000;
const PARTLY_WRITTEN = 'PartlyWritten';

/** On failure it puts the old bytes back, or else throws `PartlyWritten`. A kill leaves the file torn. */
export function overwrite(fs: Fs, file: string, bytes: Uint8Array): void {
  const { descriptor, size } = openFile(fs, file, fs.constants.O_RDWR);
  let written = 0;
  const writeAll = (source: Uint8Array): void => {
    for (written = 0; written < source.length;)
      written += fs.writeSync(descriptor, source, written, source.length - written, written);
  };
  try {
    const { mode } = fs.fstatSync(descriptor);
    const covered = new Uint8Array(Math.min(size, bytes.length));
    fs.readSync(descriptor, covered, 0, covered.length, 0);
    try {
      writeAll(bytes);
      fs.fsyncSync(descriptor);
      // Last, so that the rest of the old file is still there if anything fails.
      if (size > bytes.length) fs.ftruncateSync(descriptor, bytes.length);
    } catch (error) {
      const isUndone = quietly(() => {
        fs.ftruncateSync(descriptor, size);
        writeAll(covered.subarray(0, written));
      });
      throw isUndone ? error : hostError(PARTLY_WRITTEN);
    }
    // The system clears these at a write.
    if (mode & SETUID_OR_SETGID) quietly(() => fs.fchmodSync(descriptor, mode & 0o7777));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Gives the copy's path, or undefined if there is nowhere to put one. Only this user can read it. */
function backUp(fs: Fs, file: string): string | undefined {
  const contents = readFile(fs, file);
  const name = `.${crypto.randomUUID()}.bak`;
  // On Windows a new file takes its directory's ACL whatever its mode, and the temporary one is the user's own.
  const places = IS_WINDOWS ? [os.tmpdir] : [() => path.dirname(file), os.tmpdir];
  for (const place of places) {
    const backup = path.join(place(), name);
    try {
      fs.writeFileSync(backup, contents, { flag: 'wx', mode: 0o600, flush: true });
      return backup;
    } catch (error) {
      quietly(() => fs.unlinkSync(backup));
      if (!['EACCES', 'EPERM', 'EROFS', 'ENOENT'].includes(codeOf(error) as string)) throw error;
    }
  }
  return undefined;
}

/** The backup stays only if the process is killed, or the write can be neither finished nor undone. */
export function overwriteBehindBackup(fs: Fs, file: string, bytes: Uint8Array, lastCheck: () => void): void {
  let backup = backUp(fs, file);
  try {
    lastCheck();
    overwrite(fs, file, bytes);
  } catch (error) {
    if (isPartlyWritten(error)) backup = undefined;
    throw error;
  } finally {
    if (backup) quietly(() => fs.unlinkSync(backup as string));
  }
}

export const isPartlyWritten = (error: unknown): boolean => codeOf(error) === PARTLY_WRITTEN;
