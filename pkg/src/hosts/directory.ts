// A folder of the File System Access API.
import type { Entry, Host, Stat } from '../api.js';
import { isRespelling } from './case.js';
import { hostError } from './conventions.js';
import {
  type Place,
  bytesOf,
  childOf,
  childrenOf,
  isNamed,
  isSwapFile,
  makeDirectory,
  remove,
  removeEmptied,
  writeFile,
} from './directory-handles.js';
import { move, respell } from './directory-moves.js';
import { writingTo } from './disk.js';
import { withWebLock } from './web-lock.js';

const CHUNK_BYTES = 1 << 20;

/** In Chromium a file is for a moment absent or unreadable as another tab's write ends, so this waits for that. */
function betweenWrites<T>(path: string, look: () => Promise<T>): Promise<T> {
  return look().catch((error: unknown) => {
    if (!isNamed(error, 'NotFoundError') && !isNamed(error, 'NotReadableError')) throw error;
    return withWebLock(path.slice(path.lastIndexOf('/') + 1), look, 'shared');
  });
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

  async function statOfExisting(path: string): Promise<Stat> {
    const handle = path === '/' ? top : await childOf(...(await placeOf(path)));
    if (handle.kind === 'directory') return { kind: 'directory' };
    const { size, lastModified } = await handle.getFile();
    return { kind: 'file', size, version: `${size}:${lastModified}`, modified: lastModified };
  }

  async function stat(path: string): Promise<Stat | undefined> {
    try {
      return await betweenWrites(path, () => statOfExisting(path));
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
    read: (path) => betweenWrites(path, () => fileAt(path).then(bytesOf)),
    async *readChunks(path: string): AsyncGenerator<Uint8Array> {
      const [file, first] = await betweenWrites(path, async () => {
        const found = await fileAt(path);
        return [found, await bytesOf(found.slice(0, CHUNK_BYTES))] as const;
      });
      if (first.length > 0) yield first;
      for (let start = CHUNK_BYTES; start < file.size; start += CHUNK_BYTES)
        yield bytesOf(file.slice(start, start + CHUNK_BYTES));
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
