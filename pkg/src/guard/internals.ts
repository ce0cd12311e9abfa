// What the package's other entry points may know of a guard. None of it is public, or for the model.
import type { AsyncGuard, Awaitable, DirentLike, Guard, Host } from '../api.js';

/** Registered, since each entry point is bundled on its own. */
export const INTERNALS: unique symbol = Symbol.for('agentsignore.internals');

/** Filters one whole listing after another, keeping what it learns of the disk. It shows what git ignores. */
export interface Descent {
  filterEntries<T extends DirentLike>(directory: string, entries: readonly T[]): T[];
  /** Has the next call see the disk as it then is. */
  forget(): void;
}

export interface Internals {
  /** Only for a synchronous guard. */
  descent(): Descent;
  /** Whether the guard's methods give promises. If not, nothing here does. */
  isAsync: boolean;
  /** The unguarded disk. For a layout, one that answers from the layout. */
  host: Host;
  /** Real and absolute, as the host spells it. */
  cwd: string;
  home: string | undefined;
  /** Whether the guard takes a leading `/` for `cwd`, and so cannot be given the host's absolute paths. */
  virtualRoot: boolean;
  /** Whether any ignore file applied to `cwd` when the guard was opened. */
  hasIgnoreFile: boolean;
  /**
   * The absolute paths of the project's regular files that are hidden (inside hidden directories and behind
   * hidden links too), or of those that are not. Both leave out `.git`, ignore files and what
   * `catalog::generated` names. It throws if any rules cannot be read.
   */
  survey(which: 'hidden' | 'readable'): Awaitable<string[]>;
  /** The ignore file that `init` starts from, and the files that went into it. It throws if one already applies. */
  firstRules(): Awaitable<{ file: string; text: string; imported: string[] }>;
}

export function internalsOf(guard: Guard | AsyncGuard): Internals {
  const internals = (guard as { [INTERNALS]?: Internals } | undefined)?.[INTERNALS];
  if (!internals) throw new TypeError('guard must come from openGuard, createGuard or connectGuard');
  return internals;
}
