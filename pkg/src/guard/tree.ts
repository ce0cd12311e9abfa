// A walk's result, with what the tools need to know of each path.
import { walk } from '../../wasm/agentsignore.js';
import type { Kind } from '../api.js';
import { KINDS } from '../api/enums.js';
import * as validate from '../validate.js';
import type { Request } from './request.js';

export interface TreeOptions {
  /** 1 lists the directory alone. */
  maxDepth?: number;
  /** Ignore-file lines, relative to the directory, for what to leave out. */
  excludes?: string;
  /** The same for what to keep. With them no directory is among the paths. */
  includes?: string;
}

export interface Tree {
  /** Spelled as the directory was, so that `check` takes them. */
  paths: string[];
  gitignored: number;
  /** Directories that are shown, but could not be opened. */
  unreadable: number;
  kindAt(index: number): Kind;
  /** 1 for the directory's own entries. */
  depthAt(index: number): number;
  /** The path below the directory. */
  nameAt(index: number): string;
  /** The absolute path to open. */
  resolvedAt(index: number): string;
}

type RawTree = [
  paths: string,
  kinds: Uint8Array,
  depths: Uint32Array,
  prefixLengths: Uint32Array,
  realPrefix: string,
  gitignored: number,
  unreadable: number,
  separator: string,
];

export function listingRequest(directory: string, options: TreeOptions = {}): Request<Tree> {
  validate.expect(directory, validate.string, 'directory');
  return {
    start: (guard, now) => walk(guard, now, directory, options.maxDepth, options.excludes, options.includes),
    finish([
      joined,
      kinds,
      depths,
      prefixLengths,
      realPrefix,
      gitignored,
      unreadable,
      separator,
    ]: RawTree): Tree {
      const paths = joined.split('\0');
      paths.pop();
      const nameAt = (index: number): string => (paths[index] as string).slice(prefixLengths[index]);
      return {
        paths,
        gitignored,
        unreadable,
        kindAt: (index) => KINDS[kinds[index] as number] as Kind,
        depthAt: (index) => depths[index] as number,
        nameAt,
        resolvedAt: (index) =>
          realPrefix + (separator === '/' ? nameAt(index) : nameAt(index).replaceAll('/', separator)),
      };
    },
  };
}
