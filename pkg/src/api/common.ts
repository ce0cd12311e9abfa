// The types that the rest share.
import type { ErrorCode, Kind } from './enums.js';

export type { ErrorCode, Kind };

export type Platform = 'posix' | 'windows';

/** An ignore file's contents. Bytes are UTF-8, or UTF-16 with a byte order mark. */
export type Contents = string | Uint8Array;

export interface Entry {
  name: string;
  kind: Kind;
}

export type Awaitable<T> = T | PromiseLike<T>;
