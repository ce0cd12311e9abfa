// The guard's answers for one state of the rules, the paths and the switches.
import {
  type Classification,
  type Guard,
  type GuardOptions,
  type ProjectRule,
  type Visibility,
  createGuard,
} from 'agentsignore';
import { layoutOf } from './layout';
import type { IgnoreFile } from './scene';
import type { Tree, TreeEntry } from './tree';

export interface ProjectSource {
  tree: Tree;
  skeleton: readonly TreeEntry[];
  files: readonly IgnoreFile[];
  options: GuardOptions;
}

export interface LinePlace {
  file: string;
  line: number;
}

export const isAt = (rule: LinePlace | undefined, place: LinePlace | undefined): boolean =>
  rule !== undefined && rule.line === place?.line && rule.file === place.file;

export class Project {
  readonly guard: Guard;
  readonly verdicts: Classification;
  readonly totals: Record<Visibility, number> = { visible: 0, gitignored: 0, hidden: 0, refused: 0 };
  readonly #source: ProjectSource;
  readonly #decided = new Map<ProjectRule, number>();
  /** How many entries are hidden before each index, so that a directory's count is one subtraction. */
  readonly #hiddenBefore: Int32Array;
  #fullGuard: Guard | undefined;

  /** Throws what `createGuard` throws. */
  constructor(source: ProjectSource) {
    this.#source = source;
    this.guard = createGuard({ ...layoutOf(source.skeleton, source.files), ...source.options });
    this.verdicts = this.guard.classify(source.tree.paths);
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
  }

  get tree(): Tree {
    return this.#source.tree;
  }

  /** A guard that knows every file, as it must to judge a move or a removal. */
  get fullGuard(): Guard {
    const { tree, files, options } = this.#source;
    return (this.#fullGuard ??= createGuard({ ...layoutOf(tree.entries, files), ...options }));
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
  overruled(place: LinePlace, text: string): TreeEntry[] {
    const { tree, skeleton, options } = this.#source;
    const alone = createGuard({ ...layoutOf(skeleton, [{ name: place.file, text }]), ...options });
    const { rule } = this.verdicts;
    const others = tree.entries.filter(({ index }) => rule[index] && !isAt(rule[index], place));
    const matched = alone.classify(others.map(({ path }) => path)).rule;
    return others.filter((_, at) => matched[at]);
  }
}
