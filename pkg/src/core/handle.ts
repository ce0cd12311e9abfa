// Keeps wasm memory bounded without `free()`.
//
// The garbage collector does not feel wasm memory, and finalizers never run inside a loop. So when much of
// that memory is in use, the objects built longest ago are freed, and built again if they are used again.
import { bytesInUse } from '../../wasm/agentsignore.js';
import { inWasm } from './instance.js';

const MAX_BUDGET = 512 << 20;
const ALWAYS_KEPT = 4;
/** Small objects would take long to fill the memory, and each holds on to its JavaScript side. */
const MAX_LIVE = 4096;

interface Freeable {
  free(): void;
}

/** The oldest first. */
const live = new Set<Freeable>();
/** In bytes. It grows by each object that turns out to be still in use, so that none is built over and over. */
let budget = 32 << 20;

function makeRoom(): void {
  for (const handle of live) {
    if (live.size <= ALWAYS_KEPT || (live.size < MAX_LIVE && bytesInUse() < budget)) return;
    handle.free();
  }
}

export class Handle<T extends Freeable> {
  #object: T | undefined;
  #builds = 0;
  readonly #build: () => T;
  readonly #beforeFree: ((object: T) => void) | undefined;

  constructor(build: () => T, beforeFree?: (object: T) => void) {
    this.#build = build;
    this.#beforeFree = beforeFree;
    inWasm(() => this.get());
  }

  /** Call it within `inWasm`, before anything is put in the inbox, and do not keep what it gives. */
  get(): T {
    if (this.#object) return this.#object;
    makeRoom();
    const before = bytesInUse();
    this.#object = this.#build();
    if (++this.#builds === 2) budget = Math.min(budget + 2 * Math.max(bytesInUse() - before, 0), MAX_BUDGET);
    live.add(this);
    return this.#object;
  }

  free(): void {
    const object = this.#object;
    if (!object) return;
    this.#object = undefined;
    live.delete(this);
    inWasm(() => {
      this.#beforeFree?.(object);
      object.free();
    });
  }
}

/** The key that `using` looks for, which older runtimes lack. */
export const dispose: typeof Symbol.dispose =
  Symbol.dispose ?? (Symbol.for('Symbol.dispose') as typeof Symbol.dispose);
