// Single steps on the handles of the File System Access API.
import { expectUnchanged, hostError } from './conventions.js';

export type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;
export type Place = [parent: FileSystemDirectoryHandle, name: string];

/** Chromium shows a file that is being written under this second name, which no rule would match. */
export const isSwapFile = (name: string): boolean => name.toLowerCase().endsWith('.crswap');

export const isNamed = (error: unknown, name: string): boolean => (error as Error | undefined)?.name === name;

export async function childrenOf(directory: FileSystemDirectoryHandle): Promise<Handle[]> {
  const children: Handle[] = [];
  for await (const child of (directory as unknown as { values(): AsyncIterable<Handle> }).values())
    children.push(child);
  return children;
}

export async function childOf(directory: FileSystemDirectoryHandle, name: string): Promise<Handle> {
  if (isSwapFile(name)) throw hostError('EACCES');
  try {
    return await directory.getFileHandle(name);
  } catch (error) {
    if (!isNamed(error, 'TypeMismatchError')) throw error;
    return directory.getDirectoryHandle(name);
  }
}

export const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** A writable takes the file's place only when it is closed. */
export async function writeFile(
  directory: FileSystemDirectoryHandle,
  name: string,
  contents: Blob | Uint8Array,
  previous?: Uint8Array,
): Promise<void> {
  const existing = await childOf(directory, name).catch((error: unknown) =>
    isNamed(error, 'NotFoundError') ? undefined : Promise.reject(error),
  );
  if (previous && !existing) throw hostError('ECHANGED');
  const file = await directory.getFileHandle(name, { create: true });
  let writable: FileSystemWritableFileStream | undefined;
  try {
    writable = await file.createWritable();
    await writable.write(contents as FileSystemWriteChunkType);
    if (previous) expectUnchanged(await bytesOf(await file.getFile()), previous);
    await writable.close();
  } catch (error) {
    await writable?.abort().catch(() => undefined);
    if (!existing) await directory.removeEntry(name).catch(() => undefined);
    throw error;
  }
}

export const makeDirectory = ([parent, name]: Place): Promise<FileSystemDirectoryHandle> =>
  parent.getDirectoryHandle(name, { create: true });

export const remove = ([parent, name]: Place): Promise<void> => parent.removeEntry(name);

/** A directory that looks empty may hold what the browser does not show, such as a link. */
export function removeEmptied(place: Place): Promise<void> {
  return remove(place).catch((error: unknown) => {
    const isOccupied = isNamed(error, 'InvalidModificationError') || isNamed(error, 'InvalidStateError');
    throw isOccupied ? hostError('EUNSEEN') : error;
  });
}
