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

/** Sends the strings from `start` until they make `maxUnits`, and gives the place after the last. */
export function sendStrings(strings: readonly string[], start = 0, maxUnits = Infinity): number {
  // `join` takes twice as long once the strings have been used as keys.
  let joined = '';
  let end = start;
  for (; end < strings.length && joined.length < maxUnits; end += 1) {
    const text = strings[end];
    if (typeof text !== 'string') throw new TypeError('paths must be an array of strings');
    joined += `${text}\0`;
  }
  const bytes = room(joined.length);
  if (frameInbox(encoder.encodeInto(joined, bytes).written, end - start, 0)) return end;
  // One of the strings has a NUL of its own.
  let length = 0;
  for (const text of strings.slice(start, end)) {
    length += encoder.encodeInto(text, bytes.subarray(length)).written;
    bytes[length++] = NOT_UTF8;
  }
  frameInbox(length, end - start, NOT_UTF8);
  return end;
}

/** Sends a list of paths a batch at a time, and calls `take` after each. */
export function sendInBatches(paths: readonly string[], take: (start: number, end: number) => void): void {
  for (let start = 0, end; start < paths.length; start = end) {
    end = sendStrings(paths, start, BATCH_UNITS);
    take(start, end);
  }
}

export function toBytes(contents: string | Uint8Array): Uint8Array {
  // A copy, since the caller may change theirs.
  return typeof contents === 'string' ? encoder.encode(contents) : new Uint8Array(contents);
}
