// Names and rules come from a disk, so they are never passed to a terminal as they are.

/** Controls, line separators, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** The text itself if it is safe to print, else a JSON string. */
export function plain(text: string): string {
  if (text.search(UNSAFE) < 0 && !text.startsWith('"')) return text;
  return JSON.stringify(text).replace(
    UNSAFE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
