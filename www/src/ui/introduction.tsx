// What the scene is about, and the guard's switches.
import type { VNode } from 'preact';
import type { Settings } from '../model/scene';
import { legible } from '../model/wording';
import { discardDraft, draft, origin } from '../state/documents';
import { isStoreBroken, unsaved } from '../state/drafts';
import { settings } from '../state/inputs';
import { Choice, Code } from './controls';

const GENERAL_LESSON =
  'Pick a path to see why the agent is shown it or not, or a line of the rules to see what it catches.';

function change(part: Partial<Settings>): void {
  settings.value = { ...settings.value, ...part };
}

function DraftStatus(): VNode | null {
  if (!draft.value) return null;
  const { id, number } = draft.value;
  const state = isStoreBroken.value
    ? 'is not saved'
    : unsaved.value.has(id)
      ? 'is being saved'
      : 'is saved in this browser';
  return (
    <span class={isStoreBroken.value ? 'draft-status unsaved' : 'draft-status'}>
      <button class="inline" onClick={discardDraft}>
        Delete draft
      </button>
      <span>
        Draft {number} {state}
      </span>
    </span>
  );
}

export function Introduction(): VNode {
  const { title, example } = origin.value;
  const pieces = (title === example?.title ? example.lesson : GENERAL_LESSON).split('`');
  return (
    <div class="introduction">
      <div class="lesson">
        <div class="lesson-heading">
          <h1>{legible(title)}</h1>
          <DraftStatus />
        </div>
        <p>{pieces.map((piece, at) => (at % 2 === 1 ? <Code key={at} text={piece} /> : piece))}</p>
      </div>
      <div class="switches">
        <Choice<Settings['platform']>
          label="Platform"
          value={settings.value.platform}
          options={[
            ['posix', 'POSIX'],
            ['windows', 'Windows'],
          ]}
          onChange={(platform) => change({ platform })}
        />
        <Choice<Settings['case']>
          label="Case"
          value={settings.value.case}
          options={[
            ['unknown', 'Unknown'],
            ['sensitive', 'Sensitive'],
            ['insensitive', 'Insensitive'],
          ]}
          onChange={(value) => change({ case: value })}
        />
        <Choice<boolean>
          label="Apply .gitignore (ignoreVcs)"
          value={settings.value.ignoreVcs}
          options={[
            [true, 'On'],
            [false, 'Off'],
          ]}
          onChange={(ignoreVcs) => change({ ignoreVcs })}
        />
      </div>
    </div>
  );
}
