// search_files_content. The matching is Rust's; this feeds it the files.
import { Searcher } from '../../wasm/agentsignore.js';
import { inWasm, wasmMemory } from '../core/instance.js';
import type { Pace } from '../core/pace.js';
import { AgentsIgnoreError } from '../errors.js';
import type { AllowedFile } from './chunks.js';
import { asFailure } from './failure.js';
import { counted, fitting, leftOut, shown, withNotes } from './output.js';
import { type Tool, invalid, object, pathOf } from './tool.js';
import type { Workspace } from './workspace.js';

const MAX_MATCHES = 300;
const MAX_OFFSET = 100_000;
const CHUNK_BYTES = 1 << 16;

interface Args {
  path: string;
  query: string;
  is_regex?: boolean;
  excludePatterns?: string[];
  offset?: number;
}

class Search {
  readonly matches: string[] = [];
  readonly #searcher: Searcher;
  readonly #wanted: number;
  readonly #pace: Pace;
  readonly #buffer = new Uint8Array(CHUNK_BYTES);
  /** The most that is searched between two looks at the clock. */
  readonly #pieceBytes: number;
  #memory: Uint8Array = new Uint8Array();

  constructor({ query, is_regex: isRegex = false }: Args, wanted: number, pace: Pace) {
    try {
      this.#searcher = inWasm(() => new Searcher(query, isRegex));
    } catch (error) {
      throw typeof error === 'string' ? invalid(error) : error;
    }
    this.#pieceBytes = inWasm(() => this.#searcher.bytesAtOnce());
    this.#wanted = wanted;
    this.#pace = pace;
  }

  get isFull(): boolean {
    return this.matches.length >= this.#wanted;
  }

  /** Says whether the file is text. */
  async add(file: AllowedFile): Promise<boolean> {
    inWasm(() => this.#searcher.startFile(this.#wanted - this.matches.length));
    const piece = this.#pieceBytes;
    reading: for await (const chunk of file.chunks(this.#buffer)) {
      for (let start = 0; start < chunk.length; start += piece) {
        if (!this.#feed(chunk.length > piece ? chunk.subarray(start, start + piece) : chunk)) break reading;
        const pause = this.#pace.breathe();
        if (pause) await pause;
      }
    }
    const hits = inWasm(() => this.#searcher.finishFile());
    for (const hit of hits?.slice(0, -1).split('\n') ?? []) this.matches.push(`${shown(file.path)}:${hit}`);
    return hits !== null;
  }

  /** Says whether more of the file is wanted. */
  #feed(piece: Uint8Array): boolean {
    return inWasm(() => {
      const address = this.#searcher.room(piece.length);
      if (this.#memory.length === 0) this.#memory = new Uint8Array(wasmMemory().buffer);
      this.#memory.set(piece, address);
      return this.#searcher.search(piece.length);
    });
  }

  free(): void {
    inWasm(() => this.#searcher.free());
  }
}

/** Gives the notes on what was not searched. */
async function searchTree(
  workspace: Workspace,
  search: Search,
  { path, excludePatterns = [] }: Args,
): Promise<string[]> {
  const listing = await workspace.list('search_files_content', path, {
    excludes: excludePatterns.join('\n') || undefined,
  });
  let unread = 0;
  for (let index = 0; index < listing.paths.length && !search.isFull; index += 1) {
    if (listing.kindAt(index) !== 'file') continue;
    try {
      await search.add(listing.fileAt(index));
    } catch (error) {
      if (error instanceof AgentsIgnoreError) throw error;
      unread += 1;
    }
    const pause = workspace.pace.breathe();
    if (pause) await pause;
  }
  return [...leftOut(listing), ...(unread ? [`${counted(unread, 'file')} could not be read.`] : [])];
}

export const searchFilesContent: Tool<Args> = {
  name: 'search_files_content',
  title: 'Search file contents',
  description:
    'Finds the lines that hold a text or match a regex, in one file or below a directory. Each match is "path:line number:line". The search is case-sensitive; start a regex with (?i) to ignore case. Binary files, links and gitignored files are skipped.',
  inputSchema: object(
    {
      path: pathOf('The file or directory to search'),
      query: { type: 'string', minLength: 1, description: 'The text to find within one line.' },
    },
    {
      is_regex: {
        type: 'boolean',
        description:
          'Take the query as a regex in Rust syntax, without lookaround, backreferences or \\p{…}. \\w and \\b are ASCII.',
      },
      excludePatterns: {
        type: 'array',
        items: { type: 'string' },
        description: 'What to skip, as .gitignore lines relative to path, such as "*.min.js" or "test/".',
      },
      offset: {
        type: 'integer',
        minimum: 0,
        description: 'How many matches to skip, to go on with a search that was cut.',
      },
    },
  ),
  async run(workspace, args) {
    const { path, offset = 0 } = args;
    if (offset > MAX_OFFSET)
      throw invalid(`offset may be at most ${MAX_OFFSET}. Narrow the path or the query.`);
    if (args.excludePatterns?.some((pattern) => pattern.includes('\0')))
      throw invalid('excludePatterns cannot hold a NUL.');
    const isDirectory = (await workspace.kindOf('search_files_content', path)) === 'directory';
    // One more than is shown tells whether there are more.
    const search = new Search(args, offset + MAX_MATCHES + 1, workspace.pace);
    try {
      const notes = isDirectory ? await searchTree(workspace, search, args) : [];
      if (!isDirectory && !(await search.add(await workspace.file('search_files_content', path))))
        notes.push('The file was not searched: it is binary, or UTF-16.');
      const lines = search.matches.slice(offset, offset + MAX_MATCHES);
      lines.length = fitting(lines);
      const end = offset + lines.length;
      if (end < search.matches.length)
        notes.unshift(
          `Cut after match ${end}. Narrow the path or the query, or call again with offset ${end} for more.`,
        );
      if (lines.length === 0) notes.unshift(offset ? 'No more matches.' : 'No matches.');
      return withNotes(lines, notes);
    } catch (error) {
      throw asFailure(error, path);
    } finally {
      search.free();
    }
  },
};
