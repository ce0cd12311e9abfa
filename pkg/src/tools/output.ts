// How a result writes names, counts and notes.
import { quote } from '../quoting.js';

/** A name within a sentence: always in quotes, and a JSON string if it could pass for two lines. */
export const inQuotes = (name: string): string => (quote(name) === name ? `"${name}"` : quote(name));

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

/** The notes on what a listing does not show. Hidden entries are never counted or hinted at. */
export function leftOut({ gitignored, unreadable }: { gitignored: number; unreadable: number }): string[] {
  const notes: string[] = [];
  if (gitignored) {
    const entries = counted(gitignored, 'gitignored entry', 'gitignored entries');
    notes.push(`${entries} left out. Pass such a path itself to use it.`);
  }
  if (unreadable) notes.push(`${counted(unreadable, 'directory', 'directories')} could not be opened.`);
  return notes;
}

export function withNotes(lines: readonly string[], notes: readonly string[]): string {
  return [...lines, ...notes.map((note) => `[${note}]`)].join('\n');
}
