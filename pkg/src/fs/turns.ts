// Orders asynchronous calls, so that none makes a path lead elsewhere between another's verdict and its use.

/** A call that has run this long has opened its paths, and may be waiting on a pipe or on a later call. */
const LONGEST_WAIT_MS = 1000;

interface Turn {
  isAlone: boolean;
  start(end: () => void): void;
}

export class Turns {
  readonly #running = new Set<Turn>();
  readonly #waiting: Turn[] = [];
  #next = 0;
  #isOneAlone = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Calls `start` in order of arrival, and at once if nothing is in the way. `start` must call `end`. */
  take(isAlone: boolean, start: Turn['start']): void {
    const turn = { isAlone, start };
    if (this.#waiting.length === 0 && this.#admits(turn)) return this.#begin(turn);
    this.#waiting.push(turn);
    this.#limitWait();
  }

  run<T>(isAlone: boolean, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) =>
      this.take(isAlone, (end) => void work().finally(end).then(resolve, reject)),
    );
  }

  #admits({ isAlone }: Turn): boolean {
    return this.#running.size === 0 || !(isAlone || this.#isOneAlone);
  }

  #begin(turn: Turn): void {
    this.#running.add(turn);
    this.#isOneAlone = turn.isAlone;
    turn.start(() => {
      if (!this.#running.delete(turn) || this.#waiting.length === 0) return;
      // Not at once, since a long line of refused calls would overflow the stack.
      queueMicrotask(() => this.#advance());
    });
  }

  #advance(): void {
    for (let turn = this.#waiting[this.#next]; turn && this.#admits(turn); turn = this.#waiting[this.#next]) {
      this.#next += 1;
      this.#begin(turn);
    }
    if (this.#next === this.#waiting.length) this.#next = this.#waiting.length = 0;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#limitWait();
  }

  #limitWait(): void {
    if (this.#waiting.length === 0) return;
    this.#timer ??= setTimeout(() => {
      this.#running.clear();
      this.#advance();
    }, LONGEST_WAIT_MS);
  }
}
