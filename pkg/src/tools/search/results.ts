// One page of a search's matches, written as grep writes them.
import type { Pace } from '../../core/pace.js';
import { quote } from '../../quoting.js';
import type { AllowedFile } from '../disk/chunks.js';
import { bytesIn, linesThatFit } from '../size.js';
import { linesOf } from './context.js';
import type { Hit } from './searcher.js';

const MAX_MATCHES = 300;

export interface ResultOptions {
  /** How many matches to skip. With `namesOnly`, a file is one match. */
  offset: number;
  contextLines: number;
  namesOnly: boolean;
  maxBytes: number;
}

/** The numbers from `first` to `last`. */
const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** For each hit from `first` on, the lines to show. None is shown twice, and no other hit passes for context. */
function linesToShow(hits: readonly Hit[], first: number, contextLines: number): number[][] {
  let last = hits[first - 1]?.line ?? 0;
  return hits.slice(first).map(({ line }, at) => {
    const start = Math.max(line - contextLines, last + 1);
    last = Math.min(line + contextLines, (hits[first + at + 1]?.line ?? Infinity) - 1);
    return range(start, last);
  });
}

interface ShownLine {
  line: number;
  text: string;
}

/** Takes away the lines farthest from `match` until the rest fit, so that the match itself is never cut out. */
function trimContext(lines: ShownLine[], match: number, maxBytes: number): void {
  let size = lines.reduce((sum, { text }) => sum + bytesIn(text) + 1, 0);
  while (size > maxBytes && lines.length > 1) {
    const [first, last] = [lines[0], lines.at(-1)] as [ShownLine, ShownLine];
    const dropped = (match - first.line > last.line - match ? lines.shift() : lines.pop()) as ShownLine;
    size -= bytesIn(dropped.text) + 1;
  }
}

export class Results {
  readonly #options: ResultOptions;
  readonly #pace: Pace;
  /** The text of each match from `offset` on, with its context. */
  readonly #matches: string[] = [];
  #found = 0;

  constructor(options: ResultOptions, pace: Pace) {
    this.#options = options;
    this.#pace = pace;
  }

  /** How many hits the next file need give; 0 once the page is full. One more than is shown tells if there are more. */
  get hitsWanted(): number {
    const missing = this.#options.offset + MAX_MATCHES + 1 - this.#found;
    return this.#options.namesOnly ? Math.min(missing, 1) : missing;
  }

  async add(file: AllowedFile, hits: readonly Hit[]): Promise<void> {
    const { offset, contextLines, namesOnly } = this.#options;
    const first = Math.max(offset - this.#found, 0);
    const path = quote(file.path);
    if (first < hits.length) {
      if (namesOnly) this.#matches.push(path);
      else if (contextLines > 0) await this.#addWithContext(file, hits, first);
      else this.#matches.push(...hits.slice(first).map(({ line, text }) => `${path}:${line}:${text}`));
    }
    this.#found += hits.length;
  }

  async #addWithContext(file: AllowedFile, hits: readonly Hit[], first: number): Promise<void> {
    const path = quote(file.path);
    const groups = linesToShow(hits, first, this.#options.contextLines);
    const texts = await linesOf(file, new Set(groups.flat()), this.#pace);
    let lastShown = -1;
    for (const [at, numbers] of groups.entries()) {
      const hit = hits[first + at] as Hit;
      const lines = numbers.flatMap((line): ShownLine[] => {
        if (line === hit.line) return [{ line, text: `${path}:${line}:${hit.text}` }];
        return texts.has(line) ? [{ line, text: `${path}-${line}-${texts.get(line)}` }] : [];
      });
      trimContext(lines, hit.line, this.#options.maxBytes);
      const separator = this.#matches.length > 0 && lines[0]?.line !== lastShown + 1 ? '--\n' : '';
      this.#matches.push(separator + lines.map(({ text }) => text).join('\n'));
      lastShown = (lines.at(-1) as ShownLine).line;
    }
  }

  /** The matches that fit, and the offset of the next if there is one. */
  page(): { matches: string[]; nextOffset?: number } {
    const matches = this.#matches.slice(0, MAX_MATCHES);
    matches.length = linesThatFit(matches, this.#options.maxBytes);
    const end = this.#options.offset + matches.length;
    return { matches, nextOffset: end < this.#found ? end : undefined };
  }
}
