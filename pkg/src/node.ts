import type { Guard, GuardOptions, Host } from './api.js';
import { createNodeHost, createOwnHost } from './hosts/node.js';
import { openGuardOn } from './shared.js';

/** The real disk, for `connectGuard` and `createTools`. Its writes are atomic and keep a file's mode. */
export function nodeHost(): Host {
  return createNodeHost();
}

/** A synchronous guard on the real disk, as that is at each call. */
export function openGuard(options?: GuardOptions): Guard {
  return openGuardOn(createOwnHost(), options);
}
