// What follows from the inputs. Each value is worked out only when it is on show and its inputs have changed.
import { type ReadonlySignal, computed, effect, signal } from '@preact/signals';
import { AgentsIgnoreError, type Classification, type Finding, compile } from 'agentsignore';
import { contentsOf, isAgentsFile } from '../model/files';
import { guardOptions, skeletonOf } from '../model/layout';
import { findRuleLinks, placeRules, whyUnused } from '../model/linked-rules';
import { LiveGuard } from '../model/live-guard';
import { Project, type ProjectSource, classifyInSteps } from '../model/project';
import { type Problem, buildTree } from '../model/tree';
import { fileNames, files, openFile, pathList, sceneNumber, settings } from './inputs';
import { runAtOnce, runInSlices } from './slices';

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
export const tree = computed(() => buildTree(settledList.value, fileNames.value));
const skeleton = computed(() => skeletonOf(tree.value));
const options = computed(() => guardOptions(settings.value));
export const ruleLinks = computed(() => findRuleLinks(skeleton.value, options.value));

const onSkeleton = new LiveGuard();
const onWholeTree = new LiveGuard();

/** What is to be judged, with a guard that is told of each keystroke. */
const source = computed((): ProjectSource | AgentsIgnoreError =>
  orRefusal(() => {
    const inputs = {
      tree: tree.value,
      skeleton: skeleton.value,
      files: files.value,
      links: ruleLinks.value,
      options: options.value,
    };
    const state = { rules: placeRules(inputs.files, inputs.links), options: inputs.options };
    const classifier = onSkeleton.follow({ ...state, entries: inputs.skeleton });
    // An update does not read the rules, so this is where it shows that they cannot be read.
    classifier.classify([]);
    return {
      ...inputs,
      classifier,
      guard: () => onWholeTree.follow({ ...state, entries: inputs.tree.entries }),
    };
  }),
);

/** Why nothing can be judged. */
export const refusal = computed(() =>
  source.value instanceof Error ? `The guard refuses to start: ${source.value.message}.` : tree.value.refusal,
);

/** The verdicts on a few of the tree's paths, as of the last keystroke. */
export function verdictsNow(paths: readonly string[]): Classification {
  return source.value instanceof Error
    ? { visibility: [], rule: [] }
    : source.value.classifier.classify(paths);
}

/** The verdict on every path. When the rules of a large project change, it follows a moment later. */
export const project = signal<Project | undefined>(undefined);

effect(() => {
  const now = source.value;
  if (now instanceof Error || now.tree.refusal) return void (project.value = undefined);
  const steps = classifyInSteps(now.classifier, now.tree.paths);
  const show = (verdicts: Classification): void => void (project.value = new Project(now, verdicts));
  const before = project.peek();
  // The last verdicts can stay on show meanwhile only if they are of the same paths.
  return before?.tree === now.tree && before.options === now.options
    ? runInSlices(steps, show)
    : show(runAtOnce(steps));
});

/** An audit walks the whole tree, so it is made once for each tree, and not for each change to the rules. */
export const auditWithoutRules = computed((): Finding[] => {
  const { entries } = tree.value;
  const rules = new Map([...placeRules(files.peek(), ruleLinks.value).keys()].map((path) => [path, '']));
  const found = orRefusal(() => onWholeTree.follow({ entries, rules, options: options.value }).audit());
  return found instanceof Error ? [] : found;
});

/** For the answers that take a second pass over a large project. */
export const settledProject = afterPause(project, () => hasLongList() || hasLongRules());

/** How many paths each line of the open file decides. */
export const counts = computed(() => openFile.value && project.value?.countsIn(openFile.value.name));

/** What is wrong in the open tab. */
export const problems = computed((): Problem[] => {
  const file = openFile.value;
  // The lines of a list that is still being typed may have moved.
  if (!file) return settledList.value === pathList.value ? tree.value.problems : [];
  const unused = whyUnused(file.name, files.value, ruleLinks.value);
  if (unused) return [{ line: 1, message: unused }];
  const syntax = isAgentsFile(file.name) ? 'agentsignore' : 'gitignore';
  const found = orRefusal(() =>
    compile(contentsOf(file), { syntax, ignoreCase: options.value.ignoreCase }).diagnostics(),
  );
  if (Array.isArray(found)) return found;
  // An error about the whole file names no line, and goes on the first.
  return [{ line: found.line ?? 1, message: found.message }];
});
