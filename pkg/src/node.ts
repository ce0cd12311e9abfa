import type { Guard, GuardOptions, Host } from './api.js';
import { splitFs } from './hosts/node-options.js';
import { createNodeHost, createOwnHost } from './hosts/node.js';
import { openGuardOn } from './shared.js';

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
