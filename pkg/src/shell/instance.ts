// The shell's wasm instance: started on first use, and replaced after a fault.
import { type Bindings, newBindings } from '../../wasm/shell.js';
import type { Internals } from '../guard/internals.js';
import { loadModule } from './inline-module.js';

export type Job = Bindings.Job;

/** Wasm memory never shrinks, so an instance that has grown past this is let go. */
const MAX_KEPT_BYTES = 64 << 20;

let compiled: WebAssembly.Module | undefined;
let current: { Job: typeof Bindings.Job; memory: WebAssembly.Memory } | undefined;

function start(): NonNullable<typeof current> {
  const bindings = newBindings();
  const { memory } = bindings.initSync({ module: (compiled ??= loadModule()) });
  return { Job: bindings.Job, memory };
}

/** A job, and the instance that it lives in. */
export class JobHandle {
  readonly #instance = (current ??= start());
  readonly #job: Job;
  #isBroken = false;

  /** The check of `command` or, without one, a redaction. */
  constructor({ cwd: base, home, virtualRoot }: Internals, cwd: string, command?: string) {
    this.#job = this.#guarded(() => new this.#instance.Job(base, cwd, home, virtualRoot, command));
  }

  /** Every call into wasm goes through this. */
  use<T>(work: (job: Job) => T): T {
    return this.#guarded(() => work(this.#job));
  }

  free(): void {
    if (!this.#isBroken) this.use((job) => job.free());
    if (this.#instance.memory.buffer.byteLength > MAX_KEPT_BYTES) this.#retire();
  }

  /** Nothing in the module throws on purpose, so any error means that it was cut off midway. */
  #guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      this.#isBroken = true;
      this.#retire();
      throw error;
    }
  }

  #retire(): void {
    if (current === this.#instance) current = undefined;
  }
}
