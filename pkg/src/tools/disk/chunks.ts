// A file's bytes as a host gives them. A chunk lasts only until the next is asked for: copy what you keep.
import type { Host } from '../../api.js';
import type { Pace } from '../../core/pace.js';
import { hostError } from '../../hosts/conventions.js';
import { isBytes } from '../../validate.js';

const PIECE_BYTES = 1 << 18;

/** A file that the guard allows. Its errors are the host's own: `asFailure` puts them into words. */
export interface AllowedFile {
  /** As the model may spell it. */
  path: string;
  /** In bytes, if the host has told. */
  size?: number;
  chunks(buffer?: Uint8Array): AsyncIterable<Uint8Array>;
}

export async function* chunksFrom(host: Host, path: string, buffer?: Uint8Array): AsyncGenerator<Uint8Array> {
  for await (const chunk of host.readChunks?.(path, buffer) ?? [await host.read(path)]) {
    if (!isBytes(chunk)) throw hostError('nonsense');
    yield chunk;
  }
}

/** The file's chunks, cut so that they are neither empty nor large. The event loop runs between them. */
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

/** All that a file holds; undefined if that is more than `maxBytes`. */
export async function wholeFile(
  file: AllowedFile,
  maxBytes: number,
  pace: Pace,
): Promise<Uint8Array | undefined> {
  if ((file.size ?? 0) > maxBytes) return undefined;
  const chunks = await copiesOf(piecesOf(file, pace), maxBytes);
  if (!chunks) return undefined;
  let size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.toReversed()) bytes.set(chunk, (size -= chunk.length));
  return bytes;
}

/** The first few bytes of a file, or fewer if it ends before. */
export async function firstBytesOf(file: AllowedFile, count: number, pace: Pace): Promise<Uint8Array> {
  const bytes: number[] = [];
  for await (const piece of piecesOf(file, pace))
    if (bytes.push(...piece.subarray(0, count - bytes.length)) === count) break;
  return Uint8Array.from(bytes);
}

/** Whether a file holds just these bytes. */
export async function holds(file: AllowedFile, bytes: Uint8Array, pace: Pace): Promise<boolean> {
  let offset = 0;
  for await (const piece of piecesOf(file, pace)) {
    for (let at = 0; at < piece.length; at += 1) if (piece[at] !== bytes[offset + at]) return false;
    offset += piece.length;
  }
  return offset === bytes.length;
}
