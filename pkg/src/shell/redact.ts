// Feeds output to the redactor a chunk at a time, from a string or from a stream.
import { internalsOf } from '../guard/internals.js';
import { type AnyGuard, type Steps, drive, runLater } from './driver.js';
import { reasonFor } from './failure.js';
import { JobHandle } from './instance.js';

const CHUNK_CHARS = 1 << 18;
/** A stream looks at the disk afresh for each chunk, as long as that takes at most this share of its time. */
const SHARE_FOR_LOOKING = 1 / 8;
/** It may run this far ahead of that share, so a short command's files are always seen as they are. */
const LOOKING_CREDIT_MS = 250;

const encoder = new TextEncoder();

const withheld = (error: unknown): string =>
  `[hidden by .agentsignore] All of the output is withheld: ${reasonFor(error)}. Tell the user.\n`;

/** The redacted lines, or `undefined` if they are exactly the chunk that was last fed. */
function* finishChunk(handle: JobHandle, guard: AnyGuard): Steps<Uint8Array | undefined> {
  yield* drive(handle, guard);
  return handle.use((job) => job.output());
}

/** After a line if there is one, and never inside a surrogate pair. */
function chunkEnd(text: string, start: number): number {
  const limit = start + CHUNK_CHARS;
  if (limit >= text.length) return text.length;
  const lines = text.slice(start, limit).lastIndexOf('\n') + 1;
  return lines > 0 ? start + lines : limit + Number((text.codePointAt(limit - 1) as number) > 0xffff);
}

export function* redactText(guard: AnyGuard, output: string, cwd: string): Steps<string> {
  if (output === '') return output;
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const buffer = new Uint8Array(3 * Math.min(output.length, CHUNK_CHARS + 1));
  let handle: JobHandle | undefined;
  try {
    handle = new JobHandle(internalsOf(guard), cwd);
    let redacted = '';
    // `output.slice(0, copied)` is accounted for in `redacted`.
    let copied = 0;
    for (let start = 0; start < output.length;) {
      const end = chunkEnd(output, start);
      const { written } = encoder.encodeInto(output.slice(start, end), buffer);
      handle.use((job) => job.feed(buffer.subarray(0, written), end === output.length, false));
      const changed = yield* finishChunk(handle, guard);
      if (changed) {
        redacted += output.slice(copied, start) + decoder.decode(changed);
        copied = end;
      }
      start = end;
    }
    return redacted + output.slice(copied);
  } catch (error) {
    return withheld(error);
  } finally {
    handle?.free();
  }
}

/** A command may write a hidden file and then print it, so the files are looked at again as time passes. */
export async function* redactChunks(
  guard: AnyGuard,
  source: AsyncIterable<Uint8Array>,
  cwd: string,
): AsyncGenerator<Uint8Array> {
  let handle: JobHandle | undefined;
  let nextLook = -Infinity;
  let failure: { error: unknown } | undefined;
  async function redactChunk(chunk: Uint8Array, isLast: boolean): Promise<Uint8Array> {
    const started = performance.now();
    const looksAfresh = started >= nextLook && !isLast;
    try {
      handle ??= new JobHandle(internalsOf(guard), cwd);
      handle.use((job) => job.feed(chunk, isLast, looksAfresh));
      const changed = await runLater(finishChunk(handle, guard));
      const earliest = started - LOOKING_CREDIT_MS / SHARE_FOR_LOOKING;
      if (looksAfresh)
        nextLook = Math.max(nextLook, earliest) + (performance.now() - started) / SHARE_FOR_LOOKING;
      return changed ?? chunk;
    } catch (error) {
      failure = { error };
      return encoder.encode(withheld(error));
    }
  }
  try {
    // After a failure the rest is still read, so that the command does not die of a closed pipe.
    for await (const chunk of source) if (!failure) yield await redactChunk(chunk, false);
    if (handle && !failure) yield await redactChunk(new Uint8Array(), true);
    if (failure) throw failure.error;
  } finally {
    handle?.free();
  }
}
