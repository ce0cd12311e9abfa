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

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/** The name behind a line that {@link plain} or git has quoted. Git gives each byte beyond ASCII in octal. */
export function unquote(line: string): string {
  if (!/^".*"$/s.test(line)) return line;
  return line
    .slice(1, -1)
    .replace(/(?:\\[0-3][0-7]{2})+|\\u([\da-f]{4})|\\(.)/gs, (octals, unit?: string, letter?: string) => {
      if (unit) return String.fromCharCode(parseInt(unit, 16));
      if (letter) return ESCAPES[letter] ?? letter;
      return Buffer.from(
        octals
          .slice(1)
          .split('\\')
          .map((octal) => parseInt(octal, 8)),
      ).toString();
    });
}
