// The "What the Agent Sees" view.
import type { Entry, GuardExplanation } from 'agentsignore';
import * as vscode from 'vscode';
import type { Project, Projects } from './projects.js';
import { describePath, messageOf } from './wording.js';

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
  row.contextValue = 'readable';
  row.collapsibleState = entry.kind === 'directory' ? Collapsed : None;
  if (entry.kind === 'file') row.command = { title: 'Open', command: 'vscode.open', arguments: [uri] };
  return row;
}

function summaryOf({ code, rule }: GuardExplanation, isLink: boolean): string {
  const cause = rule ? ` by ${rule.pattern.trim()}` : '';
  if (code === 'ignored') return isLink ? `link hidden${cause}, but not its target` : `hidden${cause}`;
  if (code) return isLink ? 'link, readable unless its target is hidden' : 'refused';
  return `still readable, only unlisted${cause}`;
}

function keptBackRow(project: Project, uri: vscode.Uri, entry: Entry, why: GuardExplanation): Row {
  const row = entryRow(project, uri, entry);
  // Most icon themes have no folder icon, and this row has no arrow either.
  if (entry.kind === 'directory') row.label = `${entry.name}/`;
  const isLink = entry.kind === 'symlink';
  row.description = summaryOf(why, isLink);
  row.tooltip = describePath(why, isLink ? entry.name : undefined);
  row.contextValue = `${why.code === 'ignored' ? 'hidden' : 'readable'}${why.rule ? ' byRule' : ''}`;
  if (why.rule) row.command = { title: 'Go to Rule', command: 'agentsignore.goToRule', arguments: [uri] };
  return row;
}

function failureRow(project: Project, uri: vscode.Uri, error: unknown): Row {
  const cause = messageOf(error);
  const row = new Row(project, uri, 'Refused to agents');
  row.description = row.tooltip = cause;
  row.command = { title: 'Show the Cause', command: 'agentsignore.showFailure', arguments: [uri, cause] };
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
    canSelectMany: true,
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
    const rows =
      first && !second ? await this.#rowsIn(first, first.folder.uri) : this.#projects.all.map(folderRow);
    // VS Code shows the welcome text while it has no rows, so that says "Loading" unless this is set.
    await vscode.commands.executeCommand('setContext', 'agentsignore.isEmpty', rows.length === 0);
    return rows;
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
