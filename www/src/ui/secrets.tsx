// The audit's likely secrets: a mark in the tree, a count below it, and the reason in the Why panel.
import type { VNode } from 'preact';
import { batch } from '@preact/signals';
import { appendLine } from '../editor/editor';
import { asSentence, countOf, legible } from '../model/wording';
import { project, tree } from '../state/answers';
import { type Exposure, exposures } from '../state/findings';
import { addFile, picked, view } from '../state/inputs';
import { pickedEntry, reveal } from '../state/outline';
import { onSingleClick } from './controls';
import { Icon } from './icon';

function hide({ path, fix }: Exposure): void {
  const name = project.value?.tabOf(fix.file) ?? fix.file;
  addFile({ name, text: '' });
  appendLine(name, fix.line);
  picked.value = path;
}

export function SecretMark({ path }: { path: string }): VNode | null {
  const exposure = exposures.value.get(path);
  if (!exposure) return null;
  // The tree is one stop for the keyboard, which has the same button in the Why panel.
  return (
    <span class="secret">
      <Icon name="key" />
      likely secret
      <button
        tabIndex={-1}
        aria-label={`Hide ${legible(path)}`}
        onClick={onSingleClick(() => hide(exposure))}
      >
        Hide
      </button>
    </span>
  );
}

export function SecretReport({ path }: { path: string }): VNode | null {
  const exposure = exposures.value.get(path);
  if (!exposure) return null;
  return (
    <p class="secret-report">
      <span>{asSentence(exposure.message)}</span>
      <button title={asSentence(legible(exposure.fix.text))} onClick={onSingleClick(() => hide(exposure))}>
        Hide it
      </button>
    </p>
  );
}

function revealNext(): void {
  const marked = tree.value.entries.filter(({ path }) => exposures.value.has(path));
  const next = marked.find(({ index }) => index > (pickedEntry.value?.index ?? -1)) ?? marked[0];
  if (!next) return;
  batch(() => {
    view.value = 'all';
    reveal(next);
  });
}

export function SecretCount(): VNode | null {
  const { size } = exposures.value;
  if (size === 0) return null;
  return (
    <button class="inline secret" title="Go to the next one" onClick={revealNext}>
      <Icon name="key" />
      {countOf(size, 'likely secret')}
    </button>
  );
}
