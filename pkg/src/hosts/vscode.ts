// A VS Code workspace folder.
import type { Host, Kind, Stat } from '../api.js';
import type { Vscode, VscodeUri } from '../api/vscode.js';
import { hasCase, swapCase } from './case.js';
import { areEqual, expectUnchanged, hostError } from './conventions.js';
import { writingTo } from './disk.js';
import { withWebLock } from './web-lock.js';

type FileSystem<Uri> = Vscode<Uri>['workspace']['fs'];

// The bits of vscode.FileType.
const FILE = 1;
const DIRECTORY = 2;
const SYMBOLIC_LINK = 64;
// The bit of vscode.FilePermission.
const READONLY = 1;

function kindOf(type: number): Kind {
  if (type & SYMBOLIC_LINK) return 'symlink';
  if (type & DIRECTORY) return 'directory';
  return type & FILE ? 'file' : 'other';
}

function codeOf(error: unknown): unknown {
  return (error as { code?: unknown } | undefined)?.code;
}

async function statIfThere<Uri>(
  fs: FileSystem<Uri>,
  uri: Uri,
): Promise<Awaited<ReturnType<typeof fs.stat>> | undefined> {
  try {
    return await fs.stat(uri);
  } catch (error) {
    if (codeOf(error) === 'FileNotFound' || codeOf(error) === 'FileNotADirectory') return undefined;
    throw error;
  }
}

/** VS Code has no code for a full or read-only disk, and only quotes the system's. */
function withSystemCode(error: unknown): unknown {
  const code = /\b(ENOSPC|EDQUOT|EROFS): /.exec(String(error))?.[1];
  return code && codeOf(error) === 'Unknown' ? hostError(code) : error;
}

/**
 * Writes in place, with a copy beside the file to put back on failure. Renaming a new file over the old would
 * be no safer, since VS Code deletes the old one first, and it would lose the file's mode.
 */
async function writeWithBackup<Uri extends VscodeUri<Uri>>(
  fs: FileSystem<Uri>,
  file: Uri,
  bytes: Uint8Array,
  previous: Uint8Array | undefined,
): Promise<void> {
  const discard = (uri: Uri): Promise<unknown> =>
    Promise.allSettled([fs.delete(uri, { recursive: false, useTrash: false })]);
  const old = await statIfThere(fs, file);
  if ((old?.permissions ?? 0) & READONLY) throw hostError('EACCES');
  // `randomUUID` is missing where VS Code is served over plain HTTP.
  const random = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const backup = file.with({ path: file.path.replace(/[^/]*$/, `.${random}.bak`) });
  try {
    if (old) await fs.copy(file, backup, { overwrite: false });
    if (previous) expectUnchanged(old && (await fs.readFile(file)), previous);
  } catch (error) {
    await discard(backup);
    throw withSystemCode(error);
  }
  try {
    await fs.writeFile(file, bytes);
    await expectWhole(fs, file, bytes.length);
  } catch (error) {
    if (!old) await discard(file);
    else if (await haveSameContents(fs, file, backup)) await discard(backup);
    else await Promise.resolve(fs.rename(backup, file, { overwrite: true })).catch(failToRestore);
    throw withSystemCode(error);
  }
  if (old) await discard(backup);
}

/** When the disk fills partway, VS Code reports success. A size that looks short is checked, as some are made up. */
async function expectWhole<Uri>(fs: FileSystem<Uri>, file: Uri, size: number): Promise<void> {
  if ((await fs.stat(file)).size < size && (await fs.readFile(file)).length < size) throw hostError('ENOSPC');
}

function failToRestore(): never {
  throw hostError('PartlyWritten');
}

async function haveSameContents<Uri>(fs: FileSystem<Uri>, one: Uri, other: Uri): Promise<boolean> {
  try {
    const [first, second] = await Promise.all([fs.readFile(one), fs.readFile(other)]);
    return areEqual(first, second);
  } catch {
    return false;
  }
}

const disks = new WeakMap<object, Map<string, object>>();

/** The same object for every folder with one scheme and authority. */
function diskAt(fs: object, top: string): object {
  const byTop = disks.get(fs) ?? new Map<string, object>();
  const disk = byTop.get(top) ?? {};
  disks.set(fs, byTop.set(top, disk));
  return disk;
}

export function createVscodeHost<Uri extends VscodeUri<Uri>>(vscode: Vscode<Uri>, folder: Uri): Host {
  if (typeof folder?.with !== 'function') throw new TypeError('folder must be a vscode.Uri');
  const { fs } = vscode.workspace;
  const at = (path: string): Uri => folder.with({ path });
  const cwd = folder.path || '/';
  const isAtOrBelow = (path: string, directory: string): boolean =>
    `${path}/`.startsWith(directory.replace(/\/?$/, '/'));
  const isWindows = /^\/[a-z]:(\/|$)/i.test(cwd) || (folder.scheme === 'file' && folder.authority !== '');

  async function stat(path: string): Promise<Stat | undefined> {
    // VS Code tells no link's target, and a virtual workspace has nothing above its folder.
    if (isAtOrBelow(cwd, path)) return { kind: 'directory' };
    try {
      const found = await statIfThere(fs, at(path));
      // No `version`: `ctime` is the time of birth here, and a size and an `mtime` can outlast an edit.
      return found && { kind: kindOf(found.type), size: found.size, modified: found.mtime || undefined };
    } catch (error) {
      // In a browser, a local folder has no handle for what is outside it.
      if (codeOf(error) === 'Unavailable' && folder.scheme === 'file' && !isAtOrBelow(path, cwd))
        return undefined;
      throw error;
    }
  }

  /** Asks for a listed name in the other case. A directory with no such name is not guessed at. */
  async function ignoresCase(directory: string): Promise<boolean | undefined> {
    const names = (await fs.readDirectory(at(directory))).map(([name]) => name);
    const name = names.find(hasCase);
    if (name === undefined) return undefined;
    if (names.includes(swapCase(name))) return false;
    const exists = async (entry: string): Promise<boolean> =>
      (await statIfThere(fs, at(directory.replace(/\/?$/, '/') + entry))) !== undefined;
    if (await exists(swapCase(name))) return true;
    // An entry that vanished meanwhile proves nothing.
    return (await exists(name)) ? false : undefined;
  }

  return {
    cwd,
    platform: isWindows ? 'windows' : undefined,
    stat,
    list: async (path) =>
      (await fs.readDirectory(at(path))).map(([name, type]) => ({ name, kind: kindOf(type) })),
    read: (path) => fs.readFile(at(path)),
    // What is above the folder may not be listable.
    ignoresCase: (directory) => ignoresCase(directory).catch(() => undefined),
    write: writingTo(diskAt(fs, at('/').toString()), (path, bytes, previous) =>
      withWebLock(path, () => writeWithBackup(fs, at(path), bytes, previous)),
    ),
    createDirectory: (path) => fs.createDirectory(at(path)),
    removeDirectory: (path) => fs.delete(at(path), { recursive: false, useTrash: false }),
    async remove(path) {
      if (kindOf((await fs.stat(at(path))).type) === 'directory') throw hostError('EISDIR');
      await fs.delete(at(path), { recursive: false, useTrash: false });
    },
    rename: (from, to) => fs.rename(at(from), at(to), { overwrite: false }),
  };
}
