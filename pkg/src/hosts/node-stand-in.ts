// Changes a file so that it is whole at every moment, and yet keeps its inode.
//
// Renaming a new file over it would lose its ACL and extended attributes, which Node can neither read nor copy.
// So the original is given a second name in the lock's room, a stand-in with the new contents takes its place,
// and the original is rewritten out of sight and renamed back.
import type { Stats } from 'node:fs';
import path from 'node:path';
import { areEqual } from './conventions.js';
import { type Fs, lstat, quietly, readFile } from './node-fs.js';
import { isPartlyWritten, overwrite } from './node-in-place.js';

/** Named after the room, so that no file's name can be the same. */
const standInOf = (room: string): string => path.join(room, path.basename(room));
/** It keeps its name, so that a rule for that name also covers what a killed writer leaves behind. */
const originalOf = (room: string, file: string): string => path.join(room, path.basename(file));

/** Makes a file, and leaves none if it fails. */
export async function writeNew(fs: Fs, file: string, bytes: Uint8Array, mode = 0o666): Promise<void> {
  const handle = await fs.promises.open(file, 'wx', mode);
  try {
    try {
      await handle.writeFile(bytes);
      await handle.sync();
    } finally {
      await handle.close();
    }
  } catch (error) {
    quietly(() => fs.unlinkSync(file));
    throw error;
  }
}

/** Makes a file that appears whole or not at all. */
export async function createFile(fs: Fs, room: string, file: string, bytes: Uint8Array): Promise<void> {
  await writeNew(fs, standInOf(room), bytes);
  fs.renameSync(standInOf(room), file);
}

/** Says whether the stand-in could be given the file's owner, who would otherwise be shut out. */
export async function prepareStandIn(fs: Fs, room: string, old: Stats, bytes: Uint8Array): Promise<boolean> {
  const standIn = standInOf(room);
  // The group's bits may be an ACL's mask, and an ACL may deny what the others' bits allow.
  await writeNew(fs, standIn, bytes, old.mode & 0o700);
  return lstat(fs, standIn)?.uid === old.uid || quietly(() => fs.chownSync(standIn, old.uid, old.gid));
}

/** False, with nothing changed, where the file cannot be linked or replaced, as when it is a mount. */
export function writeBehindStandIn(fs: Fs, room: string, file: string): boolean {
  const isSwapped = quietly(() => {
    fs.linkSync(file, originalOf(room, file));
    fs.renameSync(standInOf(room), file);
  });
  if (!isSwapped) return false;
  try {
    updateOriginal(fs, room, file);
  } catch (error) {
    // A torn original is worse than the stand-in, which is whole.
    if (!isPartlyWritten(error)) fs.renameSync(originalOf(room, file), file);
    throw error;
  }
  fs.renameSync(originalOf(room, file), file);
  return true;
}

/** Gives the original what the stand-in holds, again if an editor has saved to that meanwhile. */
function updateOriginal(fs: Fs, room: string, file: string): void {
  let written: Uint8Array | undefined;
  for (let now = readFile(fs, file); !written || !areEqual(written, now); now = readFile(fs, file)) {
    overwrite(fs, originalOf(room, file), now);
    written = now;
  }
}

/** Finishes the write of a holder that was killed while the stand-in was in place. */
export function finishAbandoned(fs: Fs, room: string, file: string): void {
  quietly(() => {
    updateOriginal(fs, room, file);
    fs.renameSync(originalOf(room, file), file);
  });
  emptyRoom(fs, room, file);
}

export function emptyRoom(fs: Fs, room: string, file: string): void {
  for (const left of [standInOf(room), originalOf(room, file)]) quietly(() => fs.unlinkSync(left));
}
