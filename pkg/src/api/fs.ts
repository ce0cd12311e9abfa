import type { AsyncGuard, Guard, GuardOptions } from './guard.js';

/** The part of just-bash's `IFileSystem` that the rules are read through. */
export interface BashFs {
  lstat(path: string): Promise<{ isFile: boolean; isDirectory: boolean; isSymbolicLink: boolean }>;
  readdir(path: string): Promise<string[]>;
  readdirWithFileTypes?(
    path: string,
  ): Promise<{ name: string; isFile: boolean; isDirectory: boolean; isSymbolicLink: boolean }[]>;
  readFileBuffer(path: string): Promise<Uint8Array>;
  readlink(path: string): Promise<string>;
  resolvePath(base: string, path: string): string;
}

/** The members of `IFileSystem`. A guarded file system has no others. */
export type BashFsMember =
  | keyof BashFs
  | 'appendFile'
  | 'chmod'
  | 'cp'
  | 'createExclusive'
  | 'exists'
  | 'getAllPaths'
  | 'link'
  | 'mkdir'
  | 'mv'
  | 'readFile'
  | 'readFileBytes'
  | 'realpath'
  | 'rm'
  | 'stat'
  | 'symlink'
  | 'utimes'
  | 'writeFile';

/** Options for a guard that reads its rules from the file system, or else a guard to use. */
export type BashFsOptions =
  | (GuardOptions & { guard?: undefined })
  | {
      /** It must have `virtualRoot`, and as `cwd` the directory that the file system shows as `/`. */
      guard: Guard | AsyncGuard;
    };

/** The members of deepagents' backend protocol. A guarded backend has no others, and so no `execute`. */
export type BackendMember =
  | 'delete'
  | 'downloadFiles'
  | 'edit'
  | 'glob'
  | 'grep'
  | 'ls'
  | 'read'
  | 'readRaw'
  | 'supportsGrepIgnoreCase'
  | 'uploadFiles'
  | 'write';
