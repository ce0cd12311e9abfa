import type { Host } from './api.js';
import type { Vscode, VscodeUri } from './api/vscode.js';
import { createDirectoryHost } from './hosts/directory.js';
import { createVscodeHost } from './hosts/vscode.js';

export type { Vscode, VscodeUri };

/** A picked folder or the origin private file system. `/` is the folder. */
export function directoryHost(handle: FileSystemDirectoryHandle): Host {
  return createDirectoryHost(handle);
}

/** A workspace folder, through `workspace.fs`. Paths are those of its URIs, and `cwd` is the folder. */
export function vscodeHost<Uri extends VscodeUri<Uri>>(vscode: Vscode<Uri>, folder: Uri): Host {
  return createVscodeHost(vscode, folder);
}
