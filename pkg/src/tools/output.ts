// How much a tool says at once, and how it writes names and notes.
import type { Listing } from './workspace.js';

/** About 25,000 tokens, which is what clients commonly take from one call. */
export const MAX_OUTPUT = 100_000;

/** A name with a line break in it must not pass for two. */
export const shown = (path: string): string =>
  /[\p{Cc}\p{Zl}\p{Zp}]|^"/u.test(path) ? JSON.stringify(path) : path;

/** The most that is said of one path in a list, so that a hundred of them fit in a result. */
export const MAX_REMARK = 450;

/** Leaves out the middle, since a message ends with what went wrong. */
export function abridged(text: string, most: number): string {
  if (text.length <= most) return text;
  const half = Math.floor((most - 1) / 2);
  return `${text.slice(0, half)}…${text.slice(-half)}`.toWellFormed();
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

/** How many of the first lines fit in a result. Always one, if there is one. */
export function fitting(lines: readonly string[]): number {
  let size = 0;
  const over = lines.findIndex((line, index) => (size += line.length + 1) > MAX_OUTPUT && index > 0);
  return over < 0 ? lines.length : over;
}

/** Hidden entries are never counted or hinted at. */
export function leftOut({ gitignored, unreadable }: Pick<Listing, 'gitignored' | 'unreadable'>): string[] {
  return [
    ...(gitignored
      ? [
          `${counted(gitignored, 'gitignored entry', 'gitignored entries')} left out. Pass such a path itself to use it.`,
        ]
      : []),
    ...(unreadable ? [`${counted(unreadable, 'directory', 'directories')} could not be opened.`] : []),
  ];
}

export function withNotes(lines: readonly string[], notes: readonly string[]): string {
  return [...lines, ...notes.map((note) => `[${note}]`)].join('\n');
}
