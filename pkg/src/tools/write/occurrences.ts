// Finds a text within another in linear time. `indexOf` alone is quadratic if both are long and repetitive.

/** So short that `indexOf` is linear for it. */
const HEAD_LENGTH = 32;

/** For each start of `wanted`, the length of the longest shorter start that it also ends in. */
function overlapsOf(wanted: string): Uint32Array {
  const overlaps = new Uint32Array(wanted.length + 1);
  for (let at = 1, length = 0; at < wanted.length; at += 1) {
    while (length > 0 && wanted[at] !== wanted[length]) length = overlaps[length] as number;
    if (wanted[at] === wanted[length]) length += 1;
    overlaps[at + 1] = length;
  }
  return overlaps;
}

/** Each place where `wanted`, which is not empty, starts, overlapping ones included (Knuth, Morris and Pratt). */
export function* occurrences(text: string, wanted: string): Generator<number, undefined> {
  const overlaps = overlapsOf(wanted);
  const head = wanted.slice(0, HEAD_LENGTH);
  for (let at = 0, matched = 0; at < text.length; at += 1) {
    if (matched === 0) at = text.indexOf(head, at);
    if (at < 0) return;
    const unit = text.charCodeAt(at);
    while (matched > 0 && unit !== wanted.charCodeAt(matched)) matched = overlaps[matched] as number;
    if (unit === wanted.charCodeAt(matched)) matched += 1;
    if (matched === wanted.length) {
      yield at + 1 - matched;
      matched = overlaps[matched] as number;
    }
  }
}
