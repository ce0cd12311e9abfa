// Names and rules come from a disk, so they are never put in a line of output as they are.

/** Controls, line separators, and the marks that reorder text. */
const UNSAFE = /[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g; // oxlint-disable-line no-control-regex

/** For a sentence: the text with each unsafe character written as `\uXXXX`. */
export const escapeControls = (text: string): string =>
  text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** For a name: the text itself if it can neither steer a terminal nor pass for two lines, else a JSON string. */
export const quote = (text: string): string =>
  text.search(UNSAFE) < 0 && !text.startsWith('"') ? text : escapeControls(JSON.stringify(text));

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/** The name behind a line that {@link quote} or git has quoted. Git gives each byte beyond ASCII in octal. */
export function unquote(line: string): string {
  if (!/^".*"$/s.test(line)) return line;
  return line
    .slice(1, -1)
    .replace(/(?:\\[0-3][0-7]{2})+|\\u([\da-f]{4})|\\(.)/gs, (octals, unit?: string, letter?: string) => {
      if (unit) return String.fromCharCode(parseInt(unit, 16));
      if (letter) return ESCAPES[letter] ?? letter;
      const bytes = Uint8Array.from(octals.slice(1).split('\\'), (octal) => parseInt(octal, 8));
      return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
    });
}
