// Edited scenes. Each is saved as it changes, and also held in memory in case the browser stores nothing.
import { signal } from '@preact/signals';
import type { Scene } from '../model/scene';
import { type Draft, eraseDraft, listDrafts, readDraft, writeDraft } from './draft-store';
import { complain } from './notice';

/** The oldest first. */
export const drafts = signal<readonly Draft[]>([]);
/** The scenes that are not in the store as they now are, by the id of their draft. */
export const unsaved = signal<ReadonlyMap<string, Scene>>(new Map());
/** Whether the last write failed. */
export const isStoreBroken = signal(false);

/** The paths that the store holds for the draft that was last written. */
let stored: { id: string; paths: string } | undefined;
/** Carries the id of each draft that changes to the playground's other tabs. */
const otherTabs = new BroadcastChannel('agentsignore-drafts');

export function nameOf({ number, title, created }: Draft): string {
  const time = new Date(created).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
  return `Draft ${number}: ${title} (${time})`;
}

export function newDraft(title: string, example: string | undefined): Draft {
  const number = Math.max(0, ...drafts.peek().map((draft) => draft.number)) + 1;
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  return { id, number, title, example, created: Date.now(), changed: Date.now() };
}

function setDrafts(list: readonly Draft[]): void {
  drafts.value = list.toSorted((one, other) => one.created - other.created || one.number - other.number);
}

function forgetUnsaved(id: string): void {
  unsaved.value = new Map([...unsaved.peek()].filter(([other]) => other !== id));
}

export async function saveDraft(draft: Draft, scene: Scene): Promise<void> {
  const { id } = draft;
  const changed = { ...draft, changed: Date.now() };
  setDrafts([...drafts.peek().filter((other) => other.id !== id), changed]);
  unsaved.value = new Map(unsaved.peek()).set(id, scene);
  try {
    const withPaths = stored?.id !== id || stored.paths !== scene.paths;
    if (withPaths) stored = undefined;
    await writeDraft(changed, scene, withPaths);
  } catch {
    if (!isStoreBroken.peek())
      complain(
        'This browser would not save your work, so it lasts only until the tab is closed or reloaded.',
      );
    isStoreBroken.value = true;
    return;
  }
  isStoreBroken.value = false;
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target.
  otherTabs.postMessage(id);
  if (unsaved.peek().get(id) !== scene) return;
  stored = { id, paths: scene.paths };
  forgetUnsaved(id);
}

export async function sceneOfDraft({ id }: Draft): Promise<Scene> {
  return unsaved.peek().get(id) ?? readDraft(id);
}

export async function deleteDraft({ id }: Draft): Promise<void> {
  setDrafts(drafts.peek().filter((other) => other.id !== id));
  forgetUnsaved(id);
  stored = undefined;
  // A store that cannot be written never held it.
  await eraseDraft(id).catch(() => {});
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target.
  otherTabs.postMessage(id);
}

async function loadDrafts(): Promise<void> {
  // Storage may be switched off, which the first save reports.
  const saved = await listDrafts().catch(() => []);
  const isUnsaved = ({ id }: Draft): boolean => unsaved.peek().has(id);
  setDrafts([...saved.filter((draft) => !isUnsaved(draft)), ...drafts.peek().filter(isUnsaved)]);
}

/** `onTaken` is told of each draft that another tab changes or deletes. */
export async function startDrafts(onTaken: (id: string) => void): Promise<void> {
  otherTabs.addEventListener('message', ({ data: id }: MessageEvent<string>) => {
    if (stored?.id === id) stored = undefined;
    onTaken(id);
    void loadDrafts();
  });
  addEventListener('beforeunload', (event) => {
    if (unsaved.peek().size > 0) event.preventDefault();
  });
  await loadDrafts();
}
