// Which entries of the tree are on show.
import { type LinePlace, type Project, isAt } from './project';
import type { View } from './scene';
import type { TreeEntry } from './tree';

export interface Row {
  entry: TreeEntry;
  /** From 1, among the siblings that are on show. */
  position: number;
  siblings: { count: number };
  /** Undefined if there is nothing to open. */
  isOpen: boolean | undefined;
}

/** What a line decides, and the directories that lead there. */
function leadingTo(project: Project, place: LinePlace | undefined): Uint8Array {
  const marks = new Uint8Array(project.tree.entries.length);
  for (const decided of project.tree.entries) {
    let entry = isAt(project.verdicts.rule[decided.index], place) ? decided : undefined;
    for (; entry && !marks[entry.index]; entry = entry.parent) marks[entry.index] = 1;
  }
  return marks;
}

export function rowsOf(
  project: Project,
  view: View,
  place: LinePlace | undefined,
  isOpen: (entry: TreeEntry) => boolean,
): Row[] {
  const { entries } = project.tree;
  const marks = view === 'line' ? leadingTo(project, place) : undefined;
  const isShown = (at: number): boolean =>
    marks ? marks[at] === 1 : view === 'all' || project.verdicts.visibility[at] === 'visible';
  const rows: Row[] = [];
  const siblingsByDepth: Row['siblings'][] = [{ count: 0 }];
  for (let entry = entries[0]; entry;) {
    let next = entry.end;
    if (isShown(entry.index)) {
      // A listing names a link and does not follow it.
      const opens = entry.end > entry.index + 1 && !(view === 'agent' && entry.kind === 'link');
      const siblings = siblingsByDepth[entry.depth] as Row['siblings'];
      const row: Row = {
        entry,
        position: ++siblings.count,
        siblings,
        isOpen: opens ? isOpen(entry) : undefined,
      };
      rows.push(row);
      if (row.isOpen) {
        siblingsByDepth[entry.depth + 1] = { count: 0 };
        next = entry.index + 1;
      }
    }
    entry = entries[next];
  }
  return rows;
}
