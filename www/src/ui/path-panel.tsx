// Why the picked path is hidden, left out or shown.
import type { Visibility } from 'agentsignore';
import type { VNode } from 'preact';
import { isTabName } from '../model/files';
import type { Project } from '../model/project';
import type { TreeEntry } from '../model/tree';
import { project } from '../state/answers';
import { trial } from '../state/inputs';
import { pickedEntry } from '../state/outline';
import { Code } from './controls';
import { Icon } from './icon';
import { Reasons } from './reasons';
import { SecretReport } from './secrets';
import { editFile } from './tabs';

const MEANINGS: Record<Visibility, string> = {
  visible: 'The agent is shown it and may open it.',
  gitignored: 'Listings leave it out, but the agent may open it by name.',
  hidden: 'Listings leave it out, and every operation on it is refused.',
  refused: 'It cannot be judged, so it is kept from the agent.',
};

function PathReport({ judged, entry }: { judged: Project; entry: TreeEntry }): VNode {
  const { path, kind, index } = entry;
  const visibility = judged.verdicts.visibility[index] ?? 'refused';
  function tryIt(): void {
    trial.value = { ...trial.value, path, action: kind === 'directory' ? 'list_directory' : 'read_file' };
    document.getElementById('trial-path')?.focus();
  }
  return (
    <>
      <div class="panel-heading">
        <h2>Why</h2>
        {isTabName(path) && kind !== 'directory' && (
          <button class="inline" onClick={() => editFile(path)}>
            Edit its rules
          </button>
        )}
        <button class="inline" onClick={tryIt}>
          Try this path
        </button>
      </div>
      <div aria-live="polite">
        <p class={`finding ${visibility}`}>
          <Code text={path} />{' '}
          <span class="standing">
            <Icon name={visibility} />
            {visibility}
          </span>
        </p>
        <p class="hint">{MEANINGS[visibility]}</p>
        <Reasons path={path} explanation={judged.guard.explain(path)} />
        <SecretReport path={path} />
      </div>
    </>
  );
}

export function PathPanel(): VNode {
  return (
    <section class="panel card" aria-label="Why">
      {project.value && pickedEntry.value ? (
        <PathReport judged={project.value} entry={pickedEntry.value} />
      ) : (
        <>
          <div class="panel-heading">
            <h2>Why</h2>
          </div>
          <p class="hint">Pick a path in the tree to see the file, line and links that decide it.</p>
        </>
      )}
    </section>
  );
}
