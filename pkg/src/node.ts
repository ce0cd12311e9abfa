import nodeFs from 'node:fs';
import type { Guard, GuardOptions, Host } from './api.js';
import { guardModule } from './fs/guard-fs.js';
import { splitFs } from './hosts/node-options.js';
import { createNodeHost, createOwnHost } from './hosts/node.js';
import { openGuardOn } from './shared.js';

// Only a comment of this form reaches the declarations.
/** @ts-ignore A program without `@types/node` gets `any`, and can still use the rest of this module. */
type NodeFs = typeof import('node:fs');

export interface NodeOptions {
  /** A module with the shape of `node:fs` to use in its place, such as memfs's `fs`. */
  fs?: { lstatSync(...args: never[]): unknown; readdirSync(...args: never[]): unknown };
}

/** The disk, for `connectGuard` and `createTools`, which take the directory to work in as `cwd`. */
export function nodeHost(options?: NodeOptions): Host {
  const [fs, rest] = splitFs(options);
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined)
    throw new TypeError(
      `unknown option "${unknown}"; nodeHost takes only fs, and the rest go to connectGuard or createTools`,
    );
  return createNodeHost(fs);
}

/** A synchronous guard on the disk, as that is at each call. */
export function openGuard(options?: GuardOptions & NodeOptions): Guard {
  const [fs, rest] = splitFs(options);
  return openGuardOn(createOwnHost(fs), rest);
}

/**
 * A module in the shape of `node:fs`, in which hidden paths are absent and cannot be read or changed.
 * `ignoreVcs` is false by default. Relative paths start at `cwd` if that is given.
 */
export function guardFs(options?: GuardOptions & NodeOptions): NodeFs {
  const [fs, rest] = splitFs(options);
  const guard = openGuard({ ...options, ignoreVcs: rest.ignoreVcs ?? false });
  return guardModule(guard, (fs ?? nodeFs) as typeof nodeFs, rest);
}
