// The commands that open, explain and add rules.
import { compile } from 'agentsignore';
import * as vscode from 'vscode';
import { IGNORE_FILE, type Project, type Projects } from './projects.js';
import { Row } from './tree.js';
import { describeVerdict, messageOf } from './wording.js';

type Target = vscode.Uri | Row | undefined;
type Action = (project: Project, uri: vscode.Uri) => Promise<unknown>;

/** A modal message, since a notification would turn `[text](command:…)` in a name into a link. */
function tell(message: string, detail: string, ...buttons: string[]): Thenable<string | undefined> {
  return vscode.window.showInformationMessage(message, { modal: true, detail }, ...buttons);
}

/** The project's own file, which may be above the folder. A new one in the folder would set that one aside. */
async function rootOf(project: Project): Promise<vscode.Uri> {
  const guard = await project.guard();
  // `root` is as of the last call.
  await guard.ignores('.');
  return project.folder.uri.with({ path: guard.root });
}

async function openRules(root: vscode.Uri): Promise<vscode.TextDocument> {
  const uri = vscode.Uri.joinPath(root, IGNORE_FILE);
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { ignoreIfExists: true });
  await vscode.workspace.applyEdit(edit);
  return vscode.workspace.openTextDocument(uri);
}

async function editRules(projects: Projects): Promise<void> {
  const folder =
    projects.all.length > 1 ? await vscode.window.showWorkspaceFolderPick() : projects.all[0]?.folder;
  const project = folder && projects.of(folder.uri);
  if (!project) return;
  // Rules that cannot be read give no root, and are the ones most in need of editing.
  const rules = await rootOf(project).then(openRules, () =>
    vscode.workspace.openTextDocument(project.uriOf(IGNORE_FILE)),
  );
  await vscode.window.showTextDocument(rules);
}

async function goToRule(project: Project, uri: vscode.Uri): Promise<void> {
  const { rule } = await (await project.guard()).explain(uri.path);
  if (!rule) return;
  const selection = new vscode.Range(rule.line - 1, 0, rule.line - 1, rule.pattern.length);
  await vscode.window.showTextDocument(project.uriOf(rule.file), { selection });
}

async function explain(project: Project, uri: vscode.Uri): Promise<void> {
  const explanation = await (await project.guard()).explain(uri.path);
  const buttons = explanation.rule ? ['Go to Rule'] : [];
  if (await tell(vscode.workspace.asRelativePath(uri), describeVerdict(explanation), ...buttons))
    await goToRule(project, uri);
}

/** The line that names one path, given from the rules' directory. Undefined if no line can. */
function ruleFor(path: string): string | undefined {
  // `\*` would also be read as a Windows path.
  const rule = `/${path.replace(/[\\?[{#]|\s$/g, '\\$&').replaceAll('*', '[*]')}`;
  using matcher = compile(rule);
  return !/[\r\n]/.test(rule) && matcher.ignores(`./${path}`) ? rule : undefined;
}

/** Says whether it needed a rule. */
async function hide(project: Project, uri: vscode.Uri): Promise<boolean> {
  if ((await (await project.guard()).explain(uri.path)).code === 'ignored') return false;
  await addRule(project, uri);
  return true;
}

async function hideOrExplain(project: Project, uri: vscode.Uri): Promise<void> {
  if (!(await hide(project, uri))) await explain(project, uri);
}

async function addRule(project: Project, uri: vscode.Uri): Promise<void> {
  const [root, { type }] = await Promise.all([rootOf(project), vscode.workspace.fs.stat(uri)]);
  const path = uri.path.slice(root.path.length).replace(/^\//, '');
  // A folder of the workspace can be part of a selection, and has no name below its own rules.
  const rule = path && ruleFor(type === vscode.FileType.Directory ? `${path}/` : path);
  if (!rule) return void tell(vscode.workspace.asRelativePath(uri), 'No rule can name this path.');

  const rules = await openRules(root);
  const hadUnsavedEdits = rules.isDirty;
  const lastLine = rules.lineAt(rules.lineCount - 1);
  const edit = new vscode.WorkspaceEdit();
  edit.insert(rules.uri, lastLine.range.end, `${lastLine.text ? '\n' : ''}${rule}\n`);
  if (!(await vscode.workspace.applyEdit(edit)))
    return void tell(vscode.workspace.asRelativePath(uri), `Not hidden: ${IGNORE_FILE} cannot be edited.`);
  // Saving someone's unfinished edits could reveal a file, so that is left to them.
  if (hadUnsavedEdits || !(await rules.save())) {
    await vscode.window.showTextDocument(rules);
    void vscode.window.showWarningMessage(`Save ${IGNORE_FILE} for the new rule to take effect.`);
  }
}

export function registerCommands(projects: Projects): vscode.Disposable[] {
  async function runOn(target: Target, run: Action): Promise<void> {
    const uri = (target instanceof Row ? target.uri : target) ?? vscode.window.activeTextEditor?.document.uri;
    const project = uri && projects.of(uri);
    if (!uri || !project)
      return void vscode.window.showInformationMessage('Pick a file that is in a workspace folder.');
    await run(project, uri).catch((error: unknown) =>
      tell(vscode.workspace.asRelativePath(uri), `That did not work: ${messageOf(error)}`),
    );
  }

  /** The explorer passes its whole selection after the row that was clicked. */
  async function hideAll(clicked: Target, selection?: Target[]): Promise<void> {
    if (!selection || selection.length < 2) return runOn(clicked, hideOrExplain);
    for (const target of selection) await runOn(target, hide);
  }

  const command = vscode.commands.registerCommand;
  return [
    command('agentsignore.editRules', () => editRules(projects)),
    command('agentsignore.hide', hideAll),
    command('agentsignore.explain', (target: Target) => runOn(target, explain)),
    command('agentsignore.goToRule', (target: Target) => runOn(target, goToRule)),
  ];
}
