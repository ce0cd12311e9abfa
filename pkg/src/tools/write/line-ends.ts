// Line ends in an edited text: LF, CRLF, or a mix of them that is to be kept.

/** In V8, `replaceAll` gives a string of many small parts, which is slow to copy. */
export const toLf = (text: string): string => text.split('\r\n').join('\n');

/** The number, from 1, of the line that holds `index`. */
export function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line += 1;
  return line;
}

/** Gives what turns an index into `toLf(text)` into one into `text`. The indexes must not go down. */
export function exactIndexes(text: string): (index: number) => number {
  let [returns, next] = [0, text.indexOf('\r\n')];
  return (index) => {
    for (; next >= 0 && next < index + returns; next = text.indexOf('\r\n', next + 2)) returns += 1;
    return index + returns;
  };
}

/** Gives what tells the end of the line at an index, or for a last line without one, of the line before. The indexes must not go down. */
export function lineEnds(text: string): (index: number) => string {
  const last = text.lastIndexOf('\n');
  let next = -1;
  return (index) => {
    if (next < index) next = index > last ? last : text.indexOf('\n', index);
    return text[next - 1] === '\r' ? '\r\n' : '\n';
  };
}

/**
 * `newText` with the line ends that suit it in the place of `replaced`. A line that stays keeps its end. A new
 * one takes that of the old line in its place, else the `usual` one.
 */
export function withLineEnds(newText: string, replaced: string, usual: string): string {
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
