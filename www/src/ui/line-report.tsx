// What the picked line catches.
import { computed, effect, signal } from '@preact/signals';
import type { VNode } from 'preact';
import { isRuleLine } from '../editor/syntax';
import type { Project } from '../model/project';
import type { TreeEntry } from '../model/tree';
import { countOf, legible } from '../model/wording';
import { counts, orRefusal, project, settledProject } from '../state/answers';
import { openFile, pickedLine, view } from '../state/inputs';
import { reveal } from '../state/outline';
import { runInSlices } from '../state/slices';
import { Code } from './controls';

const MAX_CHIPS = 5;

const lineText = computed(
  () => (pickedLine.value && openFile.value?.text.split('\n')[pickedLine.value.line - 1]) ?? '',
);

const overruled = signal<TreeEntry[]>([]);

effect(() => {
  const [settled, place, text] = [settledProject.value, pickedLine.value, lineText.value];
  overruled.value = [];
  if (!settled || settled !== project.value || !place) return undefined;
  const giveUp = orRefusal(() =>
    runInSlices(settled.overruled(place, text), (found) => (overruled.value = found)),
  );
  return giveUp instanceof Error ? undefined : giveUp;
});

function chips({ verdicts }: Project, entries: TreeEntry[]): VNode[] {
  return entries.slice(0, MAX_CHIPS).map((entry) => (
    <button key={entry.path} class={`chip ${verdicts.visibility[entry.index]}`} onClick={() => reveal(entry)}>
      {legible(entry.path)}
    </button>
  ));
}

export function LineReport(): VNode {
  const [judged, place] = [project.value, pickedLine.value];
  const count = counts.value?.get(place?.line ?? 0) ?? 0;
  if (!judged || !place || (count === 0 && !isRuleLine(lineText.value))) {
    return (
      <div class="report">
        <h2>What a line catches</h2>
        <p>
          Put the cursor on a rule to see its paths. The number beside each rule counts the paths that it
          decides.
        </p>
      </div>
    );
  }
  const lost = overruled.value;
  return (
    <div class="report" role="group" aria-label="The picked line">
      <div class="report-heading">
        <h2>
          Line {place.line}, <Code text={lineText.value} />, decides{' '}
          {count === 0 ? 'no path' : countOf(count, 'path')}
        </h2>
        {count > MAX_CHIPS && (
          <button class="inline" onClick={() => (view.value = 'line')}>
            Show all
          </button>
        )}
      </div>
      {count > 0 && (
        <p class="chips">{chips(judged, judged.firstDecidedBy(place, Math.min(count, MAX_CHIPS)))}</p>
      )}
      {lost.length > 0 && (
        <p class="chips">
          <span>
            It {count > 0 && 'also '}matches {countOf(lost.length, 'path')} that another line decides:
          </span>
          {chips(judged, lost)}
        </p>
      )}
    </div>
  );
}
