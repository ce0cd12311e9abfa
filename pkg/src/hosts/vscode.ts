// A VS Code workspace folder.
import type { Host, Kind, Stat } from '../api.js';
import type { Vscode, VscodeUri } from '../web.js';

// The bits of vscode.FileType.
const FILE = 1;
const DIRECTORY = 2;
const SYMBOLIC_LINK = 64;

function kindOf(type: number): Kind {
  if (type & SYMBOLIC_LINK) return 'symlink';
  if (type & DIRECTORY) return 'directory';
  return type & FILE ? 'file' : 'other';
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
      const { type, size, ctime, mtime } = await fs.stat(at(path));
      // Some providers have no times at all, and then nothing can vouch for a file being unchanged.
      return {
        kind: kindOf(type),
        size,
        version: mtime ? `${size}:${ctime}:${mtime}` : undefined,
        modified: mtime || undefined,
      };
    } catch (error) {
      const { code, message } = error as { code?: string; message?: string };
      // In a browser, a local folder has no handle for what is outside it.
      const isBeyondReach = code === 'Unavailable' && folder.scheme === 'file' && !isAtOrBelow(path, cwd);
      if (
        code === 'FileNotFound' ||
        code === 'FileNotADirectory' ||
        isBeyondReach ||
        message?.includes('ENOTDIR:')
      )
        return undefined;
      throw error;
    }
  }

  return {
    cwd,
    platform: isWindows ? 'windows' : undefined,
    stat,
    list: async (path) =>
      (await fs.readDirectory(at(path))).map(([name, type]) => ({ name, kind: kindOf(type) })),
    read: (path) => fs.readFile(at(path)),
    write: (path, bytes) => fs.writeFile(at(path), bytes),
    createDirectory: (path) => fs.createDirectory(at(path)),
    removeDirectory: (path) => fs.delete(at(path), { recursive: false, useTrash: false }),
    rename: (from, to) => fs.rename(at(from), at(to), { overwrite: false }),
  };
}
