// Changes text while keeping the line ends that it has.
import { ToolFailure } from './failure.js';

export interface Edit {
  oldText: string;
  newText: string;
}

const toCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

/** New contents for a file, with the line ends and the byte order mark that `old` starts with. */
export function inStyleOf(old: string, contents: string): string {
  const isCrlf = old.includes('\r\n') && !/(^|[^\r])\n/.test(old);
  const mark = old.startsWith('\ufeff') && !contents.startsWith('\ufeff') && contents !== '' ? '\ufeff' : '';
  return mark + (isCrlf && !contents.includes('\r') ? toCrlf(contents) : contents);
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
  const [one, other] = [first, second].map((at) => text.slice(0, at).split('\n').length);
  throw new ToolFailure(
    `${name}.oldText is ambiguous: it occurs more than once (first on lines ${one} and ${other}), so nothing was changed. Add surrounding lines to make it unique.`,
  );
}

/** Where an index into the text with each CRLF as LF is in the text itself. */
function withCarriageReturns(text: string, index: number): number {
  let shifted = index;
  for (let at = text.indexOf('\r\n'); at >= 0 && at < shifted; at = text.indexOf('\r\n', at + 2))
    shifted += 1;
  return shifted;
}

/** Gives each of the new lines the end that the same old line had, counting from the nearer unchanged side. */
function withLineEnds(newText: string, replaced: string, usual: string): string {
  const ends = replaced.match(/\r?\n/g) ?? [];
  const [oldLines, lines] = [replaced.split(/\r?\n/), newText.split(/\r?\n/)];
  const changed = lines.findIndex((line, index) => line !== oldLines[index]);
  const endOf = (index: number): string =>
    ends[
      changed < 0 || index < changed ? index : Math.max(index - lines.length + oldLines.length, changed)
    ] ?? usual;
  return lines.map((line, index) => (index === lines.length - 1 ? line : line + endOf(index))).join('');
}

/** `name` says which edit this is, for an error. */
export function applyEdit(text: string, { oldText, newText }: Edit, name: string): string {
  // A model that writes a CR knows of them, and is taken at its word.
  if (oldText.includes('\r') || !text.includes('\r\n')) {
    const start = onlyPlace(text, oldText, name);
    return text.slice(0, start) + newText + text.slice(start + oldText.length);
  }
  const found = onlyPlace(text.replaceAll('\r\n', '\n'), oldText, name);
  const [start, end] = [withCarriageReturns(text, found), withCarriageReturns(text, found + oldText.length)];
  const lineEnd = text.includes('\n', start) ? text.indexOf('\n', start) : text.lastIndexOf('\n');
  return (
    text.slice(0, start) +
    withLineEnds(newText, text.slice(start, end), text[lineEnd - 1] === '\r' ? '\r\n' : '\n') +
    text.slice(end)
  );
}
