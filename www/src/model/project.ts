// The guard's answers for one state of the rules, the paths and the switches.
import {
  type Classification,
  type Guard,
  type GuardOptions,
  type ProjectRule,
  type Visibility,
  createGuard,
} from 'agentsignore';
import type { IgnoreFile } from './files';
import { layoutOf } from './layout';
import { type RuleLinks, placeRules, tabOf } from './linked-rules';
import type { Tree, TreeEntry } from './tree';

export interface ProjectSource {
  /** On the skeleton, for classifying the tree's own paths. */
  classifier: Guard;
  /** Gives a guard on the whole tree, for any other question. */
  guard(): Guard;
  tree: Tree;
  skeleton: readonly TreeEntry[];
  files: readonly IgnoreFile[];
  links: RuleLinks;
  options: GuardOptions;
}

export interface LinePlace {
  file: string;
  line: number;
}

export const isAt = (rule: LinePlace | undefined, place: LinePlace | undefined): boolean =>
  rule !== undefined && rule.line === place?.line && rule.file === place.file;

/** About ten milliseconds of work. */
const PATHS_PER_STEP = 10_000;

export function* classifyInSteps(guard: Guard, paths: readonly string[]): Generator<void, Classification> {
  const parts: Classification[] = [];
  for (let at = 0; at < paths.length; at += PATHS_PER_STEP) {
    if (at > 0) yield;
    parts.push(guard.classify(paths.slice(at, at + PATHS_PER_STEP)));
  }
  return {
    visibility: ([] as Visibility[]).concat(...parts.map((part) => part.visibility)),
    rule: ([] as Classification['rule']).concat(...parts.map((part) => part.rule)),
  };
}

export class Project {
  readonly verdicts: Classification;
  readonly totals: Record<Visibility, number> = { visible: 0, gitignored: 0, hidden: 0, refused: 0 };
  readonly #source: ProjectSource;
  readonly #decided = new Map<ProjectRule, number>();
  /** How many entries are hidden before each index, so that a directory's count is one subtraction. */
  readonly #hiddenBefore: Int32Array;

  /** `verdicts` are those of the tree's paths. */
  constructor(source: ProjectSource, verdicts: Classification) {
    this.#source = source;
    this.verdicts = verdicts;
    const { visibility, rule } = this.verdicts;
    this.#hiddenBefore = new Int32Array(visibility.length + 1);
    let at = 0;
    while (at < visibility.length) {
      // Neighbours mostly share a verdict, so they are tallied a run at a time.
      const [start, kind, decider] = [at, visibility[at] as Visibility, rule[at]];
      let hidden = this.totals.hidden;
      while (visibility[at] === kind && rule[at] === decider)
        this.#hiddenBefore[++at] = kind === 'hidden' ? ++hidden : hidden;
      this.totals[kind] += at - start;
      if (decider) this.#decided.set(decider, (this.#decided.get(decider) ?? 0) + at - start);
    }
    for (const decider of this.#decided.keys()) decider.file = this.tabOf(decider.file);
  }

  get guard(): Guard {
    return this.#source.guard();
  }

  get tree(): Tree {
    return this.#source.tree;
  }

  get options(): GuardOptions {
    return this.#source.options;
  }

  /** The tab that holds an ignore file's rules. */
  tabOf(file: string): string {
    return tabOf(file, this.#source.files, this.#source.links);
  }

  hiddenInside({ index, end }: TreeEntry): number {
    return (this.#hiddenBefore[end] ?? 0) - (this.#hiddenBefore[index + 1] ?? 0);
  }

  /** How many paths each line of a file decides. */
  countsIn(file: string): Map<number, number> {
    const counts = new Map<number, number>();
    for (const [rule, count] of this.#decided)
      if (rule.file === file) counts.set(rule.line, (counts.get(rule.line) ?? 0) + count);
    return counts;
  }

  firstDecidedBy(place: LinePlace, most: number): TreeEntry[] {
    const found: TreeEntry[] = [];
    const { rule } = this.verdicts;
    for (let at = 0; at < rule.length && found.length < most; at += 1)
      if (isAt(rule[at], place)) found.push(this.tree.entries[at] as TreeEntry);
    return found;
  }

  /** The paths that a line would decide if it were the only one, but that another line decides. */
  *overruled(place: LinePlace, text: string): Generator<void, TreeEntry[]> {
    const { tree, skeleton, files, links, options } = this.#source;
    const oneLine = files.map(({ name }) => ({ name, text: name === place.file ? text : '' }));
    const alone = createGuard({ ...layoutOf(skeleton, placeRules(oneLine, links)), ...options });
    const { rule } = this.verdicts;
    const others = tree.entries.filter(({ index }) => rule[index] && !isAt(rule[index], place));
    const { rule: matched } = yield* classifyInSteps(
      alone,
      others.map(({ path }) => path),
    );
    return others.filter((_, at) => matched[at]);
  }
}
