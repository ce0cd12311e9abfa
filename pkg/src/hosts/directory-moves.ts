// Moves in a browser, which can move a file at most. One that fails is taken back.
import {
  type Handle,
  type Place,
  childrenOf,
  isNamed,
  makeDirectory,
  remove,
  removeEmptied,
  writeFile,
} from './directory-handles.js';

type MovableFile = FileSystemFileHandle & { move?(...to: Place): Promise<void> };

async function copyFile([parent, name]: Place, to: Place): Promise<void> {
  await writeFile(...to, await (await parent.getFileHandle(name)).getFile());
}

/** Where the browser cannot move a file, the original goes only once its copy is whole. */
async function moveFile(from: Place, to: Place): Promise<void> {
  const file: MovableFile = await from[0].getFileHandle(from[1]);
  try {
    if (file.move) return await file.move(...to);
  } catch (error) {
    if (!isNamed(error, 'NotSupportedError')) throw error;
  }
  await copyFile(from, to);
  try {
    await remove(from);
  } catch (error) {
    await remove(to);
    throw error;
  }
}

/** No browser moves a directory, so its files go one by one. Each step leaves in `undo` what takes it back. */
async function moveTree(from: Place, to: Place, undo: (() => Promise<unknown>)[]): Promise<void> {
  const source = await from[0].getDirectoryHandle(from[1]);
  const twin = await makeDirectory(to);
  undo.push(() => remove(to));
  for (const { name, kind } of await childrenOf(source)) {
    if (kind === 'directory') {
      await moveTree([source, name], [twin, name], undo);
    } else {
      await moveFile([source, name], [twin, name]);
      undo.push(() => moveFile([twin, name], [source, name]));
    }
  }
  await removeEmptied(from);
  undo.push(() => makeDirectory(from));
}

async function moveDirectory(from: Place, to: Place): Promise<void> {
  const undo: (() => Promise<unknown>)[] = [];
  try {
    await moveTree(from, to, undo);
  } catch (error) {
    for (const step of undo.toReversed()) await step();
    throw error;
  }
}

export const move = (kind: Handle['kind'], from: Place, to: Place): Promise<void> =>
  kind === 'file' ? moveFile(from, to) : moveDirectory(from, to);

/** Changes the case of a name by way of a third, since a copy onto itself would end with nothing left. */
export async function respell(kind: Handle['kind'], from: Place, to: Place): Promise<void> {
  // No rule may cover a directory's files meanwhile, so it takes a name that this host refuses.
  const between: Place = [from[0], `${crypto.randomUUID()}${kind === 'file' ? '.tmp' : '.crswap'}`];
  await move(kind, from, between);
  try {
    await move(kind, between, to);
  } catch (error) {
    await move(kind, between, from);
    throw error;
  }
}
