// One operation on one spelling, as an agent would ask for it.
import type { Guard, GuardExplanation, MoveVerdict, ProjectRule, Verdict } from 'agentsignore';
import { pathInProject } from './layout';
import type { Project } from './project';
import type { Trial } from './scene';
import type { TreeEntry } from './tree';

/** What is inside a directory, and stops it being removed, moved or copied. */
export interface Obstacle {
  path: string;
  /** Where it would land, if it is hidden only there. */
  landing?: string;
  rule?: ProjectRule;
}

export interface Outcome {
  verdict: Verdict | MoveVerdict;
  explanation?: GuardExplanation;
  obstacles: Obstacle[];
}

/** The operation needs to know what is at a path, and the Paths tab does not say. */
export interface Unlisted {
  /** From the project's top. Undefined if it is outside the project. */
  unlisted: string | undefined;
}

export const hasDestination = ({ action }: Trial): boolean => action === 'move' || action === 'copy';

export const looksInside = (trial: Trial): boolean =>
  hasDestination(trial) || trial.action === 'delete' || trial.action === 'remove_directory';

function verdictOn(guard: Guard, { action, path, to }: Trial): Verdict | MoveVerdict {
  if (action === 'move') return guard.checkMove(path, to);
  if (action === 'copy') return guard.checkCopy(path, to);
  return action === 'delete' ? guard.checkDelete(path) : guard.check(action, path);
}

/** The hidden paths of a list in tree order, without those inside a hidden directory. */
function outermost(entries: readonly TreeEntry[], isHidden: (at: number) => boolean): number[] {
  const found: number[] = [];
  let end = 0;
  for (const [at, entry] of entries.entries()) {
    if (entry.index < end || !isHidden(at)) continue;
    found.push(at);
    end = entry.end;
  }
  return found;
}

function obstaclesIn({ guard, tree, verdicts }: Project, directory: string, trial: Trial): Obstacle[] {
  const inside = tree.entries.filter(({ path }) => path !== directory && path.startsWith(directory));
  const first = inside[0]?.index ?? 0;
  const isRefused = (visibility?: string): boolean => visibility === 'hidden' || visibility === 'refused';
  const held = outermost(inside, (at) => isRefused(verdicts.visibility[first + at])).map((at) => ({
    path: inside[at]?.path ?? '',
    rule: verdicts.rule[first + at],
  }));
  if (!hasDestination(trial)) return held;

  const destination = trial.to.replace(/\/?$/, '/');
  const landings = inside.map(({ path }) => destination + path.slice(directory.length));
  const there = guard.classify(landings);
  const isHiddenHere = (at: number): boolean => isRefused(verdicts.visibility[first + at]);
  const covered = outermost(inside, (at) => isRefused(there.visibility[at]) && !isHiddenHere(at)).map(
    (at) => ({ path: inside[at]?.path ?? '', landing: landings[at], rule: there.rule[at] }),
  );
  // A move may take along what stays hidden, so those that it would reveal come first.
  const staysHidden = new Set(
    inside.filter((_, at) => isRefused(there.visibility[at])).map(({ path }) => path),
  );
  const changed = [...held.filter(({ path }) => !staysHidden.has(path)), ...covered];
  return trial.action === 'move' && changed.length > 0 ? changed : [...held, ...covered];
}

export function runTrial(project: Project, trial: Trial): Outcome | Unlisted {
  const { guard, tree, options } = project;
  const verdict = verdictOn(guard, trial);
  const source = guard.check('read_file', trial.path);
  if (!verdict.allowed && source.allowed && looksInside(trial)) {
    const path = pathInProject(source.resolved, options);
    if (verdict.code === 'holds-hidden' && path !== undefined)
      return { verdict, obstacles: obstaclesIn(project, path && `${path}/`, trial) };
    const isListed = tree.paths.includes(path ?? '') || tree.paths.includes(`${path}/`) || path === '';
    if (verdict.code === 'unresolvable' && verdict.path === trial.path && !isListed)
      return { unlisted: path };
  }
  // `explain` speaks of reading. Some operations take their path for a directory, whatever is there.
  const subject = verdict.allowed ? trial.path : verdict.path;
  const explanation = [subject, `${subject}/`]
    .map((spelling) => guard.explain(spelling))
    .find(({ code }) => code === (verdict.allowed ? undefined : verdict.code));
  return { verdict, explanation, obstacles: [] };
}
