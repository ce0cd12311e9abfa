// The real disk. Reads are synchronous, being several times faster; long work yields between them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Entry, Host, Stat } from '../api.js';
import { ignoresCase } from './node-case.js';
import { renameWithoutReplacing, writeAtomically } from './node-write.js';
import { IS_REAL, type OwnHost, hostError, kindOf } from './conventions.js';

const CHUNK_BYTES = 1 << 16;
const { O_RDONLY, O_NONBLOCK = 0, O_NOFOLLOW = 0 } = fs.constants;
const ABSENT_IS_FINE = { throwIfNoEntry: false } as const;
/** Where one entry can have several names, and the system can tell which is stored. */
const HAS_ALIASES = process.platform === 'win32' || process.platform === 'darwin';

function stat(file: string): Stat | undefined {
  let stats: fs.Stats | undefined;
  try {
    stats = fs.lstatSync(file, ABSENT_IS_FINE);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOTDIR') throw error;
  }
  if (!stats) return undefined;
  const kind = kindOf(stats);
  if (kind === 'symlink') return { kind, target: readLink(file) };
  const storedName = HAS_ALIASES ? storedNameOf(file) : undefined;
  // Unlike mtime, ctime cannot be set back.
  const version =
    kind === 'file' ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : undefined;
  return { kind, storedName, size: stats.size, version, modified: Math.max(stats.mtimeMs, stats.ctimeMs) };
}

/** A target that is not UTF-8 would be judged under one name and opened under another, so it is not told. */
function readLink(file: string): string | undefined {
  const target = fs.readlinkSync(file);
  return target.includes('\ufffd') ? undefined : target;
}

function storedNameOf(file: string): string | undefined {
  const real = fs.realpathSync.native(file);
  // The top of a `subst` or mapped drive has a real name that is none of this path's.
  return path.dirname(file) === file ? undefined : path.basename(real) || undefined;
}

function list(directory: string): Entry[] {
  return fs
    .readdirSync(directory, { withFileTypes: true })
    .map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
}

/** Neither waits on a pipe nor follows a link that has taken the file's place. */
function openFile(file: string): { descriptor: number; size: number } {
  const descriptor = fs.openSync(file, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) throw hostError(stats.isDirectory() ? 'EISDIR' : 'ENOTFILE');
    return { descriptor, size: stats.size };
  } catch (error) {
    fs.closeSync(descriptor);
    throw error;
  }
}

function read(file: string): Uint8Array {
  const { descriptor } = openFile(file);
  try {
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

async function* readChunks(file: string, buffer?: Uint8Array): AsyncGenerator<Uint8Array> {
  const { descriptor, size } = openFile(file);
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

export function createNodeHost(): Host {
  return {
    cwd: process.cwd(),
    platform: process.platform === 'win32' ? 'windows' : 'posix',
    home: homeDirectory(),
    stat,
    list,
    read,
    readChunks,
    ignoresCase,
    write: writeAtomically,
    createDirectory: (directory) => fs.promises.mkdir(directory),
    removeDirectory: (directory) => fs.promises.rmdir(directory),
    rename: renameWithoutReplacing,
  };
}

export function createOwnHost(): OwnHost {
  // The slash makes it fail on what is not a directory.
  return {
    ...createNodeHost(),
    [IS_REAL]: (directory) => fs.realpathSync.native(`${directory}/`) === directory,
  };
}
