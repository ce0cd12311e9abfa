// What follows from the inputs. Each value is worked out only when it is on show and its inputs have changed.
import { type ReadonlySignal, computed, effect, signal } from '@preact/signals';
import { AgentsIgnoreError, compile } from 'agentsignore';
import { guardOptions, skeletonOf } from '../model/layout';
import { Project } from '../model/project';
import { MAIN_FILE } from '../model/scene';
import { type Problem, buildTree } from '../model/tree';
import { files, openFile, pathList, sceneNumber, settings } from './inputs';

const PAUSE_MS = 300;
const LONG_LIST_CHARACTERS = 100_000;
const LONG_RULES_CHARACTERS = 5000;

/** Follows `source`, but while `isCostly` only once the typing pauses. A new scene does not wait. */
function afterPause<T>(source: ReadonlySignal<T>, isCostly: () => boolean): ReadonlySignal<T> {
  const paused = signal(source.peek());
  let last = { scene: -1, value: source.peek() };
  effect(() => {
    const value = source.value;
    const timer = setTimeout(() => (paused.value = value), PAUSE_MS);
    return () => clearTimeout(timer);
  });
  return computed(() => {
    const now = { scene: sceneNumber.value, value: source.value };
    if (paused.value === now.value || !isCostly() || now.scene !== last.scene) last = now;
    return last.value;
  });
}

/** Rules that cannot be read are an answer to show. Any other error is a fault. */
export function orRefusal<T>(work: () => T): T | AgentsIgnoreError {
  try {
    return work();
  } catch (error) {
    if (error instanceof AgentsIgnoreError) return error;
    throw error;
  }
}

const hasLongList = (): boolean => pathList.value.length > LONG_LIST_CHARACTERS;
const hasLongRules = (): boolean => files.value.some(({ text }) => text.length > LONG_RULES_CHARACTERS);

const settledList = afterPause(pathList, hasLongList);
/** One string, so that typing in a file does not count as a change. */
const fileNames = computed(() => files.value.map(({ name }) => name).join('\0'));
export const tree = computed(() => buildTree(settledList.value, fileNames.value.split('\0')));
const skeleton = computed(() => skeletonOf(tree.value));
const options = computed(() => guardOptions(settings.value));

const opened = computed(() =>
  orRefusal(
    () =>
      new Project({ tree: tree.value, skeleton: skeleton.value, files: files.value, options: options.value }),
  ),
);

/** Why nothing can be judged. */
export const refusal = computed(() =>
  opened.value instanceof Project
    ? tree.value.refusal
    : `The guard refuses to start: ${opened.value.message}.`,
);

export const project = computed(() =>
  opened.value instanceof Project && !tree.value.refusal ? opened.value : undefined,
);

/** For the answers that take a second pass over a large project. */
export const settledProject = afterPause(project, () => hasLongList() || hasLongRules());

/** How many paths each line of the open file decides. */
export const counts = computed(() => openFile.value && project.value?.countsIn(openFile.value.name));

/** What is wrong in the open tab. */
export const problems = computed((): Problem[] => {
  const file = openFile.value;
  if (!file) return tree.value.problems;
  const syntax = file.name.endsWith(MAIN_FILE) ? 'agentsignore' : 'gitignore';
  const found = orRefusal(() =>
    compile(file.text, { syntax, ignoreCase: options.value.ignoreCase }).diagnostics(),
  );
  if (Array.isArray(found)) return found;
  // An error about the whole file names no line, and goes on the first.
  return [{ line: found.line ?? 1, message: found.message }];
});
