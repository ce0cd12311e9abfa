// One guard that is told only what changed, so that a keystroke does not lay the project out again.
import {
  type Guard,
  type GuardOptions,
  type LayoutChange,
  type LayoutGuard,
  createGuard,
} from 'agentsignore';
import { type PlacedRules, layoutOf } from './layout';
import type { TreeEntry } from './tree';

interface State {
  entries: readonly TreeEntry[];
  rules: PlacedRules;
  options: GuardOptions;
}

/** The entries of `one` that `other` does not have as they are. */
function entriesOnlyIn(one: State, other: State): TreeEntry[] {
  if (one.entries === other.entries) return [];
  const targets = new Map(other.entries.map(({ path, target }) => [path, target]));
  return one.entries.filter(({ path, target }) => !targets.has(path) || targets.get(path) !== target);
}

/** Undefined if a new guard is needed: a link that comes or goes, or a file of rules that goes, changes more than its own entry. */
function changeBetween(before: State, after: State): LayoutChange | undefined {
  if (before.options !== after.options || [...before.rules.keys()].some((path) => !after.rules.has(path)))
    return undefined;
  const removed = entriesOnlyIn(before, after);
  const added = entriesOnlyIn(after, before);
  if ([...removed, ...added].some(({ kind }) => kind === 'link')) return undefined;
  const isSameTree = added.length + removed.length === 0;
  const rules = [...after.rules].filter(([path, text]) => !isSameTree || before.rules.get(path) !== text);
  return { ...layoutOf(added, new Map(rules)), remove: removed.map(({ path }) => path) };
}

export class LiveGuard {
  #current: { guard: LayoutGuard; state: State } | undefined;

  /** The guard for this state. It may be the one that was given before, changed. Throws as `createGuard` does. */
  follow(state: State): Guard {
    const before = this.#current;
    // If the guard throws, the next call starts afresh.
    this.#current = undefined;
    const change = before && changeBetween(before.state, state);
    const guard =
      before && change
        ? before.guard
        : createGuard({ ...layoutOf(state.entries, state.rules), ...state.options });
    if (change) guard.update(change);
    this.#current = { guard, state };
    return guard;
  }
}
