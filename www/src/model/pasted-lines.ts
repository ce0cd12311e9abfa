// Takes away what comes along with a listing that is copied from a terminal or a README.

const USER_PROMPT = String.raw`(?:\(\S+\) )?\[?[\w.-]+@[\w.-]+[: ].*?[$%#]`;
const WINDOWS_PROMPT = String.raw`(?:PS )?[A-Z]:\\[^>]*>`;
const LISTER = String.raw`(?:tree|ls|find|dir|git|fd|rg|eza|gci|Get-ChildItem)(?: |$)`;

const NOISE = [
  // The command, and the prompt that follows its output.
  new RegExp(String.raw`^(?:(?:${USER_PROMPT}|\S*[$%#❯]|➜.*) |${WINDOWS_PROMPT} ?)${LISTER}`),
  new RegExp(`^(?:${USER_PROMPT}|${WINDOWS_PROMPT}|[$%❯]|➜ .*)$`),
  // A complaint about a directory that could not be read.
  /^(?:find|ls): .*: /,
  // A code fence in Markdown.
  /^```\w*$/,
];

// oxlint-disable-next-line no-control-regex -- A terminal's colours start with the escape character.
const COLOUR = /\x1b\[[\d;]*m/g;

/** `find -print0` and `git ls-files -z` end each path with a NUL. */
export function splitLines(pasted: string): string[] {
  return pasted
    .replace(/^\ufeff/, '')
    .replaceAll(COLOUR, '')
    .split(/\r\n?|[\n\0]/)
    .map((line) => line.trimEnd());
}

/** How many lines head the listing. Windows words those of `tree` in the user's language. */
function headingLength([first = '', second = '', third = '']: readonly string[]): number {
  const isColumnTitle = /^(?:Full)?Name$/.test(first) && /^-+$/.test(second);
  const isVolumeTitle = /\s[\dA-F]+[-:][\dA-F]+$/.test(second) && /^[A-Z]:/.test(third);
  return isColumnTitle || isVolumeTitle ? 2 : 0;
}

/** The listing's own lines, from the first that is not blank. */
export function withoutNoise(all: readonly string[]): string[] {
  const kept = all.filter((line) => !NOISE.some((noise) => noise.test(line)));
  const lines = kept.slice(kept.findIndex((line) => line !== ''));
  return lines.slice(headingLength(lines));
}
