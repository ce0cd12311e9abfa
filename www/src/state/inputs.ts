// What the user has typed and picked.
import { batch, computed, signal } from '@preact/signals';
import { TOUR } from '../model/examples';
import { type IgnoreFile, MAIN_FILE } from '../model/files';
import type { LinePlace } from '../model/project';
import { type Scene, toScene } from '../model/scene';

/** No ignore file can have this name. */
export const PATHS_TAB = 'paths';

const first = toScene(TOUR.scene);
export const files = signal(first.files);
export const pathList = signal(first.paths);
export const settings = signal(first.settings);
export const trial = signal(first.trial);
export const command = signal(first.command);
export const view = signal(first.view);
export const tab = signal(first.tab);
export const line = signal(first.line);
export const picked = signal(first.picked);
/** Counts the scenes that were shown, for whatever must start afresh with each. */
export const sceneNumber = signal(0);

/** One string, so that typing in a file does not count as a change. */
const joinedNames = computed(() => files.value.map(({ name }) => name).join('\0'));
export const fileNames = computed(() => joinedNames.value.split('\0'));

export const openFile = computed(() => files.value.find(({ name }) => name === tab.value));

export const pickedLine = computed((): LinePlace | undefined =>
  tab.value === PATHS_TAB || line.value === undefined ? undefined : { file: tab.value, line: line.value },
);

export const currentScene = (): Scene => ({
  files: files.value,
  paths: pathList.value,
  settings: settings.value,
  trial: trial.value,
  command: command.value,
  view: view.value,
  tab: tab.value,
  line: line.value,
  picked: picked.value,
});

export function showScene(scene: Scene): void {
  const hasTab = scene.tab === PATHS_TAB || scene.files.some(({ name }) => name === scene.tab);
  batch(() => {
    files.value = scene.files;
    pathList.value = scene.paths;
    settings.value = scene.settings;
    trial.value = scene.trial;
    command.value = scene.command;
    view.value = scene.view;
    tab.value = hasTab ? scene.tab : MAIN_FILE;
    line.value = scene.line;
    picked.value = scene.picked;
    sceneNumber.value += 1;
  });
}

export function setOpenText(text: string): void {
  if (tab.value === PATHS_TAB) pathList.value = text;
  else files.value = files.value.map((file) => (file.name === tab.value ? { name: file.name, text } : file));
}

export function openTab(name: string, atLine?: number): void {
  batch(() => {
    tab.value = name;
    line.value = atLine;
  });
}

/** Opens the file's tab, adding it if there is none of that name. */
export function addFile(file: IgnoreFile): void {
  batch(() => {
    if (!files.value.some(({ name }) => name === file.name)) files.value = [...files.value, file];
    openTab(file.name);
  });
}
