// A library such as fast-glob lists thousands of directories, each of which the one before has just shown. Judging
// each from the top would cost more than listing it, so once listings look like that, they share one session.
// A listing that only looks like the next step must still see new rules, so the ignore files are checked first.
import type { DirentLike, Guard } from '../api.js';
import { type Descent, internalsOf } from '../guard/internals.js';
import type { Location } from './locations.js';
import type { RuleFiles } from './rule-files.js';

/** Fewer listings in a row than this are each judged afresh. */
const LEAST_STEPS = 32;
/** After a pause this long, the disk is looked at afresh. */
const MAX_PAUSE_MS = 100;
/** Nothing that is known of the disk is used for longer. */
const MAX_AGE_MS = 500;
/** How many directories that were shown and never listed are kept in mind. */
const MAX_AHEAD = 50_000;

const keyOf = ({ real }: Location): string => (real.endsWith('/') ? real.slice(0, -1) : real);

export class Walks {
  readonly #guard: Guard;
  /** Absent if listings share nothing. */
  readonly #ruleFiles: RuleFiles | undefined;
  /** The directories that have been shown and not listed since, each with the shared session that showed it. */
  readonly #ahead = new Map<string, number | undefined>();
  #steps = 0;
  #lastStep = 0;
  #descent: Descent | undefined;
  #session = 0;
  #sessionStart = 0;
  #isInCallback = false;

  constructor(guard: Guard, ruleFiles: RuleFiles | undefined) {
    this.#guard = guard;
    this.#ruleFiles = ruleFiles;
  }

  /** Runs the callback of a listing, from which a walk starts its next ones. */
  runCallback(callback: () => void): void {
    this.#isInCallback = true;
    try {
      callback();
    } finally {
      this.#isInCallback = false;
    }
  }

  /**
   * Call it as a listing starts. Says whether the walk was shown the directory, so that it needs no verdict.
   * Only a listing with a callback, started from another's, is sure to be part of the walk.
   */
  begin(directory: Location, hasCallback: boolean): boolean {
    const key = keyOf(directory);
    if (!this.#ahead.has(key)) this.end();
    if (this.#steps <= LEAST_STEPS || performance.now() - this.#lastStep >= MAX_PAUSE_MS) return false;
    if (hasCallback && this.#isInCallback) return true;
    if (this.#ruleFiles?.haveChangedAbove(key)) this.end();
    return this.#ahead.get(key) === this.#session;
  }

  /** As the guard's. `entries` are all that the directory holds. */
  filterEntries<T extends DirentLike>(directory: Location, entries: T[]): T[] {
    if (!this.#ruleFiles) return this.#guard.filterEntries(directory.asked, entries);
    const key = keyOf(directory);
    if (!this.#ahead.delete(key)) this.end();
    this.#steps += 1;
    this.#expire();
    // A link is judged by the rules where it leads too, and those are not checked for changes.
    const isShared = this.#steps > LEAST_STEPS && !entries.some((entry) => entry.isSymbolicLink());
    if (isShared) this.#ruleFiles.note(key, entries);
    const filter: Pick<Descent, 'filterEntries'> = isShared
      ? (this.#descent ??= internalsOf(this.#guard).descent())
      : this.#guard;
    const shown = filter.filterEntries(directory.asked, entries);
    for (const entry of shown)
      if (entry.isDirectory()) this.#ahead.set(`${key}/${entry.name}`, isShared ? this.#session : undefined);
    this.#lastStep = performance.now();
    // Counted from here, or a first step that is slow would be taken over and over.
    if (isShared) this.#sessionStart ||= this.#lastStep;
    return shown;
  }

  /** For when the disk is about to change, or a listing is no step of a walk. */
  end(): void {
    if (this.#steps === 0) return;
    if (this.#ahead.size > MAX_AHEAD) this.#ahead.clear();
    this.#steps = 0;
    this.#forget();
  }

  #expire(): void {
    const now = performance.now();
    const isOld = now - this.#sessionStart >= MAX_AGE_MS || now - this.#lastStep >= MAX_PAUSE_MS;
    if (this.#sessionStart !== 0 && isOld) this.#forget();
  }

  #forget(): void {
    this.#descent?.forget();
    this.#ruleFiles?.forget();
    this.#session += 1;
    this.#sessionStart = 0;
  }
}
