// search_files_content.
import { AgentsIgnoreError } from '../../errors.js';
import type { AllowedFile } from '../disk/chunks.js';
import type { Workspace } from '../disk/workspace.js';
import { asFailure } from '../failure.js';
import { counted, leftOut, withNotes } from '../output.js';
import { checkedPatterns } from '../patterns.js';
import type { Tool } from '../tool.js';
import { Results } from './results.js';
import { Searcher } from './searcher.js';

/** An alternation, an anchor, a repeated `.` or class, an escape such as `\w` or `\.`, or a flag. */
const REGEX_SYNTAX = /\||^\^|\$$|[.\])][*+?]|\\[bdsw.()[\]]|\[\w-\w|\(\?i\)/i;

interface Args {
  path: string;
  query: string;
  is_regex?: boolean;
  includePatterns?: string[];
  excludePatterns?: string[];
  contextLines?: number;
  namesOnly?: boolean;
  offset?: number;
}

/** Adds to `results` the matches in a file or below a directory. Gives the notes on what was not searched. */
async function search(
  workspace: Workspace,
  args: Args,
  searcher: Searcher,
  results: Results,
): Promise<string[]> {
  const includes = checkedPatterns(args.includePatterns ?? [], 'includePatterns');
  const excludes = checkedPatterns(args.excludePatterns ?? [], 'excludePatterns');

  /** Says whether the file is text. */
  async function searchFile(file: AllowedFile): Promise<boolean> {
    const hits = await searcher.hitsIn(file, results.hitsWanted);
    if (hits?.length) await results.add(file, hits);
    return hits !== undefined;
  }

  if ((await workspace.kindOf('search_files_content', args.path)) !== 'directory') {
    const isText = await searchFile(await workspace.file('search_files_content', args.path));
    return isText ? [] : ['The file was not searched: it is binary, or UTF-16.'];
  }
  const listing = await workspace.list('search_files_content', args.path, { includes, excludes });
  const notes = leftOut(listing);
  if (includes && listing.paths.length === 0) notes.unshift('No file matches includePatterns.');
  let unread = 0;
  for (let index = 0; index < listing.paths.length && results.hitsWanted > 0; index += 1) {
    if (listing.kindAt(index) !== 'file') continue;
    try {
      await searchFile(listing.fileAt(index));
    } catch (error) {
      if (error instanceof AgentsIgnoreError) throw error;
      unread += 1;
    }
    const pause = workspace.pace.breathe();
    if (pause) await pause;
  }
  return unread ? [...notes, `${counted(unread, 'file')} could not be read.`] : notes;
}

function noteOnNoMatches({ query, is_regex: isRegex, offset }: Args): string {
  if (offset) return 'No more matches.';
  return !isRegex && REGEX_SYNTAX.test(query)
    ? 'No matches. The query was taken as plain text: if it is a regex, set is_regex to true.'
    : 'No matches.';
}

export const searchFilesContent: Tool<Args> = {
  name: 'search_files_content',
  title: 'Search file contents',
  description:
    'Finds the lines that hold a text or match a regex, in one file or below a directory. Each match is "path:line number:line". The search is case-sensitive; start a regex with (?i) to ignore case. Binary files, links and gitignored files are skipped.',
  parameters: {
    path: {
      type: 'string',
      description: 'The file or directory to search, relative to the working directory or absolute.',
    },
    query: { type: 'string', nonEmpty: true, description: 'The text to find within one line.' },
    is_regex: {
      type: 'boolean',
      optional: true,
      description:
        'Take the query as a regex in Rust syntax, without lookaround, backreferences or \\p{…}. \\w and \\b are ASCII.',
    },
    includePatterns: {
      type: 'array',
      items: { type: 'string' },
      optional: true,
      description: 'Search only these, as .gitignore lines relative to path, such as "*.{ts,tsx}" or "src/".',
    },
    excludePatterns: {
      type: 'array',
      items: { type: 'string' },
      optional: true,
      description: 'What to skip, as .gitignore lines relative to path, such as "*.min.js" or "test/".',
    },
    contextLines: {
      type: 'integer',
      minimum: 0,
      maximum: 100,
      optional: true,
      description:
        'How many lines to show before and after each match, up to 100, as "path-line number-line".',
    },
    namesOnly: {
      type: 'boolean',
      optional: true,
      description: 'Give only the path of each file that matches.',
    },
    offset: {
      type: 'integer',
      minimum: 0,
      maximum: 100_000,
      optional: true,
      description: 'How many matches to skip, to go on with a search that was cut.',
    },
  },
  async run(workspace, args, maxBytes) {
    const { query, is_regex: isRegex = false, offset = 0, contextLines = 0, namesOnly = false } = args;
    const results = new Results({ offset, contextLines, namesOnly, maxBytes }, workspace.pace);
    const searcher = new Searcher(query, isRegex, workspace.pace);
    try {
      const notes = await search(workspace, args, searcher, results);
      const { matches, nextOffset } = results.page();
      if (nextOffset !== undefined)
        notes.unshift(
          `Cut after match ${nextOffset}. Narrow the path or the query, or call again with offset ${nextOffset} for more.`,
        );
      if (matches.length === 0) notes.unshift(noteOnNoMatches(args));
      return withNotes(matches, notes);
    } catch (error) {
      throw asFailure(error, args.path);
    } finally {
      searcher.free();
    }
  },
};
