// Opens the guard that the common options describe.
import type { Guard, GuardOptions } from '../api.js';
import { internalsOf } from '../guard/internals.js';
import { createOwnHost } from '../hosts/node.js';
import { quote } from '../quoting.js';
import { openGuardOn } from '../shared.js';
import type { CommonFlags } from './arguments.js';
import { warn } from './streams.js';

export const guardOptionsOf = (flags: CommonFlags): GuardOptions => ({
  cwd: flags.directory,
  fileNames: flags['file-name'],
  inherit: flags.inherit,
});

/** Prints nothing. `options` take the place of the flags that they overlap. */
export const openQuietly = (flags: CommonFlags, options?: GuardOptions): Guard =>
  openGuardOn(createOwnHost(), { ...guardOptionsOf(flags), ...options });

/** Says so on standard error if there is no ignore file, since a misspelled one would pass for a clean result. */
export async function openProject(flags: CommonFlags, options?: GuardOptions): Promise<Guard> {
  const guard = openQuietly(flags, options);
  if (!internalsOf(guard).hasIgnoreFile) {
    const names = flags['file-name']?.map(quote).join(' or ') ?? '.agentsignore';
    await warn(`there is no ${names} in or above ${quote(guard.root)}; "agentsignore init" writes one`);
  }
  return guard;
}
