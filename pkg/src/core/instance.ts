// The wasm instance: started on first use, and replaced by a new one after a fault.
import { bytesInUse, initSync, scheduleRestart } from '../../wasm/agentsignore.js';
import type { ErrorCode } from '../api.js';
import { AgentsIgnoreError } from '../errors.js';
import { loadModule } from './inline-module.js';

/** What cuts Rust off midway: a trap or panic, and a stack overflow in most engines and in Firefox. */
const FAULTS = ['RuntimeError', 'RangeError', 'InternalError'];
/** wasm-bindgen throws this when a method of an earlier instance's object is called. */
const STALE = 'Invalid stale object';

/** Counts the instances. An object of wasm is of no use, and must not be freed, once this has changed. */
export let generation = 0;

let compiled: WebAssembly.Module | undefined;
/** Undefined before the first instance, and from a fault until the next. */
let memory: WebAssembly.Memory | undefined;
let lastFault: unknown;
/** How many calls are on the stack. An instance is never replaced under one. */
let depth = 0;

/** If this is itself cut off, as by a stack overflow, it starts afresh the next time. */
function start(): WebAssembly.Memory {
  const options = { module: (compiled ??= loadModule()) };
  generation += 1;
  const current = initSync(options).memory;
  if (generation === 1) return current;
  // Growing empties every view of the old memory, which is how their holders know to make new ones.
  current.grow(0);
  scheduleRestart();
  bytesInUse();
  return initSync(options).memory;
}

/** The instance's memory. Views of it have length 0 once it grows or is replaced. */
export function wasmMemory(): WebAssembly.Memory {
  if (memory) return memory;
  if (depth > 0) throw interrupted();
  return (memory = start());
}

const isFault = (thrown: unknown): boolean => thrown instanceof Error && FAULTS.includes(thrown.name);

function interrupted(): AgentsIgnoreError {
  const message = `agentsignore could not finish this call because of an internal fault (${String(lastFault)})`;
  return Object.assign(new AgentsIgnoreError('unresolvable', message), { cause: lastFault });
}

/** What to throw for something that a call into wasm threw. */
export function translate(thrown: unknown): unknown {
  if (typeof thrown !== 'object') return thrown;
  if (!(thrown instanceof Error)) {
    const { code, message, line } = thrown as { code: ErrorCode; message: string; line?: number };
    return new AgentsIgnoreError(code, message, line);
  }
  if (isFault(thrown)) {
    memory = undefined;
    lastFault = thrown;
    return interrupted();
  }
  return thrown.message.startsWith(STALE) ? interrupted() : thrown;
}

/** Every call into wasm goes through this. `argument` spares a hot caller a closure. */
export function inWasm<T, Argument = undefined>(work: (argument: Argument) => T, argument?: Argument): T {
  wasmMemory();
  depth += 1;
  try {
    const result = work(argument as Argument);
    // Something inside may have caught a fault and gone on.
    if (!memory) throw interrupted();
    return result;
  } catch (thrown) {
    // The stack may be too full for any call, so the instance is distrusted until one has cleared it.
    const before = memory;
    memory = undefined;
    if (!isFault(thrown)) memory = before;
    throw translate(thrown);
  } finally {
    depth -= 1;
  }
}

/** Frees an object that was made when `generation` was `born`. That of an earlier instance went with it. */
export function release(object: { free(): void }, born: number): void {
  if (memory && born === generation) inWasm(() => object.free());
}
