// Replaces a piece of text while keeping the line ends that it has.

export interface Edit {
  oldText: string;
  newText: string;
}

/** In V8, `replaceAll` gives a string of many small parts, which is slow to copy. */
export const toLf = (text: string): string => text.split('\r\n').join('\n');

/** Where an index into the text with each CRLF as LF is in the text itself. */
export function withCarriageReturns(text: string, index: number): number {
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

/** An edit that spells out CRs on both sides, or changes nothing but line ends, is taken at its word. */
export const statesLineEnds = ({ oldText, newText }: Edit): boolean =>
  (oldText.includes('\r') && newText.includes('\r')) ||
  (oldText !== newText && toLf(oldText) === toLf(newText));

/** `newText` with the line ends that suit it in the place of `text` from `start` to `end`. */
export function fitted(newText: string, text: string, start: number, end: number): string {
  const lineEnd = text.includes('\n', start) ? text.indexOf('\n', start) : text.lastIndexOf('\n');
  return withLineEnds(newText, text.slice(start, end), text[lineEnd - 1] === '\r' ? '\r\n' : '\n');
}
