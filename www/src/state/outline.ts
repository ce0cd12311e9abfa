// Which directories of the tree are open.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { rowsOf } from '../model/rows';
import type { TreeEntry } from '../model/tree';
import { counts, project, tree } from './answers';
import { line, picked, pickedLine, sceneNumber, view } from './inputs';

/** With more entries on show than this, directories start closed. */
const MAX_OPEN_ENTRIES = 500;

const choices = signal<ReadonlyMap<string, boolean>>(new Map());

export const pickedEntry = computed((): TreeEntry | undefined =>
  picked.value === undefined ? undefined : tree.value.entries[tree.value.paths.indexOf(picked.value)],
);

export const rows = computed(() => {
  if (!project.value) return [];
  const place = view.value === 'line' ? pickedLine.value : undefined;
  const size = place ? (counts.value?.get(line.value ?? 0) ?? 0) : tree.value.entries.length;
  const chosen = choices.value;
  return rowsOf(project.value, view.value, place, ({ path }) => chosen.get(path) ?? size <= MAX_OPEN_ENTRIES);
});

export function setOpen({ path }: TreeEntry, isOpen: boolean): void {
  choices.value = new Map(choices.value).set(path, isOpen);
}

/** Picks an entry and opens the directories that lead to it. */
export function reveal(entry: TreeEntry): void {
  const opened = new Map(choices.value);
  for (let above = entry.parent; above; above = above.parent) opened.set(above.path, true);
  batch(() => {
    choices.value = opened;
    picked.value = entry.path;
  });
}

effect(() => {
  void sceneNumber.value;
  untracked(() => {
    choices.value = new Map();
    if (pickedEntry.value) reveal(pickedEntry.value);
  });
});
