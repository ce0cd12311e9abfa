// The guards that a hook asks. They are opened in the project, never where the agent has gone with `cd`, where a
// nested ignore file would set the project's aside.
import type { Guard, GuardOptions, Operation } from '../../api.js';
import { internalsOf } from '../../guard/internals.js';
import { createOwnHost } from '../../hosts/node.js';
import { openGuardOn } from '../../shared.js';
import { PROTECTED_FILES } from '../settings-files.js';

/** They are sent to other processes as JSON. */
export type ProjectOptions = GuardOptions & { cwd: string; extraRules?: string };

export interface Project {
  /** Its listings leave out only what is hidden: what git ignores is the agent's own affair. */
  guard: Guard;
  /** The same, but it also refuses to change the settings that install the hooks. */
  strictGuard: Guard;
  /** What opens the same guard in another process. */
  options: ProjectOptions;
}

const CHANGES: readonly Operation[] = ['write_file', 'edit_file', 'create_directory', 'remove_directory'];
const SETTINGS_RULES = PROTECTED_FILES.map((file) => `/${file}\n`).join('');

/** `settings` gives a guard that also hides the settings. It is asked only about changes. */
function protectingSettings(guard: Guard, settings: () => Guard): Guard {
  const changes: Partial<Guard> = {
    check: (operation, path) => (CHANGES.includes(operation) ? settings() : guard).check(operation, path),
    checkDelete: (path) => settings().checkDelete(path),
    checkMove: (from, to) => settings().checkMove(from, to),
    checkCopy(from, to, options) {
      if (settings().checkDelete(from).allowed) return settings().checkCopy(from, to, options);
      // To copy the settings elsewhere is only to read them.
      const target = settings().check('write_file', to);
      return target.allowed ? guard.checkCopy(from, to, options) : target;
    },
  };
  return Object.assign(Object.create(guard) as Guard, changes);
}

/** Throws if the rules cannot be read. */
export function openProject(options: ProjectOptions): Project {
  const open = (more?: GuardOptions): Guard =>
    openGuardOn(createOwnHost(), { ...options, ignoreVcs: false, ...more });
  const guard = open();
  let settings: Guard | undefined;
  // Last, so that no `!` line of the caller's brings them back.
  const extraRules = `${options.extraRules ?? ''}\n${SETTINGS_RULES}`;
  return {
    guard,
    strictGuard: protectingSettings(guard, () => (settings ??= open({ extraRules }))),
    options,
  };
}

/** Says so if the guard has found no ignore file. */
export function missingIgnoreFile(
  guard: Guard,
  names: readonly string[] = ['.agentsignore'],
): string | undefined {
  if (internalsOf(guard).hasIgnoreFile) return undefined;
  return `there is no ${names.join(' or ')} in or above ${guard.root}`;
}
