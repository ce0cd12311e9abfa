// A just-bash file system as a host, for a guard to read its rules and links from.
import type { BashFs, Entry, Host, Kind, Stat } from '../api.js';

type Flags = Awaited<ReturnType<BashFs['lstat']>>;

export function kindOfFlags({ isFile, isDirectory, isSymbolicLink }: Flags): Kind {
  if (isSymbolicLink) return 'symlink';
  if (isDirectory) return 'directory';
  return isFile ? 'file' : 'other';
}

export async function entriesOf(fs: BashFs, directory: string): Promise<Entry[]> {
  const typed = await fs.readdirWithFileTypes?.(directory);
  if (typed) return typed.map((entry) => ({ name: entry.name, kind: kindOfFlags(entry) }));
  const entryOf = async (name: string): Promise<Entry> => ({
    name,
    kind: kindOfFlags(await fs.lstat(fs.resolvePath(directory, `./${name}`))),
  });
  return Promise.all((await fs.readdir(directory)).map(entryOf));
}

export function bashHost(fs: BashFs): Host {
  async function stat(path: string): Promise<Stat | undefined> {
    let kind: Kind;
    try {
      kind = kindOfFlags(await fs.lstat(path));
    } catch (error) {
      // Its errors have their code only in the message.
      if (/^(ENOENT|ENOTDIR)\b/.test((error as Error).message)) return undefined;
      throw error;
    }
    return kind === 'symlink' ? { kind, target: await fs.readlink(path) } : { kind };
  }
  return {
    cwd: '/',
    platform: 'posix',
    stat,
    list: (path) => entriesOf(fs, path),
    read: (path) => fs.readFileBuffer(path),
  };
}
