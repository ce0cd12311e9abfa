// A scene from a local folder: every name, and the contents of ignore files only.
import { compile } from 'agentsignore';
import { directoryHost } from 'agentsignore/web';
import { toLine } from './path-list';
import { type IgnoreFile, MAIN_FILE, MAX_IGNORE_FILES, type Scene, isTabName, toScene } from './scene';
import { MAX_ENTRIES } from './tree';
import { formatNumber, messageOf } from './wording';

const MAX_FILE_BYTES = 8 << 20;

export interface FolderEntry {
  /** A directory's ends in `/`. */
  path: string;
  size(): Promise<number>;
  read(): Promise<Uint8Array>;
}

/** Git's thousands of own files would only crowd the tree. */
const isInsideGit = (path: string): boolean => /(^|\/)\.git\/(?!$|info\/(exclude)?$)/.test(path);

export async function* entriesOfHandle(handle: FileSystemDirectoryHandle): AsyncGenerator<FolderEntry> {
  const host = directoryHost(handle);
  const pending = [''];
  for (let directory = pending.pop(); directory !== undefined; directory = pending.pop()) {
    for (const { name, kind } of await host.list(`/${directory.slice(0, -1)}`)) {
      const path = directory + name + (kind === 'directory' ? '/' : '');
      if (kind === 'directory' && !isInsideGit(path)) pending.push(path);
      yield {
        path,
        size: async () => (await host.stat(`/${path}`))?.size ?? 0,
        read: async () => host.read(`/${path}`),
      };
    }
  }
}

/** For browsers that give a folder only through `<input webkitdirectory>`. */
export const entriesOfFiles = (files: readonly File[]): FolderEntry[] =>
  files.map((file) => ({
    path: file.webkitRelativePath.slice(file.webkitRelativePath.indexOf('/') + 1),
    size: async () => file.size,
    read: async () => new Uint8Array(await file.arrayBuffer()),
  }));

async function readIgnoreFile({ path, size, read }: FolderEntry): Promise<IgnoreFile> {
  if ((await size()) > MAX_FILE_BYTES) throw new Error(`${path} is over 8 MiB`);
  const bytes = await read();
  try {
    // Decoding would paper over bytes for which a real guard refuses the file.
    if (path.endsWith(MAIN_FILE)) compile(bytes);
  } catch (error) {
    throw new Error(`a guard would refuse ${path}: ${messageOf(error)}`, { cause: error });
  }
  const mark = `${bytes[0]} ${bytes[1]}`;
  const encoding = mark === '255 254' ? 'utf-16le' : mark === '254 255' ? 'utf-16be' : 'utf-8';
  return { name: path, text: new TextDecoder(encoding).decode(bytes) };
}

export async function sceneOfFolder(entries: AsyncIterable<FolderEntry> | FolderEntry[]): Promise<Scene> {
  const lines: string[] = [];
  const files: IgnoreFile[] = [];
  for await (const entry of entries) {
    if (isInsideGit(entry.path)) continue;
    if (isTabName(entry.path)) files.push(await readIgnoreFile(entry));
    else lines.push(toLine(entry.path));
    if (lines.length > MAX_ENTRIES) throw new Error(`it has over ${formatNumber(MAX_ENTRIES)} paths`);
    if (files.length >= MAX_IGNORE_FILES)
      throw new Error(`it has ${formatNumber(MAX_IGNORE_FILES)} ignore files or more`);
  }
  const main = files.find(({ name }) => name === MAIN_FILE) ?? { name: MAIN_FILE, text: '' };
  const others = files
    .filter((file) => file !== main)
    .toSorted((one, other) => (one.name < other.name ? -1 : 1));
  return toScene({ files: [main, ...others], paths: lines.toSorted().join('\n') });
}
