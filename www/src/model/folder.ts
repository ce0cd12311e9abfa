// A scene from a local folder: every name, and the contents of ignore files only.
import { compile } from 'agentsignore';
import { type IgnoreFile, MAIN_FILE, MAX_IGNORE_FILES, fileOfBytes, isAgentsFile, isTabName } from './files';
import { toLine } from './path-list';
import { type Scene, toScene } from './scene';
import { MAX_ENTRIES } from './tree';
import { formatNumber, messageOf } from './wording';

const MAX_FILE_BYTES = 8 << 20;

/** Git's thousands of own files would only crowd the tree, so `.git/` stands for them. */
const pathOf = ({ webkitRelativePath: path }: File): string =>
  path.slice(path.indexOf('/') + 1).replace(/((?:^|\/)\.git\/)(?!info\/exclude$).*/s, '$1');

async function readIgnoreFile(file: File): Promise<IgnoreFile> {
  const path = pathOf(file);
  if (file.size > MAX_FILE_BYTES) throw new Error(`${path} is over 8 MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    // The first edit would paper over bytes for which a real guard refuses the file.
    if (isAgentsFile(path)) compile(bytes);
  } catch (error) {
    throw new Error(`a guard would refuse ${path}: ${messageOf(error)}`, { cause: error });
  }
  return fileOfBytes(path, bytes);
}

/** `chosen` is what an `<input webkitdirectory>` gives. */
export async function sceneOfFolder(chosen: readonly File[]): Promise<Scene> {
  const paths = [...new Set(chosen.map(pathOf))].toSorted();
  const ruleFiles = chosen.filter((file) => isTabName(pathOf(file)));
  if (paths.length > MAX_ENTRIES) throw new Error(`it has over ${formatNumber(MAX_ENTRIES)} paths`);
  if (ruleFiles.length >= MAX_IGNORE_FILES)
    throw new Error(`it has ${formatNumber(MAX_IGNORE_FILES)} ignore files or more`);
  const files = await Promise.all(ruleFiles.map(readIgnoreFile));
  const main = files.find(({ name }) => name === MAIN_FILE) ?? { name: MAIN_FILE, text: '' };
  const others = files
    .filter((file) => file !== main)
    .toSorted((one, other) => (one.name < other.name ? -1 : 1));
  const list = paths.filter((path) => !isTabName(path)).map(toLine);
  return { ...toScene({ files: [main], paths: list.join('\n') }), files: [main, ...others] };
}
