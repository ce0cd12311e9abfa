// The real disk. Reads are synchronous, being several times faster; long work yields between them.
import nodeFs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Entry, Host, Stat } from '../api.js';
import { IS_REAL, type OwnHost, kindOf } from './conventions.js';
import { writingTo } from './disk.js';
import { firmlinkTarget, isOnDataVolume, mappedDriveTarget, storedNameOf } from './node-aliases.js';
import { ignoresCase } from './node-case.js';
import { type Fs, IS_WINDOWS, lstat, openFile, readFile } from './node-fs.js';
import { renameWithoutReplacing, whenNotInUse, writeFile } from './node-write.js';

const CHUNK_BYTES = 1 << 16;
const IS_MACOS = process.platform === 'darwin';

function stat(fs: Fs, file: string): Stat | undefined {
  const stats = lstat(fs, file);
  if (!stats) return undefined;
  const kind = kindOf(stats);
  if (kind === 'symlink') return { kind, target: readLink(fs, file) };
  let storedName: string | undefined;
  if (IS_WINDOWS || IS_MACOS) {
    // A second path to a directory is reported as a link, so that the rules above the first apply.
    const target = IS_WINDOWS ? mappedDriveTarget(fs, file) : firmlinkTarget(fs, file);
    if (target !== undefined) return { kind: 'symlink', target };
    storedName = storedNameOf(fs, file);
  }
  // Unlike mtime, ctime cannot be set back.
  const version =
    kind === 'file' ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : undefined;
  return { kind, storedName, size: stats.size, version, modified: Math.max(stats.mtimeMs, stats.ctimeMs) };
}

/** A target that is not UTF-8 would be judged under one name and opened under another, so it is not told. */
function readLink(fs: Fs, file: string): string | undefined {
  const target = fs.readlinkSync(file);
  return target.includes('\ufffd') ? undefined : target;
}

function list(fs: Fs, directory: string): Entry[] {
  const entries = fs
    .readdirSync(directory, { withFileTypes: true })
    .map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
  // libuv lists every reparse point as a link, a cloud placeholder too, and a firmlink as a directory.
  if (IS_WINDOWS) askAgain(fs, directory, entries, 'symlink');
  if (IS_MACOS && isOnDataVolume(directory)) askAgain(fs, directory, entries, 'directory');
  return entries;
}

/** Gives each entry of a doubtful kind the kind that `stat` finds. */
function askAgain(fs: Fs, directory: string, entries: Entry[], doubtful: Entry['kind']): void {
  for (const entry of entries.filter(({ kind }) => kind === doubtful)) {
    try {
      entry.kind = stat(fs, path.join(directory, entry.name))?.kind ?? doubtful;
    } catch {
      // As a link it is asked about on its own, so that only this entry is refused.
      entry.kind = 'symlink';
    }
  }
}

async function* readChunks(fs: Fs, file: string, buffer?: Uint8Array): AsyncGenerator<Uint8Array> {
  const { descriptor, size } = openFile(fs, file);
  try {
    // A file in /proc has contents but no size.
    for (let left = size || Infinity; left > 0;) {
      const chunk = buffer ?? new Uint8Array(CHUNK_BYTES);
      const length = fs.readSync(descriptor, chunk, 0, chunk.length, null);
      if (length === 0) return;
      left -= length;
      yield chunk.subarray(0, length);
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

function homeDirectory(): string | undefined {
  try {
    return os.homedir() || undefined;
  } catch {
    // A user without a passwd entry has none.
    return undefined;
  }
}

export function createNodeHost(fs: Fs = nodeFs): Host {
  return {
    cwd: process.cwd(),
    platform: IS_WINDOWS ? 'windows' : 'posix',
    home: homeDirectory(),
    stat: (file) => stat(fs, file),
    list: (directory) => list(fs, directory),
    read: (file) => readFile(fs, file),
    readChunks: (file, buffer) => readChunks(fs, file, buffer),
    ignoresCase: (directory) => ignoresCase(fs, directory),
    write: writingTo(fs, (file, bytes, previous) => writeFile(fs, file, bytes, previous)),
    createDirectory: (directory) => fs.promises.mkdir(directory),
    removeDirectory: (directory) => fs.promises.rmdir(directory),
    remove: (file) => whenNotInUse(['EBUSY'], () => fs.promises.unlink(file)),
    rename: (from, to) => renameWithoutReplacing(fs, from, to),
  };
}

/** The host of `openGuard`, which no user can wrap. */
export function createOwnHost(fs: Fs = nodeFs): OwnHost {
  const host = createNodeHost(fs);
  // Another `fs` may have a `realpath` that is less strict than the system's.
  if (fs !== nodeFs) return host;
  // The slash makes it fail on what is not a directory.
  const isReal = (directory: string): boolean =>
    !(IS_MACOS && isOnDataVolume(directory)) && fs.realpathSync.native(`${directory}/`) === directory;
  return { ...host, [IS_REAL]: isReal };
}
