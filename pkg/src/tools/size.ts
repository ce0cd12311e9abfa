// Keeps a result within its size, which is counted in bytes of UTF-8.
//
// No byte is more than one token, and text in some scripts comes close to that. So a limit in bytes is one
// in tokens too, whatever the model.

export const bytesIn = (text: string): number => new TextEncoder().encode(text).length;

/** `index`, or if that is inside a character of UTF-8 text, where the character starts. */
export function characterStart(text: Uint8Array, index: number): number {
  let start = index;
  while (start > index - 3 && ((text[start] ?? 0) & 0xc0) === 0x80) start -= 1;
  return start;
}

/** How many of the first lines fit in `maxBytes`. Always one, if there is one. */
export function linesThatFit(lines: readonly string[], maxBytes: number): number {
  let size = 0;
  const over = lines.findIndex((line, index) => (size += bytesIn(line) + 1) > maxBytes && index > 0);
  return over < 0 ? lines.length : over;
}

/** The text if it fits, else without its middle, since a message ends with what went wrong. */
export function abridged(text: string, maxBytes: number): string {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length <= maxBytes) return text;
  // The ellipsis is three bytes, and going back to where a character starts adds up to three.
  const half = Math.max(Math.floor((maxBytes - 6) / 2), 0);
  const start = bytes.subarray(0, characterStart(bytes, half));
  const end = bytes.subarray(characterStart(bytes, bytes.length - half));
  return [start, end].map((part) => new TextDecoder().decode(part)).join('…');
}
