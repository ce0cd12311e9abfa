// Lets matchers and guards be used without `free()`, and outlive the instance that they were built on.
//
// The garbage collector does not feel wasm memory, and finalizers never run inside a loop. So when that memory
// is over budget, the objects built longest ago are freed, and built again if they are used again.
import { bytesInUse } from '../../wasm/agentsignore.js';
import { generation, inWasm, release } from './instance.js';

const MAX_BUDGET = 512 << 20;
/** What each object counts for besides its wasm memory, since it also keeps its JavaScript side alive. */
const OVERHEAD = 8 << 10;
/** The newest are kept whatever their size, so that two large ones do not drive each other out. */
const ALWAYS_KEPT = 4;

interface Freeable {
  free(): void;
}

/** The oldest first. */
const live = new Set<Freeable>();
/** In bytes. It grows by each object that is needed a second time, so that none is built over and over. */
let budget = 32 << 20;

const spent = (): number => bytesInUse() + live.size * OVERHEAD;

function makeRoom(): void {
  for (const handle of live) {
    if (live.size <= ALWAYS_KEPT || spent() < budget) return;
    handle.free();
  }
}

export class Handle<T extends Freeable> {
  #object: T | undefined;
  #born = 0;
  #builds = 0;
  readonly #build: () => T;
  readonly #beforeFree: ((object: T) => void) | undefined;

  /** `beforeFree` may save what `build` will need. It is not called for an object that a fault took. */
  constructor(build: () => T, beforeFree?: (object: T) => void) {
    this.#build = build;
    this.#beforeFree = beforeFree;
    inWasm(() => this.get());
  }

  /** Call it within `inWasm`, before anything is put in the inbox, and do not keep what it gives. */
  get(): T {
    if (this.#object && this.#born === generation) return this.#object;
    this.free();
    makeRoom();
    const before = spent();
    this.#object = this.#build();
    this.#born = generation;
    live.add(this);
    if (++this.#builds === 2) budget = Math.min(budget + 2 * Math.max(spent() - before, 0), MAX_BUDGET);
    return this.#object;
  }

  free(): void {
    const object = this.#object;
    if (!object) return;
    this.#object = undefined;
    live.delete(this);
    inWasm(() => {
      if (this.#born === generation) this.#beforeFree?.(object);
      release(object, this.#born);
    });
  }
}

/** The key that `using` looks for, which older runtimes lack. */
export const dispose: typeof Symbol.dispose =
  Symbol.dispose ?? (Symbol.for('Symbol.dispose') as typeof Symbol.dispose);
