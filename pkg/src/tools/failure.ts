// What went wrong in a tool call, in words that tell the model what to do next.
import type { ToolResult } from '../api.js';
import { AgentsIgnoreError } from '../errors.js';
import { causeOf } from '../guard/answers.js';

type FailureCode = NonNullable<ToolResult['structuredContent']>['code'];

export class ToolFailure extends Error {
  readonly code: FailureCode;

  constructor(message: string, code: FailureCode = 'failed') {
    super(message);
    this.code = code;
  }
}

const MISSING = 'does not exist. Use list_directory to see what does.';
const DENIED = 'cannot be used: permission is denied.';
const FULL = 'could not be written: the disk is full. Nothing was changed.';
const NOT_A_DIRECTORY = 'is not a directory, or lies below a file.';
const TAKEN = 'already exists. Choose another path.';
const A_DIRECTORY = 'is a directory. Use list_directory to see what is in it.';

/** By the codes of Node, of the File System Access API and of VS Code. */
const PREDICATES: Readonly<Record<string, string>> = {
  ENOENT: MISSING,
  NotFoundError: MISSING,
  FileNotFound: MISSING,
  EACCES: DENIED,
  EPERM: DENIED,
  NotAllowedError: DENIED,
  NoPermissions: DENIED,
  EROFS: 'is on a read-only disk.',
  ENOSPC: FULL,
  EDQUOT: FULL,
  QuotaExceededError: FULL,
  ENOTDIR: NOT_A_DIRECTORY,
  FileNotADirectory: NOT_A_DIRECTORY,
  EEXIST: TAKEN,
  FileExists: TAKEN,
  EISDIR: A_DIRECTORY,
  FileIsADirectory: A_DIRECTORY,
  ENOTFILE: 'is not a regular file (it may be a pipe, a socket or a device).',
  ENOTEMPTY: 'is not empty. Only empty directories can be removed.',
  EXDEV: 'cannot be moved to another disk.',
};

/** The host's own message is left out, since it may hold a link's target. */
export function diskFailure(path: string, code: string): ToolFailure {
  const predicate = Object.hasOwn(PREDICATES, code)
    ? PREDICATES[code]
    : `cannot be used: the host answered ${code}.`;
  return new ToolFailure(`path "${path}" ${predicate}`);
}

/** Takes any error that comes of using `path` for a failure of the call. */
export function asFailure(error: unknown, path: string): ToolFailure {
  if (error instanceof ToolFailure) return error;
  return error instanceof AgentsIgnoreError
    ? new ToolFailure(error.message, error.code)
    : diskFailure(path, causeOf(error));
}
