// Drafts in IndexedDB, which outlasts the tab and has room for the largest list of paths.
import { type Scene, toScene, toStored } from '../model/scene';

export interface Draft {
  id: string;
  /** It never changes, whatever becomes of the other drafts. */
  number: number;
  title: string;
  /** The id of the example that it started from. */
  example?: string;
  /** In milliseconds since 1970. */
  created: number;
  changed: number;
}

/** Each is keyed by a draft's id. The paths are apart, so that a keystroke in the rules does not copy them. */
const STORES = ['drafts', 'scenes', 'paths'];

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result));
    request.addEventListener('error', () => reject(request.error));
  });
}

async function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open('agentsignore-playground', 1);
  request.addEventListener('upgradeneeded', () => {
    for (const name of STORES) request.result.createObjectStore(name);
  });
  return resultOf(request);
}

let database: Promise<IDBDatabase> | undefined;

async function begin(mode: IDBTransactionMode): Promise<IDBTransaction> {
  return (await (database ??= openDatabase())).transaction(STORES, mode);
}

/** Committing at once lets a write finish even if the page is closed next. */
function commit(transaction: IDBTransaction): Promise<unknown> {
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.addEventListener('complete', resolve);
    transaction.addEventListener('abort', () => reject(transaction.error));
  });
}

export async function listDrafts(): Promise<Draft[]> {
  return resultOf((await begin('readonly')).objectStore('drafts').getAll());
}

export async function readDraft(id: string): Promise<Scene> {
  const transaction = await begin('readonly');
  const read = (store: string): Promise<unknown> => resultOf(transaction.objectStore(store).get(id));
  const [scene, paths] = await Promise.all([read('scenes'), read('paths')]);
  return toScene({ ...(scene as object), paths });
}

export async function writeDraft(draft: Draft, scene: Scene, withPaths: boolean): Promise<void> {
  const transaction = await begin('readwrite');
  transaction.objectStore('drafts').put(draft, draft.id);
  transaction.objectStore('scenes').put(toStored({ ...scene, paths: '' }), draft.id);
  if (withPaths) transaction.objectStore('paths').put(scene.paths, draft.id);
  await commit(transaction);
}

export async function eraseDraft(id: string): Promise<void> {
  const transaction = await begin('readwrite');
  for (const name of STORES) transaction.objectStore(name).delete(id);
  await commit(transaction);
}
