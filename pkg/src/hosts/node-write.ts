// Changes to the disk that lose nothing: neither another writer's work, nor who owns and may read a file.
import type { Stats } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { sleep } from '../core/timers.js';
import { isRespelling } from './case.js';
import { expectUnchanged, hostError } from './conventions.js';
import { type Fs, IS_WINDOWS, codeOf, lstat, readFile } from './node-fs.js';
import { overwriteBehindBackup } from './node-in-place.js';
import { type Lock, takeLock } from './node-lock.js';
import {
  createFile,
  emptyRoom,
  finishAbandoned,
  prepareStandIn,
  writeBehindStandIn,
  writeNew,
} from './node-stand-in.js';

/** In UTF-16 units, of which 255 bytes hold this many and the lock's ending. Longer names may share a lock. */
const MAX_NAME_IN_LOCK = 64;
/** How long each wait for a file that is in use lasts. A virus scanner or an indexer lets go within these. */
const WAITS_MS = [10, 20, 40, 80, 160, 320, 640];

interface Write {
  file: string;
  bytes: Uint8Array;
  previous: Uint8Array | undefined;
}

function lockPathOf(file: string): string {
  return path.join(
    path.dirname(file),
    `.${path.basename(file).slice(0, MAX_NAME_IN_LOCK)}.agentsignore-lock`,
  );
}

/** The file as it is now, if it exists. Throws if it may not be replaced, or no longer holds `previous`. */
function inspect(fs: Fs, { file, previous }: Write): Stats | undefined {
  const old = lstat(fs, file);
  if (old && !old.isFile()) throw hostError(old.isDirectory() ? 'EISDIR' : 'ENOTFILE');
  if (old) fs.accessSync(file, fs.constants.W_OK);
  if (previous) expectUnchanged(old?.size === previous.length ? readFile(fs, file) : undefined, previous);
  return old;
}

export function writeFile(fs: Fs, file: string, bytes: Uint8Array, previous?: Uint8Array): Promise<void> {
  const write = { file, bytes, previous };
  return whenNotInUse(['EBUSY'], async () => {
    const lock = await takeLock(fs, lockPathOf(file));
    try {
      for (const room of lock?.abandoned ?? []) finishAbandoned(fs, room, file);
      const old = inspect(fs, write);
      if (old) await replace(fs, write, old, lock);
      else await (lock ? createFile(fs, lock.room, file, bytes) : writeNew(fs, file, bytes));
    } finally {
      if (lock) emptyRoom(fs, lock.room, file);
      lock?.release();
    }
  });
}

async function replace(fs: Fs, write: Write, old: Stats, lock: Lock | undefined): Promise<void> {
  const { file, bytes } = write;
  // The lock beside the file does not order those who come by another hard link.
  const inodeLock =
    lock && old.nlink === 1
      ? undefined
      : await takeLock(fs, path.join(os.tmpdir(), `agentsignore-${old.dev}-${old.ino}.lock`));
  const lastCheck = (): void => {
    lock?.renew();
    inodeLock?.renew();
    inspect(fs, write);
  };
  try {
    // On Windows a stand-in would take its directory's ACL, and no rename replaces a file that is open.
    if (lock && !IS_WINDOWS && (await prepareStandIn(fs, lock.room, old, bytes))) {
      // Nothing is awaited from here on, so that an editor has only microseconds in which to slip past.
      lastCheck();
      if (writeBehindStandIn(fs, lock.room, file)) return;
    }
    overwriteBehindBackup(fs, file, bytes, lastCheck);
  } finally {
    inodeLock?.release();
  }
}

/** On Windows, tries again while another program has the file open, which shows as one of `codes`. */
export async function whenNotInUse(codes: readonly string[], work: () => unknown): Promise<void> {
  for (const wait of IS_WINDOWS ? WAITS_MS : []) {
    try {
      return void (await work());
    } catch (error) {
      if (!codes.includes(codeOf(error) as string)) throw error;
    }
    await sleep(wait);
  }
  await work();
}

export function renameWithoutReplacing(fs: Fs, from: string, to: string): Promise<void> {
  const directory = path.dirname(to);
  const isSameEntry = (): boolean =>
    path.dirname(from) === directory &&
    isRespelling(path.basename(from), path.basename(to), fs.readdirSync(directory));
  // A directory with an open file in it gives EPERM.
  return whenNotInUse(['EBUSY', 'EPERM'], () => {
    if (lstat(fs, to) && !isSameEntry()) throw hostError('EEXIST');
    fs.renameSync(from, to);
  });
}
