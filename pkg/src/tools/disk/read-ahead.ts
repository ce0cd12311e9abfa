// Reads the next files of a listing side by side, for a host on which each call is a long wait.
import type { Host } from '../../api.js';
import { chunksFrom, copiesOf } from './chunks.js';

const FILES_AHEAD = 16;
const MAX_FILE_BYTES = 1 << 20;

/** A file's chunks. Undefined for one that is large or fails, which is read when its turn comes. */
type Early = Promise<Uint8Array[] | undefined>;

async function readIfSmall(host: Host, path: string): Early {
  if (!host.readChunks && ((await host.stat(path))?.size ?? 0) > MAX_FILE_BYTES) return undefined;
  return copiesOf(chunksFrom(host, path), MAX_FILE_BYTES);
}

export async function* chunksOf(
  early: Early,
  readNow: () => AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  yield* (await early) ?? readNow();
}

export class ReadAhead {
  readonly #host: Host;
  readonly #count: number;
  readonly #fileAt: (index: number) => string | undefined;
  readonly #begun = new Map<number, Early>();
  #next = 0;

  /** `fileAt` gives the resolved path of each of `count` entries that is a file. */
  constructor(host: Host, count: number, fileAt: (index: number) => string | undefined) {
    this.#host = host;
    this.#count = count;
    this.#fileAt = fileAt;
  }

  /** Takes an entry's contents, and begins on those after it. */
  take(index: number): Early | undefined {
    const early = this.#begun.get(index);
    this.#begun.delete(index);
    this.#next = Math.max(this.#next, index + 1);
    for (; this.#next < this.#count && this.#begun.size < FILES_AHEAD; this.#next += 1) {
      const path = this.#fileAt(this.#next);
      if (path === undefined) continue;
      this.#begun.set(
        this.#next,
        readIfSmall(this.#host, path).catch(() => undefined),
      );
    }
    return early;
  }
}
