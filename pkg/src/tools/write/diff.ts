// A short unified diff, so that the model sees what its edits did without reading the file again.
import { structuredPatch } from 'diff';
import { withNotes } from '../output.js';
import { abridged, linesThatFit } from '../size.js';
import { lineAt, toLf } from './line-ends.js';

const CONTEXT_LINES = 2;
const MAX_DIFF_BYTES = 3000;
const MAX_CHANGED_LINE_BYTES = 1000;
const MAX_CONTEXT_LINE_BYTES = 200;
/** Comparing takes up to the number of lines times the number that differ, so both are limited. */
const MAX_COMPARED_LENGTH = 1 << 20;
const COMPARISON_LIMITS = { maxEditLength: 1000, timeout: 500 };
/** Equal text is skipped in steps of this length. */
const STEP = 1 << 12;

/** As `oldText` is written: with no byte order mark and no CRLF. */
const asShown = (text: string): string => toLf(text).replace(/^\ufeff/, '');

/** Where a line starts that lies a whole context before the first difference. */
function startOfChange(before: string, after: string): number {
  let start = 0;
  const isSameStep = (): boolean => before.slice(start, start + STEP) === after.slice(start, start + STEP);
  while (start + STEP <= before.length && isSameStep()) start += STEP;
  for (let lines = 0; lines <= CONTEXT_LINES && start > 0; lines += 1)
    start = before.lastIndexOf('\n', start - 1);
  return start > 0 ? start + 1 : 0;
}

/** How long the whole lines are that lie a whole context after the last difference, and after `start`. */
function lengthAfterChange(before: string, after: string, start: number): number {
  let length = 0;
  const stepOf = (text: string): string => text.slice(text.length - length - STEP, text.length - length);
  const most = Math.min(before.length, after.length) - start;
  while (length + STEP <= most && stepOf(before) === stepOf(after)) length += STEP;
  let end = before.length - length;
  for (let lines = 0; lines <= CONTEXT_LINES; lines += 1)
    end = before.indexOf('\n', end) + 1 || before.length;
  return before.length - end;
}

/** The hunks that turn one text into another, or a note on why they are not shown. */
export function shortDiff(before: string, after: string, maxBytes: number): string {
  const start = startOfChange(before, after);
  const rest = lengthAfterChange(before, after, start);
  const [old, now] = [before.slice(start, before.length - rest), after.slice(start, after.length - rest)];
  const options = { context: CONTEXT_LINES, ...COMPARISON_LIMITS };
  const isSmall = Math.max(old.length, now.length) <= MAX_COMPARED_LENGTH;
  const patch = isSmall && structuredPatch('', '', asShown(old), asShown(now), '', '', options);
  if (!patch) return withNotes([], ['The change is too large to show.']);
  if (patch.hunks.length === 0) return withNotes([], ['Only line ends changed.']);
  const skipped = lineAt(before, start) - 1;
  // An empty range is named by the line before it.
  const range = (first: number, count: number): string => `${skipped + first - Number(count === 0)},${count}`;
  const lines = patch.hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines.map((line) =>
      abridged(line, line.startsWith(' ') ? MAX_CONTEXT_LINE_BYTES : MAX_CHANGED_LINE_BYTES),
    ),
  ]);
  const shown = linesThatFit(lines, Math.min(maxBytes, MAX_DIFF_BYTES));
  return withNotes(lines.slice(0, shown), shown < lines.length ? ['The rest of the diff is left out.'] : []);
}
