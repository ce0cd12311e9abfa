// Copies strings into wasm memory.
import { frameInbox, reserveInbox } from '../../wasm/agentsignore.js';
import { wasmMemory } from './instance.js';

const MIN_CAPACITY = 1 << 17;
/** No UTF-16 unit takes more bytes of UTF-8. */
const MAX_BYTES_PER_UNIT = 3;
/** Few enough characters to stay in the processor's cache, and enough to spread the cost of a call. */
const BATCH_UNITS = 12_000;

/** From this length, strings that are not ASCII are quicker to encode one by one than to join first. */
const LONG_UNITS = 64;
const NOT_ASCII = /[\u0080-\uffff]/;

const encoder = new TextEncoder();
let inbox: Uint8Array = new Uint8Array();
/** Where the strings of a batch end. */
const batchEnds = new Uint32Array(2048);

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

function stringAt(strings: readonly string[], at: number): string {
  const text = strings[at];
  if (typeof text !== 'string') throw new TypeError('paths must be an array of strings');
  return text;
}

/** Fills `ends` for the strings from `start`, until they make `maxUnits`. Gives how many they are. */
function sendJoined(strings: readonly string[], start: number, maxUnits: number, ends: Uint32Array): number {
  // `join` takes twice as long once the strings have been used as keys.
  let joined = '';
  let count = 0;
  const most = Math.min(strings.length - start, ends.length);
  while (count < most && joined.length < maxUnits) {
    joined += stringAt(strings, start + count);
    ends[count++] = joined.length;
  }
  // This fails if a lone surrogate at the end of one string has paired up with one at the start of the next.
  return frameInbox(sendString(joined), ends.subarray(0, count))
    ? count
    : sendEach(strings, start, maxUnits, ends);
}

/** As `sendJoined`. */
function sendEach(strings: readonly string[], start: number, maxUnits: number, ends: Uint32Array): number {
  let units = 0;
  let count = 0;
  const most = Math.min(strings.length - start, ends.length);
  while (count < most && units < maxUnits) units += stringAt(strings, start + count++).length;
  const { buffer, byteOffset } = room(units);
  const capacity = units * MAX_BYTES_PER_UNIT;
  let length = 0;
  for (let at = 0; at < count; at += 1) {
    const rest = new Uint8Array(buffer, byteOffset + length, capacity - length);
    length += encoder.encodeInto(stringAt(strings, start + at), rest).written;
    ends[at] = length;
  }
  frameInbox(length, ends.subarray(0, count));
  return count;
}

/** Sends a batch of the strings from `start`, of about `maxUnits`, and gives the place after its last. */
export function sendStrings(strings: readonly string[], start = 0, maxUnits = Infinity): number {
  const needsMoreEnds = maxUnits === Infinity && strings.length > batchEnds.length;
  const first = start < strings.length ? stringAt(strings, start) : '';
  const send = first.length >= LONG_UNITS && NOT_ASCII.test(first) ? sendEach : sendJoined;
  return start + send(strings, start, maxUnits, needsMoreEnds ? new Uint32Array(strings.length) : batchEnds);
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
