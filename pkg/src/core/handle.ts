// Keeps wasm memory bounded without `free()`.
//
// The garbage collector does not feel wasm memory, and finalizers never run inside a loop. So when that
// memory grows large, the objects built longest ago are freed, and built again if they are used again.
import { inWasm, wasmMemory } from './instance.js';

const COMFORTABLE_BYTES = 32 << 20;
const ALWAYS_KEPT = 4;
/** Small objects would take long to fill the memory, and each holds on to its JavaScript side. */
const MAX_LIVE = 4096;

interface Freeable {
  free(): void;
}

/** The oldest first. */
const live = new Set<Freeable>();
let lastSize = 0;

function makeRoom(): void {
  const size = wasmMemory().buffer.byteLength;
  const isCrowded = (size > lastSize && size > COMFORTABLE_BYTES) || live.size >= MAX_LIVE;
  lastSize = size;
  if (!isCrowded) return;
  let spare = Math.min(Math.ceil(live.size / 2), live.size - ALWAYS_KEPT);
  for (const handle of live) {
    if (spare-- <= 0) break;
    handle.free();
  }
}

export class Handle<T extends Freeable> {
  #object: T | undefined;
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
    this.#object = this.#build();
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
