// Changes text while keeping the line ends that it has.
import { ToolFailure } from './failure.js';

export interface Edit {
  oldText: string;
  newText: string;
}

const toLf = (text: string): string => text.replaceAll('\r\n', '\n');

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

/** A line that stays keeps its end. A new one takes that of the old line in its place, else the `usual` one. */
function withLineEnds(newText: string, replaced: string, usual: string): string {
  const ends: string[] = replaced.match(/\r?\n/g) ?? [];
  const [oldLines, lines] = [replaced.split(/\r?\n/), newText.split(/\r?\n/)];
  // What follows the last line break has no end of its own.
  const rest = lines.pop();
  oldLines.pop();
  // Lines are paired from both sides first, so that equal ones, such as blank lines, do not swap ends.
  const most = Math.min(lines.length, oldLines.length);
  let [head, tail] = [0, 0];
  while (head < most && lines[head] === oldLines[head]) head += 1;
  while (head + tail < most && lines.at(-1 - tail) === oldLines.at(-1 - tail)) tail += 1;
  const endsBetween = new Map<string | undefined, string[]>();
  for (let index = oldLines.length - tail - 1; index >= head; index -= 1) {
    const stack = endsBetween.get(oldLines[index]) ?? [];
    stack.push(ends[index] as string);
    endsBetween.set(oldLines[index], stack);
  }
  const endOf = (line: string, index: number): string | undefined => {
    if (index < head) return ends[index];
    if (index >= lines.length - tail) return ends.at(index - lines.length);
    return endsBetween.get(line)?.pop() ?? ends[index];
  };
  return lines.map((line, index) => line + (endOf(line, index) ?? usual)).join('') + rest;
}

/** Where `oldText` starts and ends. Without a CR of its own, its line breaks stand for either kind. */
function locate(text: string, oldText: string, name: string): [start: number, end: number] {
  const isExact = oldText.includes('\r');
  const found = onlyPlace(isExact ? text : toLf(text), oldText, name);
  const inText = (index: number): number => (isExact ? index : withCarriageReturns(text, index));
  return [inText(found), inText(found + oldText.length)];
}

/** `name` says which edit this is, for an error. */
export function applyEdit(text: string, { oldText, newText }: Edit, name: string): string {
  const [start, end] = locate(text, oldText, name);
  // An edit that spells out CRs on both sides, or changes nothing but line ends, is taken at its word.
  const isLiteral =
    !text.includes('\r\n') ||
    (oldText.includes('\r') && (newText.includes('\r') || newText === toLf(oldText)));
  const lineEnd = text.includes('\n', start) ? text.indexOf('\n', start) : text.lastIndexOf('\n');
  const usual = text[lineEnd - 1] === '\r' ? '\r\n' : '\n';
  const replacement = isLiteral ? newText : withLineEnds(newText, text.slice(start, end), usual);
  return text.slice(0, start) + replacement + text.slice(end);
}
