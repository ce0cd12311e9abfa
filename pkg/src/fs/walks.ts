// A library such as fast-glob lists thousands of directories, each of which the one before has just shown. Judging
// each from the top would cost more than listing it, so once listings look like that, they share one session.
import type { DirentLike, Guard } from '../api.js';
import { type Descent, internalsOf } from '../guard/internals.js';

/** Fewer listings in a row than this are each judged afresh. */
const LEAST_STEPS = 32;
/** A pause this long ends a walk. */
const MAX_PAUSE_MS = 100;
/** Nothing that is known of the disk is used for longer. */
const MAX_AGE_MS = 500;

const keyOf = (directory: string): string => (directory.endsWith('/') ? directory.slice(0, -1) : directory);

export class Walks {
  readonly #guard: Guard;
  readonly #isEnabled: boolean;
  /** The directories that this walk's listings have shown, and that it has yet to list. */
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
    return this.#steps >= LEAST_STEPS && this.#isNext(directory, performance.now());
  }

  /** As the guard's. `entries` are all that the directory holds. */
  filterEntries<T extends DirentLike>(directory: string, entries: T[]): T[] {
    if (!this.#isEnabled) return this.#guard.filterEntries(directory, entries);
    const [key, now] = [keyOf(directory), performance.now()];
    if (!this.#isNext(directory, now)) this.end();
    this.#ahead.delete(key);
    this.#steps += 1;
    this.#lastStep = now;
    const filter: Pick<Descent, 'filterEntries'> =
      this.#steps > LEAST_STEPS ? this.#freshDescent(now) : this.#guard;
    const shown = filter.filterEntries(directory, entries);
    for (const entry of shown) if (!entry.isFile()) this.#ahead.add(`${key}/${entry.name}`);
    return shown;
  }

  /** For when the disk is about to change. */
  end(): void {
    if (this.#steps === 0) return;
    this.#ahead.clear();
    this.#steps = 0;
    this.#descent?.forget();
  }

  #isNext(directory: string, now: number): boolean {
    return now - this.#lastStep < MAX_PAUSE_MS && this.#ahead.has(keyOf(directory));
  }

  #freshDescent(now: number): Descent {
    this.#descent ??= internalsOf(this.#guard).descent();
    if (now - this.#descentStart >= MAX_AGE_MS) {
      this.#descent.forget();
      this.#descentStart = now;
    }
    return this.#descent;
  }
}
