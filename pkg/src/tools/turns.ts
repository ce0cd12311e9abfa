// Orders the calls on one disk. Reads run side by side, and a change runs alone, so that no edit is lost
// and no move swaps what a path means between its verdict and its use.
import type { Host } from '../api.js';
import type { Pace } from '../core/pace.js';
import { diskOf } from '../hosts/disk.js';

/** On the global object, so that the ESM and CommonJS builds, which one program may load both of, take turns. */
const BY_DISK: unique symbol = Symbol.for('agentsignore.turns');

export class Turns {
  #lastChange: Promise<unknown> = Promise.resolve();
  readonly #reads = new Set<Promise<unknown>>();

  static of(host: Host): Turns {
    const disk = diskOf(host);
    const byDisk = ((globalThis as { [BY_DISK]?: WeakMap<object, Turns> })[BY_DISK] ??= new WeakMap());
    const turns = byDisk.get(disk) ?? new Turns();
    byDisk.set(disk, turns);
    return turns;
  }

  read<T>(pace: Pace, work: () => Promise<T>): Promise<T> {
    const result = pace.unlessAborted(pace.unlessAborted(this.#lastChange).then(work));
    const done: Promise<unknown> = result.catch(() => undefined).then(() => this.#reads.delete(done));
    this.#reads.add(done);
    return result;
  }

  /** Once the work has begun it is waited for, even if cancelled, so that the result says what happened. */
  change<T>(pace: Pace, work: () => Promise<T>): Promise<T> {
    const earlier = Promise.all([this.#lastChange, ...this.#reads]);
    const result = pace.unlessAborted(earlier).then(work);
    this.#lastChange = Promise.allSettled([earlier, result]).then(() => undefined);
    return result;
  }
}
