// One operation on one spelling, as an agent would ask for it.
import type { GuardExplanation, HiddenPath, MoveVerdict, Verdict } from 'agentsignore';
import type { Project } from './project';
import type { Trial } from './scene';

export interface Outcome {
  verdict: Verdict | MoveVerdict;
  explanation?: GuardExplanation;
  hiddenInside: HiddenPath[];
}

export const looksInside = ({ action }: Trial): boolean =>
  action === 'move' || action === 'delete' || action === 'remove_directory';

export function runTrial(project: Project, trial: Trial): Outcome {
  const { action, path, to } = trial;
  const guard = looksInside(trial) ? project.fullGuard : project.guard;
  const verdict =
    action === 'move'
      ? guard.checkMove(path, to)
      : action === 'delete'
        ? guard.checkDelete(path)
        : guard.check(action, path);
  if (!verdict.allowed && verdict.code === 'holds-hidden') {
    const inside = guard.walkHidden(path);
    return { verdict, hiddenInside: inside.filter(({ explanation }) => explanation.ignored) };
  }
  // `explain` speaks of reading. Some operations take their path for a directory, whatever is there.
  const subject = verdict.allowed ? path : verdict.path;
  const explanation = [subject, `${subject}/`]
    .map((spelling) => guard.explain(spelling))
    .find(({ code }) => code === (verdict.allowed ? undefined : verdict.code));
  return { verdict, explanation, hiddenInside: [] };
}
