// Each guard method as a call into wasm and the shaping of its result, whichever way the call is run.
import type { Call, Guard as WasmGuard } from '../../wasm/agentsignore.js';
import type {
  Classification,
  DirentLike,
  Entry,
  ErrorCode,
  GuardMethods,
  MoveVerdict,
  Operation,
  ProjectRule,
  Refusal,
  Verdict,
  Visibility,
} from '../api.js';
import { sendInBatches, sendStrings } from '../core/inbox.js';
import type { AgentsIgnoreError } from '../errors.js';
import * as validate from '../validate.js';
import { splitEntries } from './answers.js';

export interface Request<Result> {
  start(guard: WasmGuard, now: number): Call;
  /** Runs once the call exists, so that the call is freed if this throws. */
  feed?(call: Call): void;
  finish(value: never): Result;
  /** The result for a method that refuses where others throw. */
  refuse?(error: AgentsIgnoreError): Result;
}

/** In the order of Rust's `Operation`. */
const OPERATIONS: readonly Operation[] = [
  'list_directory',
  'directory_tree',
  'search_files_content',
  'read_file',
  'read_multiple_files',
  'write_file',
  'edit_file',
  'create_directory',
  'remove_directory',
];

/** In the order of Rust's `Visibility`. */
const VISIBILITIES: readonly Visibility[] = ['visible', 'gitignored', 'hidden', 'refused'];

type RawRefusal = [error: { code: ErrorCode; message: string }, argument: number];

export interface RawTree {
  /** Each ends in a NUL. */
  paths: string;
  prefix: string;
  realPrefix: string;
  separator: string;
  gitignored: number;
  unreadable: number;
}

const asIs = <T>(value: T): T => value;

function pathArgument(path: string, name = 'path'): string {
  validate.expect(path, validate.string, name);
  return path;
}

const refusal = ({ code, message }: RawRefusal[0], path: string): Refusal => ({
  allowed: false,
  code,
  path,
  message,
});

function verdictOn(path: string, start: Request<Verdict>['start']): Request<Verdict> {
  pathArgument(path);
  return {
    start,
    finish: (value: string | RawRefusal) =>
      typeof value === 'string' ? { allowed: true, resolved: value } : refusal(value[0], path),
    refuse: (error) => refusal(error, path),
  };
}

/** The caller may change the list while an asynchronous call runs, so a copy is judged. */
function onList<Result>(
  paths: readonly string[],
  start: Request<Result>['start'],
  finish: (value: never, copy: string[]) => Result,
): Request<Result> {
  validate.expect(paths, validate.array, 'paths');
  const copy = paths.slice();
  return {
    start,
    feed: (call) => sendInBatches(copy, () => call.addPaths()),
    finish: (value) => finish(value, copy),
  };
}

function keepVisible<T>(visibilities: Uint8Array, copy: T[]): T[] {
  let count = 0;
  for (let at = 0; at < copy.length; at += 1) if (visibilities[at] === 0) copy[count++] = copy[at] as T;
  copy.length = count;
  return copy;
}

export function pathsOf(tree: RawTree): string[] {
  const paths = tree.paths.split('\0');
  paths.pop();
  return paths;
}

export function treeRequest(
  directory: string,
  options: { maxDepth?: number; excludes?: string },
): Request<[RawTree, kinds: Uint8Array]> {
  pathArgument(directory, 'directory');
  return {
    start: (guard, now) => guard.walk(now, directory, options.maxDepth, options.excludes),
    finish: asIs,
  };
}

export function missingDirectoriesRequest(resolved: string): Request<string[]> {
  return { start: (guard, now) => guard.missingDirectories(now, resolved), finish: asIs };
}

export const openRequest: Request<string> = { start: (guard, now) => guard.open(now), finish: asIs };

type Requests = {
  [Name in keyof GuardMethods]: (
    ...args: Parameters<GuardMethods[Name]>
  ) => Request<ReturnType<GuardMethods[Name]>>;
};

export const requests: Requests = {
  check(operation: Operation, path: string) {
    const number = OPERATIONS.indexOf(operation);
    if (number < 0) throw new TypeError(`operation must be one of ${OPERATIONS.join(', ')}`);
    return verdictOn(path, (guard, now) => guard.check(now, number, path));
  },
  checkDelete: (path: string) => verdictOn(path, (guard, now) => guard.checkDelete(now, path)),
  checkMove(from: string, to: string) {
    const ends = [pathArgument(from, 'from'), pathArgument(to, 'to')];
    return {
      start: (guard, now) => guard.checkMove(now, from, to),
      finish: ([first, second]: [string, string] | RawRefusal): MoveVerdict =>
        typeof first === 'string'
          ? { allowed: true, from: first, to: second as string }
          : refusal(first, ends[second as number] as string),
      refuse: (error) => refusal(error, from),
    };
  },
  ignores(path: string) {
    pathArgument(path);
    return { start: (guard, now) => guard.ignores(now, path), finish: asIs, refuse: () => true };
  },
  filter: (paths: readonly string[]) => onList(paths, (guard, now) => guard.filter(now), keepVisible<string>),
  filterEntries(directory: string, entries: readonly (Entry | DirentLike)[]) {
    pathArgument(directory, 'directory');
    const { names, kinds } = splitEntries(entries);
    const parentOf = (entry?: Entry | DirentLike): unknown => (entry as { parentPath?: unknown }).parentPath;
    if (entries.some((entry) => parentOf(entry) !== parentOf(entries[0])))
      throw new TypeError('entries must be those of one directory; for a recursive listing, use filter');
    const copy = entries.slice();
    return {
      start(guard, now) {
        sendStrings(names);
        return guard.filterEntries(now, directory, kinds);
      },
      finish: (visibilities: Uint8Array) => keepVisible(visibilities, copy),
    };
  },
  walk: (directory = '.') => ({
    start: treeRequest(directory, {}).start,
    finish: ([tree]: [RawTree]) => pathsOf(tree),
  }),
  walkHidden(directory = '.') {
    pathArgument(directory, 'directory');
    return { start: (guard, now) => guard.walkHidden(now, directory), finish: asIs };
  },
  explain(path: string) {
    pathArgument(path);
    return { start: (guard, now) => guard.explain(now, path), finish: asIs };
  },
  classify: (paths: readonly string[]) =>
    onList(
      paths,
      (guard, now) => guard.classify(now),
      ([visibilities, numbers, rules]: [Uint8Array, Int32Array, ProjectRule[]], copy): Classification => ({
        visibility: copy.map((_, at) => VISIBILITIES[visibilities[at] as number] as Visibility),
        rule: copy.map((_, at) => (numbers[at] === -1 ? undefined : rules[numbers[at] as number])),
      }),
    ),
  permissions: () => ({ start: (guard, now) => guard.permissions(now), finish: asIs }),
  diagnostics: () => ({ start: (guard, now) => guard.diagnostics(now), finish: asIs }),
};
