// Filters for the shapes of text that several agents give their listings and searches.
import type { Shown } from './tool.js';

/** The items whose path may be shown. One that has no path, such as a note, stays. */
export function keepShown<Item>(
  items: readonly Item[],
  pathOf: (item: Item) => string | undefined,
  shown: Shown,
): Item[] {
  const paths = items.map(pathOf);
  const verdicts = shown(paths.filter((path) => path !== undefined));
  let next = 0;
  return items.filter((_, at) => paths[at] === undefined || verdicts[next++]);
}

/** Cuts lines into groups, each of which starts with a heading. Those before the first heading are a group too. */
export function groupsOf(lines: readonly string[], isHeading: (line: string) => boolean): string[][] {
  const groups: string[][] = [];
  for (const line of lines) {
    if (groups.length === 0 || isHeading(line)) groups.push([]);
    groups.at(-1)?.push(line);
  }
  return groups;
}

/** Thrown for a result that is not in the shape that its filter knows, so that it is withheld. */
export const unknownShape = (tool: string): Error =>
  new Error(`the result of ${tool} is not in a form that this version can filter`);
