// Each guard method as a request: it checks the arguments' types, starts a query and shapes the result.
import * as core from '../../wasm/agentsignore.js';
import type {
  Classification,
  CopyOptions,
  DirentLike,
  Entry,
  ErrorCode,
  FilterOptions,
  GuardMethods,
  MoveVerdict,
  Operation,
  Permission,
  ProjectRule,
  Refusal,
  Verdict,
  Visibility,
} from '../api.js';
import { OPERATIONS, VISIBILITIES } from '../api/enums.js';
import { sendStrings } from '../core/inbox.js';
import * as validate from '../validate.js';
import { splitEntries } from './answers.js';
import { type Request, plainRequest } from './request.js';
import { listingRequest } from './tree.js';

type Start = Request<unknown>['start'];
type RawRefusal = [error: { code: ErrorCode; message: string }, argument: number];
/** `exact` has a bit for each operation. */
type RawPermission = [glob: string, exact: number, except: string[], source: Permission['source']];

const VISIBLE = VISIBILITIES.indexOf('visible');

function expectPaths(paths: Record<string, string>): void {
  for (const name in paths) validate.expect(paths[name], validate.string, name);
}

const refusal = ({ code, message }: RawRefusal[0], path: string): Refusal => ({
  allowed: false,
  code,
  path,
  message,
});

function verdictOn(path: string, start: Start): Request<Verdict> {
  validate.expect(path, validate.string, 'path');
  return {
    start,
    finish: (value: string | RawRefusal) =>
      typeof value === 'string' ? { allowed: true, resolved: value } : refusal(value[0], path),
    refuse: (error) => refusal(error, path),
  };
}

function verdictOnEnds(from: string, to: string, start: Start): Request<MoveVerdict> {
  expectPaths({ from, to });
  return {
    start,
    finish: ([first, second]: [string, string] | RawRefusal) =>
      typeof first === 'string'
        ? { allowed: true, from: first, to: second as string }
        : refusal(first, second === 0 ? from : to),
    refuse: (error) => refusal(error, from),
  };
}

function about<Result>(paths: Record<string, string>, start: Start): Request<Result> {
  expectPaths(paths);
  return plainRequest(start);
}

/** The caller may change the list while an asynchronous call runs, so a copy is judged. */
function copyOf(paths: readonly string[]): string[] {
  validate.expect(paths, validate.array, 'paths');
  return paths.slice();
}

/** Shortens `copy` in place. */
export function keepVisible<T>(visibilities: Uint8Array, copy: T[]): T[] {
  let count = 0;
  for (let at = 0; at < copy.length; at += 1) if (visibilities[at] === VISIBLE) copy[count++] = copy[at] as T;
  copy.length = count;
  return copy;
}

/** The core gives each glob once, and it stands for one rule for each operation. */
function rulesOf([starts, globs]: [string[], RawPermission[]]): Permission[] {
  const rules: Permission[] = [];
  for (const [glob, exactBits, except, source] of globs) {
    OPERATIONS.forEach((tool, at) => {
      const [rule, exact] = [starts[at] + glob, ((exactBits >> at) & 1) === 1];
      rules.push(source ? { rule, tool, exact, glob, source, except } : { rule, tool, exact, glob, except });
    });
  }
  return rules;
}

export const missingDirectoriesRequest = (resolved: string): Request<string[]> =>
  plainRequest((guard, now) => core.missingDirectories(guard, now, resolved));

/** Whether a path ends in a separator, `.` or `..`, and so cannot be meant for a file. */
export const spellsDirectoryRequest = (path: string): Request<boolean> =>
  plainRequest((guard, now) => core.spellsDirectory(guard, now, path));

type Requests = {
  [Name in keyof GuardMethods]: (
    ...args: Parameters<GuardMethods[Name]>
  ) => Request<ReturnType<GuardMethods[Name]>>;
};

export const requests: Requests = {
  check(operation: Operation, path: string) {
    const number = OPERATIONS.indexOf(operation);
    if (number < 0) throw new TypeError(`operation must be one of ${OPERATIONS.join(', ')}`);
    return verdictOn(path, (guard, now) => core.check(guard, now, number, path));
  },
  checkDelete: (path: string) => verdictOn(path, (guard, now) => core.checkDelete(guard, now, path)),
  checkMove: (from: string, to: string) =>
    verdictOnEnds(from, to, (guard, now) => core.checkMove(guard, now, from, to)),
  checkCopy(from: string, to: string, options?: CopyOptions) {
    const { dereference = true } = validate.checkedOptions(options, validate.copyOptions);
    return verdictOnEnds(from, to, (guard, now) => core.checkCopy(guard, now, from, to, dereference));
  },
  ignores: (path: string) => ({
    start: verdictOn(path, (guard, now) => core.checkSee(guard, now, path)).start,
    finish: (value: string | RawRefusal) => typeof value !== 'string',
    refuse: () => true,
  }),
  filter(paths: readonly string[], options?: FilterOptions) {
    // `lists.map(guard.filter)` passes an index in this place.
    const given = typeof options === 'number' ? undefined : options;
    const { base, ignoreVcs } = validate.checkedOptions(given, validate.filterOptions);
    const copy = copyOf(paths);
    return {
      start: (guard, now) => core.filter(guard, now, base, ignoreVcs),
      paths: copy,
      finish: (visibilities: Uint8Array) => keepVisible(visibilities, copy),
    };
  },
  filterEntries(directory: string, entries: readonly (Entry | DirentLike)[]) {
    expectPaths({ directory });
    const { names, kinds } = splitEntries(entries);
    const parentOf = (entry?: Entry | DirentLike): unknown => (entry as { parentPath?: unknown }).parentPath;
    if (entries.some((entry) => parentOf(entry) !== parentOf(entries[0])))
      throw new TypeError('entries must be those of one directory; for a recursive listing, use filter');
    const copy = entries.slice();
    return {
      start(guard, now) {
        sendStrings(names);
        return core.filterEntries(guard, now, directory, kinds);
      },
      finish: (visibilities: Uint8Array) => keepVisible(visibilities, copy),
    };
  },
  walk(directory = '.') {
    const { start, finish } = listingRequest(directory);
    return { start, finish: (value) => finish(value).paths };
  },
  walkHidden: (directory = '.') =>
    about({ directory }, (guard, now) => core.walkHidden(guard, now, directory)),
  explain: (path: string) => about({ path }, (guard, now) => core.explain(guard, now, path)),
  classify(paths: readonly string[]) {
    const copy = copyOf(paths);
    return {
      start: core.classify,
      paths: copy,
      finish: ([visibilities, numbers, rules]: [Uint8Array, Int32Array, ProjectRule[]]): Classification => ({
        visibility: copy.map((_, at) => VISIBILITIES[visibilities[at] as number] as Visibility),
        rule: copy.map((_, at) => (numbers[at] === -1 ? undefined : rules[numbers[at] as number])),
      }),
    };
  },
  permissions: () => ({ start: core.permissions, finish: rulesOf }),
  diagnostics: () => plainRequest(core.diagnostics),
  toGitignore: () => plainRequest(core.toGitignore),
  audit: () => plainRequest(core.audit),
  isIgnoreFile: (path: string) => about({ path }, (guard, now) => core.isIgnoreFile(guard, now, path)),
  ruleFor: (directory: string, path: string) =>
    about({ directory, path }, (guard, now) => core.ruleFor(guard, now, directory, path)),
};
