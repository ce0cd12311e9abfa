// A library such as fast-glob lists thousands of directories, each of which the one before has just shown. Judging
// each from the top would cost more than listing it, so once listings look like that, they share one session.
import type { DirentLike, Guard } from '../api.js';
import { type Descent, internalsOf } from '../guard/internals.js';

/** Fewer listings in a row than this are each judged afresh. */
const LEAST_STEPS = 32;
/** After a pause this long, the disk is looked at afresh. */
const MAX_PAUSE_MS = 100;
/** Nothing that is known of the disk is used for longer. */
const MAX_AGE_MS = 500;
/** How many directories that were shown and never listed are kept in mind. */
const MAX_AHEAD = 50_000;

const keyOf = (directory: string): string => (directory.endsWith('/') ? directory.slice(0, -1) : directory);

export class Walks {
  readonly #guard: Guard;
  readonly #isEnabled: boolean;
  /** The directories that listings have shown, and that have not been listed since. */
  readonly #ahead = new Set<string>();
  #steps = 0;
  #lastStep = 0;
  #descent: Descent | undefined;
  #descentStart = 0;

  constructor(guard: Guard, isEnabled: boolean) {
    this.#guard = guard;
    this.#isEnabled = isEnabled;
  }

  /** Whether listing it would be a step of a walk, which has just been shown that it may. */
  expects(directory: string): boolean {
    const isUnderWay = this.#steps >= LEAST_STEPS && performance.now() - this.#lastStep < MAX_PAUSE_MS;
    return isUnderWay && this.#ahead.has(keyOf(directory));
  }

  /** As the guard's. `entries` are all that the directory holds. */
  filterEntries<T extends DirentLike>(directory: string, entries: T[]): T[] {
    if (!this.#isEnabled) return this.#guard.filterEntries(directory, entries);
    const [key, now] = [keyOf(directory), performance.now()];
    if (!this.#ahead.delete(key)) this.end();
    this.#steps += 1;
    const shown =
      this.#steps > LEAST_STEPS
        ? this.#descend(directory, entries, now)
        : this.#guard.filterEntries(directory, entries);
    for (const entry of shown) if (!entry.isFile()) this.#ahead.add(`${key}/${entry.name}`);
    this.#lastStep = performance.now();
    return shown;
  }

  /** For when the disk is about to change, or a listing is no step of a walk. */
  end(): void {
    if (this.#steps === 0) return;
    if (this.#ahead.size > MAX_AHEAD) this.#ahead.clear();
    this.#steps = 0;
    this.#descent?.forget();
  }

  #descend<T extends DirentLike>(directory: string, entries: T[], now: number): T[] {
    this.#descent ??= internalsOf(this.#guard).descent();
    const isOld = now - this.#descentStart >= MAX_AGE_MS || now - this.#lastStep >= MAX_PAUSE_MS;
    if (isOld) this.#descent.forget();
    const shown = this.#descent.filterEntries(directory, entries);
    // Counted from here, or a first step that is slow would be taken over and over.
    if (isOld) this.#descentStart = performance.now();
    return shown;
  }
}
