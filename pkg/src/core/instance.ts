// The one wasm instance: started on first use, and never used again after a trap.
import { initSync } from '../../wasm/agentsignore.js';
import type { ErrorCode } from '../api.js';
import { AgentsIgnoreError } from '../errors.js';
import { loadModule } from './inline-module.js';

let memory: WebAssembly.Memory | undefined;
let trap: unknown;

/** The instance's memory. Views of it die when it grows. */
export function wasmMemory(): WebAssembly.Memory {
  if (trap) throw trapped();
  return (memory ??= initSync({ module: loadModule() }).memory);
}

function trapped(): AgentsIgnoreError {
  return new AgentsIgnoreError(
    'unresolvable',
    `agentsignore stopped after an internal fault (${String(trap)})`,
  );
}

/** What to throw for something that a call into wasm threw. */
export function translate(thrown: unknown): unknown {
  const overflowed = thrown instanceof Error && /call stack|too much recursion/.test(thrown.message);
  if (thrown instanceof WebAssembly.RuntimeError || overflowed) {
    // The Rust side was cut off midway, so none of its state can be trusted.
    trap = thrown;
    return trapped();
  }
  if (typeof thrown !== 'object' || thrown instanceof Error) return thrown;
  const { code, message, line } = thrown as { code: ErrorCode; message: string; line?: number };
  return new AgentsIgnoreError(code, message, line);
}

/** Every call into wasm goes through this, or does as it does. */
export function inWasm<T>(work: () => T): T {
  wasmMemory();
  try {
    return work();
  } catch (thrown) {
    throw translate(thrown);
  }
}
