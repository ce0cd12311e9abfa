// Opens examples, links and folders, without losing what was typed before.
import { batch, computed, effect, signal } from '@preact/signals';
import { type Example, TOUR, findExample } from '../model/examples';
import { type FolderEntry, sceneOfFolder } from '../model/folder';
import { type Scene, toScene } from '../model/scene';
import { fromFragment, toFragment } from '../model/share-link';
import { messageOf } from '../model/wording';
import { currentScene, showScene } from './inputs';
import { complain, copy, notice } from './notice';

const DRAFTS_KEY = 'agentsignore-drafts-v1';
const EXAMPLE_PREFIX = 'example=';

/** Where the scene on show came from. */
interface Origin {
  title: string;
  scene: Scene;
  example?: Example;
  /** It exists nowhere else. */
  isDraft?: boolean;
}

export const origin = signal<Origin>({ title: TOUR.title, scene: currentScene(), example: TOUR });
/** Edited scenes that something else replaced, the oldest first. */
export const drafts = signal<readonly Origin[]>([]);

/** The scene that the address opens, if it has a fragment. */
const addressed = signal(origin.value.scene);

/** Looking around, by tab, line, path or view, is no edit. */
function isEditedSince(scene: Scene): boolean {
  const now = currentScene();
  return (['files', 'paths', 'settings', 'trial'] as const).some((part) => now[part] !== scene[part]);
}

export const isEdited = computed(() => isEditedSince(origin.value.scene));

function unsavedWork(): Origin | undefined {
  if (!isEdited.value && !origin.value.isDraft) return undefined;
  return { ...origin.value, scene: currentScene(), isDraft: true };
}

function setFragment(fragment: string): void {
  history.replaceState(null, '', fragment ? `#${fragment}` : location.pathname + location.search);
}

export function open(next: Origin, fragment = ''): void {
  const work = unsavedWork();
  batch(() => {
    drafts.value = [...drafts.value.filter((draft) => draft !== next), ...(work ? [work] : [])];
    origin.value = next;
    addressed.value = next.scene;
    showScene(next.scene);
    notice.value = work && {
      message: 'Your edits are kept, at the end of the Examples menu.',
      undo: () => open(work),
    };
  });
  setFragment(fragment);
}

export function openExample(example: Example): void {
  open({ title: example.title, scene: toScene(example.scene), example }, EXAMPLE_PREFIX + example.id);
}

export async function openFolder(
  name: string,
  entries: AsyncIterable<FolderEntry> | FolderEntry[],
): Promise<void> {
  notice.value = { message: `Reading the names in ${name}…` };
  try {
    open({ title: name, scene: await sceneOfFolder(entries), isDraft: true });
  } catch (error) {
    complain(`${name} was not opened: ${messageOf(error)}`);
  }
}

async function openFragment(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (fragment === '') return;
  try {
    if (fragment.startsWith(EXAMPLE_PREFIX)) {
      const example = findExample(fragment.slice(EXAMPLE_PREFIX.length));
      if (!example) throw new Error('This link names an example that does not exist.');
      openExample(example);
    } else {
      open({ title: 'A shared project', scene: await fromFragment(fragment) }, fragment);
    }
  } catch (error) {
    setFragment('');
    complain(`${messageOf(error)} Nothing on the page was changed.`);
  }
}

export async function share(): Promise<void> {
  try {
    const scene = currentScene();
    setFragment(await toFragment(scene));
    // Taken first, since an edit made meanwhile clears the address.
    const link = location.href;
    addressed.value = scene;
    await copy(link, 'the link');
  } catch (error) {
    complain(messageOf(error));
  }
}

/** Keeps the drafts for this browser tab. False if there are some and they do not fit. */
function saveDrafts(): boolean {
  const work = unsavedWork();
  const all = [...drafts.value, ...(work ? [work] : [])];
  const saved = all.map(({ title, scene, example }) => ({ title, scene, example: example?.id }));
  try {
    sessionStorage.setItem(DRAFTS_KEY, JSON.stringify(saved));
    return true;
  } catch {
    return saved.length === 0;
  }
}

function savedDrafts(): Origin[] {
  try {
    const saved: Record<string, unknown>[] = JSON.parse(sessionStorage.getItem(DRAFTS_KEY) ?? '[]');
    return saved.map(({ title, scene, example }) => ({
      title: String(title),
      scene: toScene(scene),
      example: findExample(String(example)),
      isDraft: true,
    }));
  } catch {
    // Storage may be switched off.
    return [];
  }
}

/** Opens what the address names, else the latest draft, else the worked example. */
export async function start(): Promise<void> {
  drafts.value = savedDrafts();
  const before = origin.value;
  await openFragment();
  const latest = drafts.value.at(-1);
  if (origin.value === before && latest) {
    const complaint = notice.value;
    open(latest);
    notice.value = complaint;
  }
  // An address that no longer says what is on the page would be shared by mistake.
  effect(() => {
    if (isEditedSince(addressed.value) && location.hash) setFragment('');
  });
  addEventListener('hashchange', () => void openFragment());
  addEventListener('pagehide', saveDrafts);
  addEventListener('beforeunload', (event) => saveDrafts() || event.preventDefault());
}
