// Lets long work share the event loop, and be cancelled.
import { nextTask } from './timers.js';

const SLICE_MS = 10;

/** Its clock stands still during work, and one request must not wait for a task of another. */
const isWorkerd = (): boolean => globalThis.navigator?.userAgent === 'Cloudflare-Workers';

const isSliceOver = (start: number, now: number): boolean => Math.abs(now - start) >= SLICE_MS;

// All calls share one slice, or many at once would hold the event loop for the sum of theirs.
let sliceStart = 0;
let lastLook = 0;
/** Those that wait go on in order, one in each task. */
let queue: Promise<void> = Promise.resolve();

function startSlice(): void {
  sliceStart = lastLook = Date.now();
}

export class Pace {
  readonly #signal: AbortSignal | undefined;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
    // After a lull there is nothing to wait for, least of all a task that a test's fake timers dropped.
    if (isSliceOver(lastLook, Date.now())) {
      startSlice();
      queue = Promise.resolve();
    }
  }

  throwIfAborted(): void {
    this.#signal?.throwIfAborted();
  }

  /** A promise to wait for if the slice is used up. Throws if it has been cancelled. */
  breathe(): Promise<void> | undefined {
    this.throwIfAborted();
    lastLook = Date.now();
    if (!isSliceOver(sliceStart, lastLook) || isWorkerd()) return undefined;
    queue = queue.then(nextTask).then(startSlice);
    return this.unlessAborted(queue);
  }

  /** Settles as `work` does, or rejects as soon as it is cancelled. */
  unlessAborted<T>(work: Promise<T>): Promise<T> {
    const signal = this.#signal;
    if (!signal) return work;
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      if (signal.aborted) abort();
      signal.addEventListener('abort', abort);
      work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    });
  }
}
