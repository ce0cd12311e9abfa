import type { Awaitable, Entry, Kind, Platform } from './common.js';

export interface Stat {
  kind: Kind;
  /** A link's target. Without it, a path through the link is refused. */
  target?: string;
  /** The name as the disk has it, on a disk where the name asked for may be an alias. */
  storedName?: string;
  size?: number;
  /** Anything that changes when the file does. Without it, ignore files are read at each call. */
  version?: string | number | bigint;
  /** When it last changed, in milliseconds since 1970. It lets a `version` be trusted sooner. */
  modified?: number;
}

/** A disk. Paths are absolute. A method that throws or rejects leads to a refusal. */
export interface Host {
  cwd: string;
  platform?: Platform;
  home?: string;
  /** Does not follow a link. Gives `undefined` if nothing is there. */
  stat(path: string): Awaitable<Stat | undefined>;
  list(path: string): Awaitable<readonly Entry[]>;
  read(path: string): Awaitable<Uint8Array>;
  /** Spares the tools loading a file whole. If given `buffer`, it may yield views of that, refilled each time. */
  readChunks?(path: string, buffer?: Uint8Array): AsyncIterable<Uint8Array>;
  /** Whether a directory's names ignore case. Asked only when a verdict turns on it. */
  ignoresCase?(directory: string): Awaitable<boolean | undefined>;
  /**
   * Creates or replaces a file, in a directory that exists. An edit passes the bytes that it started from as
   * `previous`; a host that can tell throws `ECHANGED`, and writes nothing, if the file no longer holds them.
   */
  write?(path: string, bytes: Uint8Array, previous?: Uint8Array): Awaitable<unknown>;
  /** Creates one directory, in a directory that exists. */
  createDirectory?(path: string): Awaitable<unknown>;
  /** Removes an empty directory. */
  removeDirectory?(path: string): Awaitable<unknown>;
  /** Removes a file, or a link itself. Never a directory. */
  remove?(path: string): Awaitable<unknown>;
  /** Moves a file, link or directory to a path where nothing is, or changes the case of its name. */
  rename?(from: string, to: string): Awaitable<unknown>;
}
