// A folder of the File System Access API.
import type { Entry, Host, Stat } from '../api.js';
import { hostError } from './conventions.js';

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

/** Chromium shows a file that is being written under this second name, which no rule would match. */
const isSwapFile = (name: string): boolean => name.toLowerCase().endsWith('.crswap');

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

/** A writable takes the file's place only when it is closed. */
async function writeFile(
  directory: FileSystemDirectoryHandle,
  name: string,
  contents: Blob | Uint8Array,
): Promise<void> {
  const existing = await childOf(directory, name).catch((error: unknown) =>
    isNamed(error, 'NotFoundError') ? undefined : Promise.reject(error),
  );
  const file = await directory.getFileHandle(name, { create: true });
  let writable: FileSystemWritableFileStream | undefined;
  try {
    writable = await file.createWritable();
    await writable.write(contents as FileSystemWriteChunkType);
    await writable.close();
  } catch (error) {
    await writable?.abort().catch(() => undefined);
    if (!existing) await directory.removeEntry(name).catch(() => undefined);
    throw error;
  }
}

/** Ignore files start with a dot, so they are the first to be copied and the last to be removed. */
const dotFilesFirst = (children: Handle[]): Handle[] =>
  children.toSorted(
    (one, other) =>
      Number(other.name.startsWith('.') && other.kind === 'file') -
      Number(one.name.startsWith('.') && one.kind === 'file'),
  );

/** Copies a tree, and gives what removes exactly that which was copied. */
async function copy(
  source: Handle,
  from: FileSystemDirectoryHandle,
  to: FileSystemDirectoryHandle,
  name: string,
): Promise<() => Promise<void>> {
  const removals: (() => Promise<void>)[] = [() => from.removeEntry(source.name)];
  if (source.kind === 'file') {
    await writeFile(to, name, await source.getFile());
  } else {
    const twin = await to.getDirectoryHandle(name, { create: true });
    for (const child of dotFilesFirst(await childrenOf(source)))
      removals.push(await copy(child, source, twin, child.name));
  }
  return async () => {
    for (const remove of removals.toReversed()) await remove();
  };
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

  async function placeOf(path: string): Promise<[parent: FileSystemDirectoryHandle, name: string]> {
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
    if (await stat(to)) throw hostError('EEXIST');
    const [[oldParent, oldName], [parent, name]] = await Promise.all([placeOf(from), placeOf(to)]);
    const source: Handle & { move?(parent: FileSystemDirectoryHandle, name: string): Promise<void> } =
      await childOf(oldParent, oldName);
    if (source.kind === 'file' && source.move) return source.move(parent, name);
    // No browser moves a directory. Nothing is removed until all of it is copied.
    const removeSource = await copy(source, oldParent, parent, name).catch(async (error: unknown) => {
      await parent.removeEntry(name, { recursive: true }).catch(() => undefined);
      throw error;
    });
    return removeSource();
  }

  return {
    cwd: '/',
    stat,
    async list(path: string): Promise<Entry[]> {
      const children = await childrenOf(await directoryAt(path));
      return children.filter(({ name }) => !isSwapFile(name)).map(({ name, kind }) => ({ name, kind }));
    },
    read: async (path) => new Uint8Array(await (await fileAt(path)).arrayBuffer()),
    async *readChunks(path: string): AsyncGenerator<Uint8Array> {
      const file = await fileAt(path);
      const size = 1 << 20;
      for (let start = 0; start < file.size; start += size)
        yield new Uint8Array(await file.slice(start, start + size).arrayBuffer());
    },
    write: async (path, bytes) => writeFile(...(await placeOf(path)), bytes),
    createDirectory: (path) =>
      placeOf(path).then(([parent, name]) => parent.getDirectoryHandle(name, { create: true })),
    removeDirectory: (path) => placeOf(path).then(([parent, name]) => parent.removeEntry(name)),
    rename,
  };
}
