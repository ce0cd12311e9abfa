// The "What the Agent Sees" view.
import type { Entry, GuardExplanation } from 'agentsignore';
import * as vscode from 'vscode';
import type { Project, Projects } from './projects.js';
import { describeFailure, describeVerdict } from './wording.js';

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const collator = new Intl.Collator(undefined, { numeric: true });

function inExplorerOrder(one: Entry, other: Entry): number {
  const directoriesFirst = Number(other.kind === 'directory') - Number(one.kind === 'directory');
  return directoriesFirst || collator.compare(one.name, other.name);
}

export class Row extends vscode.TreeItem {
  readonly project: Project;
  readonly uri: vscode.Uri;

  constructor(project: Project, uri: vscode.Uri, label: string) {
    super(label);
    this.project = project;
    this.uri = uri;
  }
}

function entryRow(project: Project, uri: vscode.Uri, { name, kind }: Entry): Row {
  const row = new Row(project, uri, name);
  row.id = `${project.folder.index} ${uri.toString()}`;
  row.resourceUri = uri;
  row.iconPath = kind === 'directory' ? vscode.ThemeIcon.Folder : vscode.ThemeIcon.File;
  return row;
}

function folderRow(project: Project): Row {
  const row = entryRow(project, project.folder.uri, { name: project.folder.name, kind: 'directory' });
  row.collapsibleState = Expanded;
  return row;
}

function visibleRow(project: Project, uri: vscode.Uri, entry: Entry): Row {
  const row = entryRow(project, uri, entry);
  row.contextValue = 'visible';
  row.collapsibleState = entry.kind === 'directory' ? Collapsed : None;
  if (entry.kind === 'file') row.command = { title: 'Open', command: 'vscode.open', arguments: [uri] };
  return row;
}

function keptBackRow(project: Project, uri: vscode.Uri, entry: Entry, why: GuardExplanation): Row {
  const row = entryRow(project, uri, entry);
  // Most icon themes have no folder icon, and this row has no arrow either.
  if (entry.kind === 'directory') row.label = `${entry.name}/`;
  const state = why.code === 'ignored' ? 'hidden' : 'refused';
  row.description = `${why.code ? state : 'not listed'}${why.rule ? ` by ${why.rule.pattern.trim()}` : ''}`;
  row.tooltip = describeVerdict(why);
  if (why.rule) row.command = { title: 'Go to Rule', command: 'agentsignore.goToRule', arguments: [uri] };
  return row;
}

function failureRow(project: Project, uri: vscode.Uri, error: unknown): Row {
  const row = new Row(project, uri, describeFailure(error));
  row.iconPath = new vscode.ThemeIcon('error', new vscode.ThemeColor('list.errorForeground'));
  return row;
}

export class AgentTree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  readonly #emitter = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.#emitter.event;
  readonly #projects: Projects;
  readonly #view = vscode.window.createTreeView('agentsignore.tree', {
    treeDataProvider: this,
    showCollapseAll: true,
  });
  #showsKeptBack = false;

  constructor(projects: Projects) {
    this.#projects = projects;
  }

  dispose(): void {
    this.#view.dispose();
    this.#emitter.dispose();
  }

  refresh(): void {
    this.#emitter.fire();
  }

  async showKeptBack(shows: boolean): Promise<void> {
    this.#showsKeptBack = shows;
    this.#view.description = shows ? '+ kept back' : undefined;
    this.refresh();
    await vscode.commands.executeCommand('setContext', 'agentsignore.showsKeptBack', shows);
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent) return this.#rowsIn(parent.project, parent.uri);
    const [first, second] = this.#projects.all;
    return first && !second ? this.#rowsIn(first, first.folder.uri) : this.#projects.all.map(folderRow);
  }

  async #rowsIn(project: Project, directory: vscode.Uri): Promise<Row[]> {
    try {
      const [guard, entries] = await Promise.all([project.guard(), project.host.list(directory.path)]);
      const visible = new Set(await guard.filterEntries(directory.path, entries));
      const shown = this.#showsKeptBack ? entries : [...visible];
      const rows = shown.toSorted(inExplorerOrder).map(async (entry) => {
        const uri = vscode.Uri.joinPath(directory, entry.name);
        return visible.has(entry)
          ? visibleRow(project, uri, entry)
          : keptBackRow(project, uri, entry, await guard.explain(uri.path));
      });
      return await Promise.all(rows);
    } catch (error) {
      return [failureRow(project, directory, error)];
    }
  }
}
