// What `vscodeHost` needs of VS Code, so that users need no types of it.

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
