// A guard and a toolset for each workspace folder.
import { type AsyncGuard, type Host, type Toolset, createTools } from 'agentsignore';
import { vscodeHost } from 'agentsignore/web';
import * as vscode from 'vscode';

export const IGNORE_FILE = '.agentsignore';

export class Project {
  readonly folder: vscode.WorkspaceFolder;
  readonly host: Host;
  readonly inherits: boolean;
  #tools: Promise<Toolset> | undefined;

  constructor(folder: vscode.WorkspaceFolder, inherits: boolean) {
    this.folder = folder;
    this.host = vscodeHost(vscode, folder.uri);
    this.inherits = inherits;
  }

  /** Rejects while the folder's rules cannot be read, and tries again at the next call. */
  tools(): Promise<Toolset> {
    this.#tools ??= createTools(this.host, { inherit: this.inherits }).catch((error: unknown) => {
      this.#tools = undefined;
      throw error;
    });
    return this.#tools;
  }

  /** The tools' own guard, so that what is shown is what they enforce. */
  async guard(): Promise<AsyncGuard> {
    return (await this.tools()).guard;
  }

  /** The directory of the rules that apply to the folder, which may be above it. */
  async root(): Promise<vscode.Uri> {
    const guard = await this.guard();
    // `root` is as of the last call.
    await guard.ignores('.');
    return this.folder.uri.with({ path: guard.root });
  }

  /** The first link on the way from the folder to a path, or the path itself if it is one. Relative to the folder. */
  async linkOnTheWayTo({ path }: vscode.Uri): Promise<string | undefined> {
    const names = path.slice(this.folder.uri.path.length).split('/').filter(Boolean);
    const steps = names.map((_, at) => names.slice(0, at + 1).join('/'));
    const stats = await Promise.allSettled(steps.map(async (step) => this.host.stat(this.uriOf(step).path)));
    return steps[stats.findIndex((stat) => stat.status === 'fulfilled' && stat.value?.kind === 'symlink')];
  }

  /** The URI of a path that the guard gave, which is relative to the folder. */
  uriOf(path: string): vscode.Uri {
    return vscode.Uri.joinPath(this.folder.uri, path);
  }
}

export class Projects implements vscode.Disposable {
  all: readonly Project[] = [];
  readonly #listener = vscode.workspace.onDidChangeWorkspaceFolders(() => this.#followFolders());

  constructor() {
    this.#followFolders();
  }

  of(uri: vscode.Uri): Project | undefined {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    return folder && this.all[folder.index];
  }

  dispose(): void {
    this.#listener.dispose();
  }

  #followFolders(): void {
    const folders = vscode.workspace.workspaceFolders ?? [];
    // A folder's own ignore file would set aside those above it, which may be another folder's.
    const inherits = folders.length > 1;
    this.all = folders.map(
      (folder) =>
        this.all.find((known) => known.folder === folder && known.inherits === inherits) ??
        new Project(folder, inherits),
    );
  }
}
