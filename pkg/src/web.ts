import type { Host } from './api.js';
import { createDirectoryHost } from './hosts/directory.js';
import { createVscodeHost } from './hosts/vscode.js';

/** A picked folder or the origin private file system. `/` is the folder. */
export function directoryHost(handle: FileSystemDirectoryHandle): Host {
  return createDirectoryHost(handle);
}

/** The part of `vscode.Uri` that is used. */
export interface VscodeUri<Uri> {
  readonly scheme: string;
  readonly authority: string;
  readonly path: string;
  with(change: { path: string }): Uri;
  toString(): string;
}

/** The part of the `vscode` module that is used. */
export interface Vscode<Uri> {
  workspace: {
    fs: {
      stat(uri: Uri): PromiseLike<{ type: number; size: number; mtime: number; permissions?: number }>;
      readDirectory(uri: Uri): PromiseLike<[string, number][]>;
      readFile(uri: Uri): PromiseLike<Uint8Array>;
      writeFile(uri: Uri, content: Uint8Array): PromiseLike<void>;
      createDirectory(uri: Uri): PromiseLike<void>;
      delete(uri: Uri, options: { recursive: boolean; useTrash: boolean }): PromiseLike<void>;
      copy(from: Uri, to: Uri, options: { overwrite: boolean }): PromiseLike<void>;
      rename(from: Uri, to: Uri, options: { overwrite: boolean }): PromiseLike<void>;
    };
  };
}

/** A workspace folder, through `workspace.fs`. Paths are those of its URIs, and `cwd` is the folder. */
export function vscodeHost<Uri extends VscodeUri<Uri>>(vscode: Vscode<Uri>, folder: Uri): Host {
  return createVscodeHost(vscode, folder);
}
