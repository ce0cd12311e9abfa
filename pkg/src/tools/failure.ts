// What went wrong in a tool call, in words that tell the model what to do next.
import type { ToolResult } from '../api.js';
import type { Pace } from '../core/pace.js';
import { AgentsIgnoreError } from '../errors.js';
import { causeOf } from '../guard/answers.js';
import { escapeControls } from '../quoting.js';
import { inQuotes } from './output.js';

type FailureCode = NonNullable<ToolResult['structuredContent']>['code'];

export class ToolFailure extends Error {
  readonly code: FailureCode;
  /** What the call had changed by then. */
  done: readonly string[] = [];

  constructor(message: string, code: FailureCode = 'failed') {
    super(message);
    this.code = code;
  }
}

export const invalid = (message: string): ToolFailure => new ToolFailure(message, 'invalid-arguments');

/** `predicate` is the rest of a sentence about the path. */
export const pathFailure = (path: string, predicate: string): ToolFailure =>
  new ToolFailure(`path ${inQuotes(path)} ${predicate}`);

/** The guard's message holds the path as it was written. */
export const refusalFailure = ({ message, code }: { message: string; code: FailureCode }): ToolFailure =>
  new ToolFailure(escapeControls(message), code);

const MISSING = 'does not exist. Use list_directory to see what does.';
const UNQUOTE =
  'A name that is listed in quotes is a JSON string: leave out the quotes, and pass each escape such as \\n as the character that it stands for.';
const DENIED = 'cannot be used: permission is denied.';
const FULL = 'could not be written: the disk is full. Nothing was changed.';
const NOT_A_DIRECTORY = 'is not a directory, or lies below a file.';
const TAKEN = 'already exists. Choose another path.';
const IN_USE = 'is in use by another program. Try again later.';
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
  EFBIG: 'could not be written: it would be larger than a file may be. Nothing was changed.',
  EBUSY: IN_USE,
  NoModificationAllowedError: IN_USE,
  ENOTDIR: NOT_A_DIRECTORY,
  FileNotADirectory: NOT_A_DIRECTORY,
  EEXIST: TAKEN,
  FileExists: TAKEN,
  EISDIR: A_DIRECTORY,
  FileIsADirectory: A_DIRECTORY,
  ENOTFILE: 'is not a regular file (it may be a pipe, a socket or a device).',
  ENAMETOOLONG: 'has a name that is too long for the disk.',
  ENOTEMPTY: 'is not empty. Only empty directories can be removed.',
  EUNSEEN: 'holds something that the browser cannot see, such as a link.',
  PartlyWritten:
    'may be damaged: a write failed and could not be undone (PartlyWritten). Its old text is in a .bak file beside it, or else in the temporary directory.',
  EXDEV: 'is on another disk than the other.',
};

/** The host's own message is left out, since it may hold a link's target. */
function predicateOf(code: string): string {
  return Object.hasOwn(PREDICATES, code)
    ? (PREDICATES[code] as string)
    : `cannot be used: the host answered ${code}.`;
}

export function diskFailure(path: string, code: string): ToolFailure {
  const predicate = predicateOf(code);
  const hint = predicate === MISSING && /(^|\/)".+"/s.test(path) ? ` ${UNQUOTE}` : '';
  return pathFailure(path, predicate + hint);
}

/** A host does not say which end of a move was at fault. */
export function moveFailure(error: unknown, source: string, destination: string): ToolFailure {
  return new ToolFailure(
    `${inQuotes(source)} was not moved to ${inQuotes(destination)}: one of them ${predicateOf(causeOf(error))}`,
  );
}

/** Takes any error that comes of using `path` for a failure of the call. */
export function asFailure(error: unknown, path: string): ToolFailure {
  if (error instanceof ToolFailure) return error;
  return error instanceof AgentsIgnoreError ? refusalFailure(error) : diskFailure(path, causeOf(error));
}

/** Waits for a read of `path`. Nothing has been changed yet, so a call that is cancelled need not wait for the host. */
export function unlessCancelled<T>(reading: Promise<T>, path: string, pace: Pace): Promise<T> {
  return pace.unlessAborted(reading).catch((error: unknown) => {
    throw asFailure(error, path);
  });
}
