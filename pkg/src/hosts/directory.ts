// A folder of the File System Access API.
import type { Entry, Host, Stat } from '../api.js';
import { isRespelling } from './case.js';
import { expectUnchanged, hostError } from './conventions.js';
import { writingTo } from './disk.js';
import { withWebLock } from './web-lock.js';

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;
type Place = [parent: FileSystemDirectoryHandle, name: string];
type MovableFile = FileSystemFileHandle & { move?(...to: Place): Promise<void> };

/** Chromium shows a file that is being written under this second name, which no rule would match. */
const isSwapFile = (name: string): boolean => name.toLowerCase().endsWith('.crswap');

/** Only the order of a move's steps turns on this. A host is not told the names of the ignore files. */
const mayHoldRules = ({ kind, name }: Handle): boolean => kind === 'file' && /(ignore|exclude)$/i.test(name);

const isNamed = (error: unknown, name: string): boolean => (error as Error | undefined)?.name === name;

async function childrenOf(directory: FileSystemDirectoryHandle): Promise<Handle[]> {
  const children: Handle[] = [];
  for await (const child of (directory as unknown as { values(): AsyncIterable<Handle> }).values())
    children.push(child);
  return children;
}

async function childOf(directory: FileSystemDirectoryHandle, name: string): Promise<Handle> {
  if (isSwapFile(name)) throw hostError('EACCES');
  try {
    return await directory.getFileHandle(name);
  } catch (error) {
    if (!isNamed(error, 'TypeMismatchError')) throw error;
    return directory.getDirectoryHandle(name);
  }
}

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** A writable takes the file's place only when it is closed. */
async function writeFile(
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

async function copyFile([parent, name]: Place, to: Place): Promise<void> {
  await writeFile(...to, await (await parent.getFileHandle(name)).getFile());
}

const makeDirectory = ([parent, name]: Place): Promise<FileSystemDirectoryHandle> =>
  parent.getDirectoryHandle(name, { create: true });

const remove = ([parent, name]: Place): Promise<void> => parent.removeEntry(name);

/** A directory that looks empty may hold what the browser does not show, such as a link. */
function removeEmptied(place: Place): Promise<void> {
  return remove(place).catch((error: unknown) => {
    const isOccupied = isNamed(error, 'InvalidModificationError') || isNamed(error, 'InvalidStateError');
    throw isOccupied ? hostError('EUNSEEN') : error;
  });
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
  const children = await childrenOf(source);
  // Rules are in both places throughout, so that a tab that closes midway leaves nothing uncovered.
  const rules = children.filter(mayHoldRules);
  for (const { name } of rules) {
    await copyFile([source, name], [twin, name]);
    undo.push(() => remove([twin, name]));
  }
  for (const { name, kind } of children.filter((child) => !mayHoldRules(child))) {
    if (kind === 'directory') {
      await moveTree([source, name], [twin, name], undo);
    } else {
      await moveFile([source, name], [twin, name]);
      undo.push(() => moveFile([twin, name], [source, name]));
    }
  }
  for (const { name } of rules) {
    await remove([source, name]);
    undo.push(() => copyFile([twin, name], [source, name]));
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

const move = (kind: Handle['kind'], from: Place, to: Place): Promise<void> =>
  kind === 'file' ? moveFile(from, to) : moveDirectory(from, to);

/** Changes the case of a name by way of a third, since a copy onto itself would end with nothing left. */
async function respell(kind: Handle['kind'], from: Place, to: Place): Promise<void> {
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

export function createDirectoryHost(top: FileSystemDirectoryHandle): Host {
  if (top?.kind !== 'directory') throw new TypeError('handle must be a FileSystemDirectoryHandle');
  /** Questions that are asked side by side share their way down. Nothing is kept once it is answered. */
  const underWay = new Map<string, Promise<FileSystemDirectoryHandle>>();

  function directoryAt(path: string): Promise<FileSystemDirectoryHandle> {
    if (path === '' || path === '/') return Promise.resolve(top);
    let directory = underWay.get(path);
    if (!directory) {
      directory = placeOf(path)
        .then(([parent, name]) => parent.getDirectoryHandle(name))
        .finally(() => underWay.delete(path));
      underWay.set(path, directory);
    }
    return directory;
  }

  async function placeOf(path: string): Promise<Place> {
    const slash = path.lastIndexOf('/');
    return [await directoryAt(path.slice(0, slash)), path.slice(slash + 1)];
  }

  async function fileAt(path: string): Promise<File> {
    const handle = await childOf(...(await placeOf(path)));
    if (handle.kind !== 'file') throw hostError('EISDIR');
    return handle.getFile();
  }

  async function stat(path: string): Promise<Stat | undefined> {
    try {
      const handle = path === '/' ? top : await childOf(...(await placeOf(path)));
      if (handle.kind === 'directory') return { kind: 'directory' };
      const { size, lastModified } = await handle.getFile();
      return { kind: 'file', size, version: `${size}:${lastModified}`, modified: lastModified };
    } catch (error) {
      if (isNamed(error, 'NotFoundError') || isNamed(error, 'TypeMismatchError')) return undefined;
      throw error;
    }
  }

  async function rename(from: string, to: string): Promise<void> {
    const [source, destination] = await Promise.all([placeOf(from), placeOf(to)]);
    const { kind } = await childOf(...source);
    if (!(await stat(to))) return move(kind, source, destination);
    const listed = (await childrenOf(source[0])).map(({ name }) => name);
    if (!(await source[0].isSameEntry(destination[0])) || !isRespelling(source[1], destination[1], listed))
      throw hostError('EEXIST');
    return respell(kind, source, destination);
  }

  async function removeFile(path: string): Promise<void> {
    const place = await placeOf(path);
    if ((await childOf(...place)).kind !== 'file') throw hostError('EISDIR');
    await remove(place);
  }

  return {
    cwd: '/',
    stat,
    async list(path: string): Promise<Entry[]> {
      const children = await childrenOf(await directoryAt(path));
      return children.filter(({ name }) => !isSwapFile(name)).map(({ name, kind }) => ({ name, kind }));
    },
    read: async (path) => bytesOf(await fileAt(path)),
    async *readChunks(path: string): AsyncGenerator<Uint8Array> {
      const file = await fileAt(path);
      const size = 1 << 20;
      for (let start = 0; start < file.size; start += size) yield bytesOf(file.slice(start, start + size));
    },
    write: writingTo(top, async (path, bytes, previous) => {
      const [directory, name] = await placeOf(path);
      // By name alone, since another host may have the same file at another path.
      return withWebLock(name, () => writeFile(directory, name, bytes, previous));
    }),
    createDirectory: (path) => placeOf(path).then(makeDirectory),
    removeDirectory: (path) => placeOf(path).then(removeEmptied),
    remove: removeFile,
    rename,
  };
}
