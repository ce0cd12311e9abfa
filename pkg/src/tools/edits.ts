// Applies edits to a file's text. The text is kept in blocks, so that each converts only the lines near it.
import type { Pace } from '../core/pace.js';
import { ToolFailure } from './failure.js';
import { type Edit, fitted, statesLineEnds, toLf, withCarriageReturns } from './replace.js';

const BLOCK_LENGTH = 1 << 14;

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

function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line += 1;
  return line;
}

function onlyPlace(text: string, wanted: string, name: string): number {
  const first = text.indexOf(wanted);
  if (first < 0) {
    throw new ToolFailure(
      `${name}.oldText was not found, so nothing was changed. Read the file again and copy the text exactly, whitespace included.`,
    );
  }
  const second = text.indexOf(wanted, first + 1);
  if (second < 0) return first;
  throw new ToolFailure(
    `${name}.oldText is ambiguous: it occurs more than once (first on lines ${lineAt(text, first)} and ${lineAt(text, second)}), so nothing was changed. Add surrounding lines to make it unique.`,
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

async function withEdit(blocks: Block[], edit: Edit, name: string, pace: Pace): Promise<Block[]> {
  const { oldText, newText } = edit;
  // Without a CR of its own, `oldText` has line breaks that stand for either kind.
  const form = oldText.includes('\r') ? 'exact' : 'lf';
  const found = onlyPlace(joined(blocks, form), oldText, name);
  const { from, to, offset } = around(blocks, form, found, found + oldText.length);
  const near = joined(blocks.slice(from, to), 'exact');
  const inNear = (index: number): number =>
    form === 'exact' ? index - offset : withCarriageReturns(near, index - offset);
  const [start, end] = [inNear(found), inNear(found + oldText.length)];
  const isLiteral = statesLineEnds(edit) || blocks.every(({ exact, lf }) => exact.length === lf.length);
  const replacement = isLiteral ? newText : fitted(newText, near, start, end);
  const edited = await blocksOf(near.slice(0, start) + replacement + near.slice(end), pace);
  return blocks.slice(0, from).concat(edited, blocks.slice(to));
}

export async function withEdits(text: string, edits: readonly Edit[], pace: Pace): Promise<string> {
  let blocks = await blocksOf(text, pace);
  for (const [index, edit] of edits.entries()) blocks = await withEdit(blocks, edit, `edits[${index}]`, pace);
  return joined(blocks, 'exact');
}
