// Copies strings into wasm memory.
import { frameInbox, reserveInbox } from '../../wasm/agentsignore.js';
import { wasmMemory } from './instance.js';

const MIN_CAPACITY = 1 << 17;
/** No UTF-16 unit takes more bytes of UTF-8. */
const MAX_BYTES_PER_UNIT = 3;
/** A byte that UTF-8 never holds. */
const NOT_UTF8 = 0xff;
/** Few enough characters to stay in the processor's cache, and enough to spread the cost of a call. */
const BATCH_UNITS = 12_000;

const encoder = new TextEncoder();
let inbox: Uint8Array = new Uint8Array();

function room(units: number): Uint8Array {
  const needed = units * MAX_BYTES_PER_UNIT;
  // A view that memory has outgrown has length 0.
  if (inbox.length <= needed || (inbox.length > 8 * MIN_CAPACITY && needed < MIN_CAPACITY)) {
    const capacity = Math.max(needed + 1, MIN_CAPACITY);
    const address = reserveInbox(capacity);
    inbox = new Uint8Array(wasmMemory().buffer, address, capacity);
  }
  return inbox;
}

/** Gives the string's length in bytes. */
export function sendString(text: string): number {
  return encoder.encodeInto(text, room(text.length)).written;
}

export function sendStrings(strings: readonly string[]): void {
  const joined = strings.join('\0');
  const bytes = room(joined.length + 1);
  let length = encoder.encodeInto(joined, bytes).written;
  if (strings.length > 0) bytes[length++] = 0;
  if (frameInbox(length, strings.length, 0)) return;
  // One of the strings has a NUL of its own.
  length = 0;
  for (const text of strings) {
    length += encoder.encodeInto(text, bytes.subarray(length)).written;
    bytes[length++] = NOT_UTF8;
  }
  frameInbox(length, strings.length, NOT_UTF8);
}

/** Sends a list of paths a batch at a time, and calls `take` after each. */
export function sendInBatches(paths: readonly string[], take: (batch: string[]) => void): void {
  for (let end = 0; end < paths.length;) {
    const start = end;
    for (let units = 0; units < BATCH_UNITS && end < paths.length; end += 1) {
      const path = paths[end];
      if (typeof path !== 'string') throw new TypeError('paths must be an array of strings');
      units += path.length + 1;
    }
    const batch = paths.slice(start, end);
    sendStrings(batch);
    take(batch);
  }
}

export function toBytes(contents: string | Uint8Array): Uint8Array {
  // A copy, since the caller may change theirs.
  return typeof contents === 'string' ? encoder.encode(contents) : new Uint8Array(contents);
}
