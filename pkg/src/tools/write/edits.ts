// Applies edits to a file's text. The text is kept in blocks, so that each converts only the lines near it.
import type { Pace } from '../../core/pace.js';
import { ToolFailure } from '../failure.js';
import { exactIndexes, lineAt, lineEnds, toLf, withLineEnds } from './line-ends.js';
import { occurrences } from './occurrences.js';

export const MAX_EDITED_SIZE = 64 << 20;
const BLOCK_LENGTH = 1 << 14;
/** How many places are replaced between two looks at the clock. */
const PLACES_AT_ONCE = 1 << 10;

export interface Edit {
  oldText: string;
  newText: string;
  replaceAll?: boolean;
}

/** Whole lines, as the file has them and with each CRLF as LF. */
interface Block {
  exact: string;
  lf: string;
}

type Form = keyof Block;

const joined = (blocks: readonly Block[], form: Form): string => blocks.map((block) => block[form]).join('');

async function blocksOf(text: string, pace: Pace): Promise<Block[]> {
  const blocks: Block[] = [];
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start + BLOCK_LENGTH) + 1 || text.length;
    const exact = text.slice(start, end);
    blocks.push({ exact, lf: toLf(exact) });
    start = end;
    await pace.breathe();
  }
  return blocks;
}

/** Where in `text` the edit applies: in order, without overlap, and at least one place. */
async function placesOf(text: string, edit: Edit, name: string, pace: Pace): Promise<number[]> {
  const { oldText, replaceAll } = edit;
  const places: number[] = [];
  let end = 0;
  for (const place of occurrences(text, oldText)) {
    if (places.length > 0 && !replaceAll) {
      const [first, second] = [lineAt(text, places[0] as number), lineAt(text, place)];
      const where = first === second ? `twice on line ${first}` : `on lines ${first} and ${second}`;
      throw new ToolFailure(
        `${name}.oldText is ambiguous: it occurs more than once (first ${where}), so nothing was changed. Add surrounding lines to make it unique, or set replaceAll.`,
      );
    }
    if (place < end) continue;
    end = place + oldText.length;
    if (places.push(place) % PLACES_AT_ONCE === 0) await pace.breathe();
  }
  if (places.length > 0) return places;
  throw new ToolFailure(
    `${name}.oldText was not found, so nothing was changed. Read the file again and copy the text exactly, whitespace included.`,
  );
}

/** The blocks that hold `start` to `end` and one more on each side, and where the first of them starts. */
function around(
  blocks: readonly Block[],
  form: Form,
  start: number,
  end: number,
): { from: number; to: number; offset: number } {
  let length = 0;
  const ends = blocks.map((block) => (length += block[form].length));
  const from = Math.max(ends.findIndex((blockEnd) => blockEnd > start) - 1, 0);
  return { from, to: ends.findIndex((blockEnd) => blockEnd >= end) + 2, offset: ends[from - 1] ?? 0 };
}

/** An edit that spells out CRs on both sides, or changes nothing but line ends, is taken at its word. */
const statesLineEnds = ({ oldText, newText }: Edit): boolean =>
  (oldText.includes('\r') && newText.includes('\r')) ||
  (oldText !== newText && toLf(oldText) === toLf(newText));

async function withEdit(
  blocks: Block[],
  edit: Edit,
  name: string,
  pace: Pace,
): Promise<{ blocks: Block[]; places: number }> {
  const { oldText, newText } = edit;
  // Without a CR of its own, `oldText` has line breaks that stand for either kind.
  const form = oldText.includes('\r') ? 'exact' : 'lf';
  const text = joined(blocks, form);
  const places = await placesOf(text, edit, name, pace);
  if (text.length + places.length * (newText.length - oldText.length) > MAX_EDITED_SIZE)
    throw new ToolFailure(`${name} would make the file larger than 64 MiB, so nothing was changed.`);

  const { from, to, offset } = around(
    blocks,
    form,
    places[0] as number,
    (places.at(-1) as number) + oldText.length,
  );
  const near = joined(blocks.slice(from, to), 'exact');
  const indexInNear = form === 'exact' ? (index: number): number => index : exactIndexes(near);
  const lineEndAt = lineEnds(near);
  const isLiteral =
    !newText.includes('\n') ||
    statesLineEnds(edit) ||
    blocks.every(({ exact, lf }) => exact.length === lf.length);
  let [edited, end] = ['', 0];
  for (let first = 0; first < places.length; first += PLACES_AT_ONCE) {
    const parts = places.slice(first, first + PLACES_AT_ONCE).map((place) => {
      const start = indexInNear(place - offset);
      const kept = near.slice(end, start);
      end = indexInNear(place - offset + oldText.length);
      return kept + (isLiteral ? newText : withLineEnds(newText, near.slice(start, end), lineEndAt(start)));
    });
    edited += parts.join('');
    await pace.breathe();
  }
  const newBlocks = await blocksOf(edited + near.slice(end), pace);
  return { blocks: blocks.slice(0, from).concat(newBlocks, blocks.slice(to)), places: places.length };
}

/** The edited text, and at how many places it was edited. Throws if an edit does not apply. */
export async function withEdits(
  text: string,
  edits: readonly Edit[],
  pace: Pace,
): Promise<{ text: string; places: number }> {
  let blocks = await blocksOf(text, pace);
  let places = 0;
  for (const [index, edit] of edits.entries()) {
    const edited = await withEdit(blocks, edit, `edits[${index}]`, pace);
    blocks = edited.blocks;
    places += edited.places;
  }
  return { text: joined(blocks, 'exact'), places };
}
