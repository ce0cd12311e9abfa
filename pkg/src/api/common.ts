// The types that the rest share.

export type Platform = 'posix' | 'windows';

/** An ignore file's contents. Bytes are UTF-8, or UTF-16 with a byte order mark. */
export type Contents = string | Uint8Array;

export type ErrorCode =
  /** The path is hidden. */
  | 'ignored'
  /** A visible directory cannot be removed or moved because of what is inside. */
  | 'holds-hidden'
  /** A link loop, a link whose target is unknown, or a host that failed. */
  | 'unresolvable'
  /** A NUL, over 32,768 characters, or an absolute path given to a matcher that has no `root`. */
  | 'invalid-path'
  /** An ignore file that applies cannot be read or decoded, or is too large. */
  | 'rules-unreadable'
  /** The path is outside a toolset's `roots`. */
  | 'outside-roots';

export type Kind = 'file' | 'directory' | 'symlink' | 'other';

export interface Entry {
  name: string;
  kind: Kind;
}

export type Awaitable<T> = T | PromiseLike<T>;
