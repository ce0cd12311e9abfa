// Lets long work share the event loop, and be cancelled.

const SLICE_MS = 10;

/** A task of its own, so that timers and I/O run first. A background tab would hold a timeout for a second. */
function nextTask(): Promise<void> {
  const { setImmediate: immediately } = globalThis as { setImmediate?: (run: () => void) => void };
  return new Promise((resolve) => {
    if (immediately || typeof MessageChannel === 'undefined')
      return void (immediately ?? setTimeout)(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(0);
  });
}

export class Pace {
  readonly #signal: AbortSignal | undefined;
  #sliceStart = Date.now();

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  throwIfAborted(): void {
    this.#signal?.throwIfAborted();
  }

  /** A promise to wait for if the work has had its share of time. Throws if it has been cancelled. */
  breathe(): Promise<void> | undefined {
    this.throwIfAborted();
    if (Math.abs(Date.now() - this.#sliceStart) < SLICE_MS) return undefined;
    return nextTask().then(() => {
      this.#sliceStart = Date.now();
    });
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
