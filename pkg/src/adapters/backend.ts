// deepagents' `FilesystemBackend` behind a guard. A refusal is a result with `error`, as its protocol wants.
import fs from 'node:fs';
import path from 'node:path';
import type { Guard, Operation, Verdict } from '../api.js';

interface Placed {
  path: string;
}
type Method<Result> = (...args: never[]) => Result | Promise<Result>;

/** The part of the backend that is used. */
export interface Backend {
  cwd: string;
  virtualMode: boolean;
  supportsGrepIgnoreCase?: boolean;
  resolvePath(file: string): string;
  ls(directory: string): Promise<{ files?: Placed[] }>;
  glob(pattern: string, directory?: string): Promise<{ files?: Placed[] }>;
  grep(pattern: string, ...rest: unknown[]): Promise<{ matches?: Placed[] }>;
  read: Method<object>;
  readRaw: Method<object>;
  write: Method<object>;
  edit: Method<object>;
  delete: Method<object>;
  uploadFiles(files: [string, Uint8Array][]): Promise<object[]>;
  downloadFiles(paths: string[]): Promise<object[]>;
}

const unlessRefused = <T>(verdict: Verdict, run: () => T): T | { error: string } =>
  verdict.allowed ? run() : { error: verdict.message };

export function guardedBackend(backend: Backend, guard: Guard): object {
  /** Judges the path as the model wrote it, and as the backend reads it: `//tmp/x` is not below a virtual root. */
  function judge(file: string, verdictOn: (file: string) => Verdict): Verdict {
    const verdict = verdictOn(file);
    if (!verdict.allowed) return verdict;
    try {
      const opened = backend.resolvePath(file);
      return verdictOn(backend.virtualMode ? `./${path.relative(backend.cwd, opened)}` : opened);
    } catch (error) {
      return { allowed: false, code: 'invalid-path', path: file, message: (error as Error).message };
    }
  }
  const check = (operation: Operation, file: string): Verdict =>
    judge(file, (one) => guard.check(operation, one));

  function visible<T extends Placed>(found: T[] = []): T[] {
    const shown = guard.filter([...new Set(found.map((one) => one.path))]);
    // A pattern such as `../*` reaches outside a virtual root, and its matches get paths where nothing is.
    const isThere = (file: string): boolean =>
      !backend.virtualMode || fs.existsSync(path.join(backend.cwd, file));
    const kept = new Set(shown.filter(isThere));
    return found.filter((one) => kept.has(one.path));
  }

  const visibleFiles = async (listing: Promise<{ files?: Placed[] }>): Promise<object> => {
    const result = await listing;
    return { ...result, files: visible(result.files) };
  };

  const onFile =
    (name: 'read' | 'readRaw' | 'write' | 'edit', operation: Operation) =>
    async (file: string, ...rest: unknown[]) =>
      unlessRefused(check(operation, file), () => backend[name](...([file, ...rest] as never[])));

  /** One by one, so that the answers stay in order. */
  async function transfer<T>(
    items: T[],
    operation: Operation,
    pathOf: (item: T) => string,
    run: (items: T[]) => Promise<object[]>,
  ): Promise<object[]> {
    const responses = [];
    for (const item of items) {
      const refused = { path: pathOf(item), content: null, error: 'permission_denied' };
      responses.push(...(check(operation, pathOf(item)).allowed ? await run([item]) : [refused]));
    }
    return responses;
  }

  const guarded = {
    supportsGrepIgnoreCase: backend.supportsGrepIgnoreCase,
    read: onFile('read', 'read_file'),
    readRaw: onFile('readRaw', 'read_file'),
    write: onFile('write', 'write_file'),
    edit: onFile('edit', 'edit_file'),
    delete: async (file: string) =>
      unlessRefused(judge(file, guard.checkDelete), () => backend.delete(file as never)),
    ls: async (directory: string) =>
      unlessRefused(check('list_directory', directory), () => visibleFiles(backend.ls(directory))),
    // To `glob`, `/` is the backend's root in either mode.
    glob: async (pattern: string, directory = '/') =>
      unlessRefused(check('directory_tree', directory === '/' ? '.' : directory), () =>
        visibleFiles(backend.glob(pattern, directory)),
      ),
    grep: async (
      pattern: string,
      where: string | null = '/',
      glob?: string | null,
      maxCount?: number | null,
      options?: object,
    ) =>
      unlessRefused(check('search_files_content', where || '.'), async () => {
        // Hidden matches must not count towards the limit, which would tell that there are some.
        const result = await backend.grep(pattern, where, glob, null, options);
        const matches = visible(result.matches);
        const limit = maxCount ?? Infinity;
        return {
          ...result,
          matches: matches.slice(0, limit),
          ...(matches.length > limit && { truncated: true }),
        };
      }),
    uploadFiles: (files: [string, Uint8Array][]) =>
      transfer(
        files,
        'write_file',
        ([file]) => file,
        (one) => backend.uploadFiles(one),
      ),
    downloadFiles: (files: string[]) =>
      transfer(
        files,
        'read_file',
        (file) => file,
        (one) => backend.downloadFiles(one),
      ),
  };
  // By these, deepagents applies its own `permissions` to where a link leads.
  for (const key of Object.getOwnPropertySymbols(backend))
    Object.defineProperty(guarded, key, { value: Reflect.get(backend, key), configurable: true });
  return guarded;
}
