// Says when what an agent sees may have changed. Only the display needs this: the tools look at each call.
import * as vscode from 'vscode';
import { IGNORE_FILE, type Projects } from './projects.js';

/** The files that came or went, or `rules` if any verdict may have changed. */
export type Change = vscode.Uri[] | 'rules';

const GATHERING_MS = 150;
/** An ignore file keeps its rules for up to a second after a guard first finds it empty or gone. */
const GRACE_MS = 1000;
/** More files than this are not worth telling apart. */
const MAX_FILES = 200;

/** The guard's `isIgnoreFile` may walk the workspace to look for links, which cannot be followed here anyway. */
const holdsRules = ({ path }: vscode.Uri): boolean =>
  [IGNORE_FILE, '.gitignore', '.git', '.git/info/exclude'].some((name) => path.endsWith(`/${name}`));

function directoriesAbove(uri: vscode.Uri): vscode.Uri[] {
  const parent = vscode.Uri.joinPath(uri, '..');
  return parent.path.length < uri.path.length ? [parent, ...directoriesAbove(parent)] : [];
}

export class Changes implements vscode.Disposable {
  readonly #emitter = new vscode.EventEmitter<Change>();
  readonly onDidChange = this.#emitter.event;
  readonly #projects: Projects;
  readonly #listeners: vscode.Disposable[];
  #watchers: vscode.Disposable[] = [];
  #gathered: Change | undefined;
  #gathering: number | undefined;
  #grace: number | undefined;

  constructor(projects: Projects) {
    this.#projects = projects;
    this.#watch();
    this.#listeners = [
      vscode.workspace.onDidChangeWorkspaceFolders(() => {
        this.#watch();
        this.noteRules();
      }),
      // Some file systems cannot be watched.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.#noteEdit(uri)),
    ];
  }

  noteRules(): void {
    this.#note('rules');
  }

  dispose(): void {
    clearTimeout(this.#gathering);
    clearTimeout(this.#grace);
    vscode.Disposable.from(this.#emitter, ...this.#listeners, ...this.#watchers).dispose();
  }

  #watch(): void {
    vscode.Disposable.from(...this.#watchers).dispose();
    const outerFiles = (vscode.workspace.workspaceFolders ?? [])
      .flatMap(({ uri }) => directoriesAbove(uri))
      .map((directory) => new vscode.RelativePattern(directory, `{${IGNORE_FILE},.gitignore}`));
    this.#watchers = ['**', ...outerFiles].flatMap((pattern) => {
      const watcher = vscode.workspace.createFileSystemWatcher(pattern);
      return [
        watcher,
        watcher.onDidChange((uri) => this.#noteEdit(uri)),
        watcher.onDidCreate((uri) => this.#noteEntry(uri)),
        watcher.onDidDelete((uri) => this.#noteEntry(uri)),
      ];
    });
  }

  #noteEdit(uri: vscode.Uri): void {
    if (holdsRules(uri) && !uri.path.endsWith('/.git')) void this.#noteRulesIn(uri);
  }

  #noteEntry(uri: vscode.Uri): void {
    if (holdsRules(uri)) void this.#noteRulesIn(uri);
    else if (!uri.path.includes('/.git/')) this.#note([uri]);
  }

  async #noteRulesIn(file: vscode.Uri): Promise<void> {
    this.noteRules();
    if (!file.path.endsWith(`/${IGNORE_FILE}`)) return;
    // Asking about a neighbour starts the file's grace now, even if nothing is on screen to ask.
    const looks = this.#projects.all.map(async (project) => (await project.guard()).ignores(`${file.path}~`));
    await Promise.allSettled(looks);
    clearTimeout(this.#grace);
    this.#grace = setTimeout(() => this.noteRules(), GRACE_MS);
  }

  #note(change: Change): void {
    const earlier = this.#gathered ?? [];
    const isAll = change === 'rules' || earlier === 'rules' || earlier.length >= MAX_FILES;
    this.#gathered = isAll ? 'rules' : [...earlier, ...change];
    this.#gathering ??= setTimeout(() => {
      const gathered = this.#gathered ?? [];
      this.#gathered = this.#gathering = undefined;
      this.#emitter.fire(gathered);
    }, GATHERING_MS);
  }
}
