// Finds the matching lines of one file after another. The matching is Rust's; this feeds it the bytes.
import { Searcher as WasmSearcher } from '../../../wasm/agentsignore.js';
import { generation, inWasm, release, wasmMemory } from '../../core/instance.js';
import type { Pace } from '../../core/pace.js';
import type { AllowedFile } from '../disk/chunks.js';
import { invalid } from '../failure.js';

const CHUNK_BYTES = 1 << 16;

export interface Hit {
  /** From 1. */
  line: number;
  /** Of a long line, the part round the match. */
  text: string;
}

function parseHit(hit: string): Hit {
  const colon = hit.indexOf(':');
  return { line: Number(hit.slice(0, colon)), text: hit.slice(colon + 1) };
}

export class Searcher {
  readonly #searcher: WasmSearcher;
  /** Of the wasm instance that it lives in. */
  readonly #generation: number;
  readonly #pace: Pace;
  readonly #buffer = new Uint8Array(CHUNK_BYTES);
  /** The most that is searched between two looks at the clock. */
  readonly #pieceBytes: number;
  #memory: Uint8Array = new Uint8Array();

  /** Throws `invalid-arguments` for a query that cannot be run. The caller must `free` it. */
  constructor(query: string, isRegex: boolean, pace: Pace) {
    try {
      this.#searcher = inWasm(() => new WasmSearcher(query, isRegex));
    } catch (error) {
      throw typeof error === 'string' ? invalid(error) : error;
    }
    this.#generation = generation;
    this.#pieceBytes = inWasm(() => this.#searcher.bytesAtOnce());
    this.#pace = pace;
  }

  /** The first `maxHits` lines that match; undefined for a binary file. */
  async hitsIn(file: AllowedFile, maxHits: number): Promise<Hit[] | undefined> {
    inWasm(() => this.#searcher.startFile(maxHits));
    const piece = this.#pieceBytes;
    reading: for await (const chunk of file.chunks(this.#buffer)) {
      for (let start = 0; start < chunk.length; start += piece) {
        if (!this.#feed(chunk.length > piece ? chunk.subarray(start, start + piece) : chunk)) break reading;
        const pause = this.#pace.breathe();
        if (pause) await pause;
      }
    }
    const hits = inWasm(() => this.#searcher.finishFile());
    if (hits === null) return undefined;
    return hits === undefined ? [] : hits.slice(0, -1).split('\n').map(parseHit);
  }

  /** Says whether more of the file is wanted. */
  #feed(piece: Uint8Array): boolean {
    return inWasm(() => {
      const address = this.#searcher.room(piece.length);
      // A view of wasm's memory is emptied when that grows.
      if (this.#memory.length === 0) this.#memory = new Uint8Array(wasmMemory().buffer);
      this.#memory.set(piece, address);
      return this.#searcher.search(piece.length);
    });
  }

  free(): void {
    release(this.#searcher, this.#generation);
  }
}
