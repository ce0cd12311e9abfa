// Removing ignore files, and getting any of them back.
import { batch, effect, signal } from '@preact/signals';
import { type IgnoreFile, MAIN_FILE } from '../model/files';
import { legible } from '../model/wording';
import { files, openTab, sceneNumber } from './inputs';
import { notice } from './notice';

/** What was removed from this scene, the latest last. */
export const removedFiles = signal<readonly IgnoreFile[]>([]);

effect(() => {
  void sceneNumber.value;
  removedFiles.value = [];
});

function offerUndo(): void {
  const latest = removedFiles.value.at(-1);
  notice.value = latest && {
    message: `Removed ${legible(latest.name)}.`,
    action: { label: 'Undo', run: () => restoreFile(latest) },
  };
}

/** The main file keeps its tab, and is emptied. */
export function removeFiles(names: readonly string[]): void {
  const isRemoved = ({ name }: IgnoreFile): boolean => names.includes(name);
  batch(() => {
    removedFiles.value = [...removedFiles.value, ...files.value.filter(isRemoved)];
    const kept = files.value.filter((file) => !isRemoved(file));
    files.value = names.includes(MAIN_FILE) ? [{ name: MAIN_FILE, text: '' }, ...kept] : kept;
    openTab(MAIN_FILE);
    offerUndo();
  });
}

/** If a file of its name has been written since, the two change places. */
export function restoreFile(file: IgnoreFile): void {
  const namesake = files.value.find(({ name }) => name === file.name);
  batch(() => {
    removedFiles.value = [
      ...(namesake?.text ? [namesake] : []),
      ...removedFiles.value.filter((other) => other !== file),
    ];
    files.value = namesake ? files.value.with(files.value.indexOf(namesake), file) : [...files.value, file];
    openTab(file.name);
    offerUndo();
  });
}
