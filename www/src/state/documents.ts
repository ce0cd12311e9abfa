// Opens examples, links, folders and drafts, each as a page of the browser's history. An edit starts a draft.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { type Example, TOUR, findExample } from '../model/examples';
import { MAIN_FILE } from '../model/files';
import { sceneOfFolder } from '../model/folder';
import { type Scene, toScene } from '../model/scene';
import { fromFragment, toFragment } from '../model/share-link';
import { messageOf } from '../model/wording';
import type { Draft } from './draft-store';
import { deleteDraft, drafts, newDraft, saveDraft, sceneOfDraft, startDrafts } from './drafts';
import { currentScene, showScene } from './inputs';
import { complain, copy, notice } from './notice';
import { adoptSessionDrafts } from './session-drafts';

const EXAMPLE_PREFIX = 'example=';

/** Where the scene on show came from. */
interface Origin {
  title: string;
  example?: Example;
  /** Where its edits are saved, once there are any. */
  draft?: Draft;
}

/** `push` adds a page to the history. `replace` is for when the browser has moved to the page already. */
type Navigation = 'push' | 'replace';

export const origin = signal<Origin>({ title: TOUR.title, example: TOUR });
/** The scene as it was last opened or saved. */
let known = currentScene();
/** The fragment that opens that scene, if any does. */
let fragment = '';
/** Counts the requests to open something, so that a slow one does not replace a later one. */
let requests = 0;

export const draft = computed(() => origin.value.draft);

function setAddress(navigation: Navigation): void {
  const address = fragment ? `#${fragment}` : location.pathname + location.search;
  history[`${navigation}State`]({ draft: origin.peek().draft?.id }, '', address);
}

function save(scene: Scene): void {
  const { title, example, draft: current } = origin.peek();
  const target = current ?? newDraft(title, example?.id);
  const isAddressStale = !current || fragment !== '';
  if (!current) origin.value = { title, example, draft: target };
  known = scene;
  // An address that no longer says what is on the page would be shared by mistake.
  fragment = '';
  if (isAddressStale) setAddress('replace');
  void saveDraft(target, scene);
}

function show(next: Origin, scene: Scene, nextFragment: string, navigation: Navigation): void {
  const left = origin.peek().draft;
  requests += 1;
  known = scene;
  fragment = nextFragment;
  batch(() => {
    origin.value = next;
    showScene(scene);
    notice.value =
      left && left.id !== next.draft?.id
        ? {
            message: `Your edits are kept as draft ${left.number}, at the end of the Examples menu.`,
            action: { label: 'Undo', run: () => void openDraft(left) },
          }
        : undefined;
  });
  setAddress(navigation);
}

/** Waits for a scene, and gives undefined if something else was opened meanwhile. */
async function unlessOvertaken(loading: Promise<Scene>): Promise<Scene | undefined> {
  const request = (requests += 1);
  const scene = await loading;
  return request === requests ? scene : undefined;
}

export function openExample(example: Example, navigation: Navigation = 'push'): void {
  show({ title: example.title, example }, toScene(example.scene), EXAMPLE_PREFIX + example.id, navigation);
}

export async function openDraft(saved: Draft, navigation: Navigation = 'push'): Promise<void> {
  try {
    const scene = await unlessOvertaken(sceneOfDraft(saved));
    const example = findExample(saved.example ?? '');
    if (scene) show({ title: saved.title, example, draft: saved }, scene, '', navigation);
  } catch {
    complain(`Draft ${saved.number} could not be read from this browser’s storage.`);
  }
}

export async function openFolder(name: string, chosen: readonly File[]): Promise<void> {
  notice.value = { message: `Reading the names in ${name}…` };
  try {
    const scene = await unlessOvertaken(sceneOfFolder(chosen));
    if (!scene) return;
    show({ title: name }, scene, '', 'push');
    save(scene);
    const hasRules = chosen.some((file) => file.webkitRelativePath === `${name}/${MAIN_FILE}`);
    const advice = hasRules
      ? 'Add any to Paths, as name -> target.'
      : `It showed no ${MAIN_FILE}: if yours is a link, paste its rules here.`;
    notice.value = { message: `A browser does not show links or empty directories. ${advice}` };
  } catch (error) {
    complain(`${name} was not opened: ${messageOf(error)}`);
  }
}

/** Names the page, and its draft, after a project that was pasted over what it held. */
export function setTitle(title: string): void {
  const current = origin.peek();
  origin.value = { ...current, title, draft: current.draft && { ...current.draft, title } };
  save(currentScene());
}

export function discardDraft(): void {
  const [before, scene] = [origin.peek(), currentScene()];
  if (!before.draft) return;
  void deleteDraft(before.draft);
  openExample(before.example ?? TOUR, 'replace');
  function restore(): void {
    show(before, scene, '', 'push');
    save(scene);
  }
  notice.value = {
    message: `Deleted draft ${before.draft.number}.`,
    action: { label: 'Undo', run: restore },
  };
}

export async function share(): Promise<void> {
  try {
    const scene = known;
    const packed = await toFragment(currentScene());
    // An edit made meanwhile is not in the link.
    if (known === scene) {
      fragment = packed;
      setAddress('replace');
    }
    await copy(new URL(`#${packed}`, location.href).href, 'the link');
  } catch (error) {
    complain(messageOf(error));
  }
}

async function openFragment(named: string): Promise<void> {
  if (named.startsWith(EXAMPLE_PREFIX)) {
    const example = findExample(named.slice(EXAMPLE_PREFIX.length));
    if (!example) throw new Error('This link names an example that does not exist.');
    return openExample(example, 'replace');
  }
  const scene = await unlessOvertaken(fromFragment(named));
  if (scene) show({ title: 'A shared project' }, scene, named, 'replace');
}

/** Opens what the history's current page holds: a draft, a link, or else the worked example. */
async function openAddress(): Promise<void> {
  const saved = drafts.peek().find(({ id }) => id === history.state?.draft);
  if (saved) return openDraft(saved, 'replace');
  if (location.hash === '')
    return show({ title: TOUR.title, example: TOUR }, toScene(TOUR.scene), '', 'replace');
  try {
    await openFragment(location.hash.slice(1));
  } catch (error) {
    setAddress('replace');
    complain(`${messageOf(error)} Nothing on the page was changed.`);
  }
}

/** Opens what the address names. A new visit that names nothing carries on with the latest draft. */
export async function start(): Promise<void> {
  // Two tabs must not write over each other, so this one's next edit starts a draft of its own.
  await startDrafts((id) => {
    if (origin.peek().draft?.id === id) origin.value = { ...origin.peek(), draft: undefined };
  });
  await adoptSessionDrafts();
  const latest = drafts
    .peek()
    .toSorted((one, other) => one.changed - other.changed)
    .at(-1);
  if (latest && history.state === null && location.hash === '') await openDraft(latest, 'replace');
  else await openAddress();
  effect(() => {
    const scene = currentScene();
    // Looking around, by tab, line, path or view, is no edit.
    const parts = ['files', 'paths', 'settings', 'trial', 'command'] as const;
    if (parts.some((part) => scene[part] !== known[part])) untracked(() => save(scene));
  });
  addEventListener('popstate', () => void openAddress());
}
