import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { goToLine } from '../editor/editor';
import type { View } from '../model/scene';
import { formatNumber } from '../model/wording';
import { project, refusal } from '../state/answers';
import { openFolder } from '../state/documents';
import { PATHS_TAB, view } from '../state/inputs';
import { rows } from '../state/outline';
import { Choice } from './controls';
import { Icon } from './icon';
import { RulesInForce } from './rules-in-force';
import { SecretCount } from './secrets';
import { TreeView } from './tree-view';

const WHEN_EMPTY: Record<View, string> = {
  all: 'There are no paths yet.',
  agent: 'The agent is shown nothing.',
  line: 'Put the cursor on a line that decides some path.',
};

function openChosenFiles(input: HTMLInputElement): void {
  const chosen = [...(input.files ?? [])];
  input.value = '';
  const name = chosen[0]?.webkitRelativePath.split('/')[0];
  if (name !== undefined) void openFolder(name, chosen);
}

/** `showDirectoryPicker` is not used, since it silently leaves out names such as `.env~` and `a:b`. */
function FolderButton(): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        class="quiet"
        title="The browser may call it an upload, but only names and ignore files are read, and nothing is sent"
        onClick={() => input.current?.click()}
      >
        Open a folder
      </button>
      <input
        ref={input}
        type="file"
        hidden
        {...{ webkitdirectory: true }}
        onChange={(event) => openChosenFiles(event.currentTarget)}
      />
    </>
  );
}

function Totals(): VNode | null {
  const totals = project.value?.totals;
  if (!totals) return null;
  const kinds = ['visible', 'gitignored', 'hidden', 'refused'] as const;
  return (
    <ul class="totals" aria-label="Totals">
      {kinds
        .filter((kind) => kind !== 'refused' || totals.refused > 0)
        .map((kind) => (
          <li key={kind} class={kind}>
            <Icon name={kind} />
            <strong>{formatNumber(totals[kind])}</strong> {kind}
          </li>
        ))}
    </ul>
  );
}

export function TreePanel(): VNode {
  return (
    <section class="panel tree-panel" aria-label="Project">
      <div class="panel-bar">
        <Choice<View>
          label="Show"
          hidesLabel
          value={view.value}
          options={[
            ['all', 'Everything'],
            ['agent', 'Agent’s view'],
            ['line', 'This line'],
          ]}
          onChange={(value) => (view.value = value)}
        />
        <span class="sources">
          <button class="quiet edit-paths" onClick={() => goToLine(PATHS_TAB)}>
            Edit paths
          </button>
          <FolderButton />
        </span>
      </div>
      {project.value && rows.value.length > 0 ? (
        <TreeView project={project.value} />
      ) : (
        <p class="empty" role={refusal.value ? 'alert' : undefined}>
          {refusal.value ?? WHEN_EMPTY[view.value]}
        </p>
      )}
      <RulesInForce />
      <div class="tree-footer">
        <Totals />
        <SecretCount />
      </div>
    </section>
  );
}
