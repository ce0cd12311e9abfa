// A lock that holds between workers and processes, and that a killed holder does not keep.
//
// It is a directory. To take it, a writer makes a directory of its own inside, and holds the lock if it then
// finds no other. Those names are unique, so clearing away an abandoned one can never take a live one with it.
import path from 'node:path';
import { sleep } from '../core/timers.js';
import { hostError } from './conventions.js';
import { type Fs, codeOf, lstat, quietly } from './node-fs.js';

/** Not at once, since a process in another container or on another machine looks gone too. */
const ABANDONED_MS_IF_GONE = 1000;
/** A worker that was terminated leaves its process running. */
const ABANDONED_MS = 8000;
const MAX_WAIT_MS = 30_000;
/** Windows refuses for a moment to make a directory that was just removed. */
const MAX_FAILURES = 3;
const HOLDER = /^(\d+)-[\da-f-]{36}$/;

export interface Lock {
  /** The holder's own directory, which no other user can enter. It must be empty again by `release`. */
  room: string;
  /** The rooms of holders that were killed, for this one to empty. `release` removes them. */
  abandoned: string[];
  /** Starts the holder's time afresh. Throws if it was held so long that another has taken it. */
  renew(): void;
  release(): void;
}

function isGone(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** The rooms in a lock, other than `own`. */
function otherRooms(fs: Fs, lock: string, own: string): { isHeld: boolean; abandoned: string[] } {
  const abandoned: string[] = [];
  for (const name of fs.readdirSync(lock)) {
    const [room, pid] = [path.join(lock, name), HOLDER.exec(name)?.[1]];
    const stats = pid && room !== own ? lstat(fs, room) : undefined;
    if (!stats?.isDirectory()) continue;
    const age = Math.abs(Date.now() - stats.mtimeMs);
    if (age > ABANDONED_MS || (age > ABANDONED_MS_IF_GONE && isGone(Number(pid)))) abandoned.push(room);
    else return { isHeld: true, abandoned };
  }
  return { isHeld: false, abandoned };
}

function makeLockDirectory(fs: Fs, lock: string): void {
  try {
    fs.mkdirSync(lock);
  } catch (error) {
    // A link must not be followed.
    if (codeOf(error) === 'EEXIST' && lstat(fs, lock)?.isDirectory() !== false) return;
    throw error;
  }
  // Whoever may write beside it may take it.
  quietly(() => fs.chmodSync(lock, (fs.statSync(path.dirname(lock)).mode & 0o7777) | 0o700));
}

/** Undefined if another holds it. */
function tryToTake(fs: Fs, lock: string): Lock | undefined {
  const room = path.join(lock, `${process.pid}-${crypto.randomUUID()}`);
  const removeIfEmpty = (directories: string[]): void =>
    directories.forEach((directory) => quietly(() => fs.rmdirSync(directory)));
  makeLockDirectory(fs, lock);
  try {
    if (otherRooms(fs, lock, room).isHeld) return undefined;
    fs.mkdirSync(room, 0o700);
    const { isHeld, abandoned } = otherRooms(fs, lock, room);
    const renew = (): void => {
      if (!quietly(() => fs.utimesSync(room, new Date(), new Date())) && !lstat(fs, room))
        throw hostError('EBUSY');
    };
    if (!isHeld) return { room, abandoned, renew, release: () => removeIfEmpty([...abandoned, room, lock]) };
  } catch (error) {
    // The last holder has just removed the lock's directory.
    if (codeOf(error) !== 'ENOENT') {
      removeIfEmpty([room, lock]);
      throw error;
    }
  }
  removeIfEmpty([room]);
  return undefined;
}

/** Waits for the lock at a path. Undefined if no lock can be made there, as in a read-only directory. */
export async function takeLock(fs: Fs, lock: string): Promise<Lock | undefined> {
  const deadline = Date.now() + MAX_WAIT_MS;
  for (let failures = 0; failures < MAX_FAILURES; await sleep(1 + 4 * Math.random())) {
    if (Date.now() > deadline) throw hostError('EBUSY');
    try {
      const taken = tryToTake(fs, lock);
      if (taken) return taken;
      failures = 0;
    } catch {
      failures += 1;
    }
  }
  return undefined;
}
