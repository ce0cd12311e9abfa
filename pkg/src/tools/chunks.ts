// A file's bytes as a host gives them. A chunk lasts only until the next is asked for: copy what you keep.
import type { Host } from '../api.js';
import type { Pace } from '../core/pace.js';
import { hostError } from '../hosts/conventions.js';
import { isBytes } from '../validate.js';

const PIECE_BYTES = 1 << 18;

/** A file that the guard allows. Its errors are the host's own: `asFailure` puts them into words. */
export interface AllowedFile {
  /** As the model may spell it. */
  path: string;
  chunks(buffer?: Uint8Array): AsyncIterable<Uint8Array>;
}

export async function* chunksFrom(host: Host, path: string, buffer?: Uint8Array): AsyncGenerator<Uint8Array> {
  for await (const chunk of host.readChunks?.(path, buffer) ?? [await host.read(path)]) {
    if (!isBytes(chunk)) throw hostError('nonsense');
    yield chunk;
  }
}

/** Chunks that are neither empty nor large, with the event loop let run between them. */
export async function* piecesOf(file: AllowedFile, pace: Pace): AsyncGenerator<Uint8Array> {
  await pace.breathe();
  for await (const chunk of file.chunks()) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      yield chunk.subarray(start, start + PIECE_BYTES);
      await pace.breathe();
    }
  }
}

/** A copy of each chunk; undefined as soon as they hold more than `maxBytes`. */
export async function copiesOf(
  chunks: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<Uint8Array[] | undefined> {
  const copies: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    copies.push(new Uint8Array(chunk));
  }
  return copies;
}
