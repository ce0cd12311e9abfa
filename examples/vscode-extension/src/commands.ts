// The commands that open, explain and add rules.
import * as vscode from 'vscode';
import { tell } from './dialogs.js';
import { hide } from './hiding.js';
import { IGNORE_FILE, type Project, type Projects } from './projects.js';
import { openRules, showRule } from './rules-file.js';
import { Row } from './tree.js';
import { describePath, messageOf } from './wording.js';

/** A row arrives as nothing if the tree is being reloaded just then. */
type Target = vscode.Uri | Row | null | undefined;
type Action = (project: Project, uri: vscode.Uri) => Promise<unknown>;

async function editRules(projects: Projects): Promise<void> {
  const folder =
    projects.all.length > 1 ? await vscode.window.showWorkspaceFolderPick() : projects.all[0]?.folder;
  const project = folder && projects.of(folder.uri);
  if (!project) return;
  // Rules that cannot be read give no root, and are the ones most in need of editing.
  const rules = await project.root().then(
    (root) => openRules(vscode.Uri.joinPath(root, IGNORE_FILE)),
    () => vscode.workspace.openTextDocument(project.uriOf(IGNORE_FILE)),
  );
  await vscode.window.showTextDocument(rules);
}

async function goToRule(project: Project, uri: vscode.Uri): Promise<void> {
  const { rule } = await (await project.guard()).explain(uri.path);
  if (rule) await showRule(project.uriOf(rule.file), rule);
}

async function explain(project: Project, uri: vscode.Uri): Promise<void> {
  const explanation = await (await project.guard()).explain(uri.path);
  const detail = describePath(explanation, await project.linkOnTheWayTo(uri));
  if (await tell(uri, detail, ...(explanation.rule ? ['Go to Rule'] : []))) await goToRule(project, uri);
}

/** A row is too narrow for the whole cause. */
async function showFailure(uri: vscode.Uri, cause: string): Promise<void> {
  if (await tell(uri, `Refused to agents: ${cause}`, 'Edit Rules'))
    await vscode.commands.executeCommand('agentsignore.editRules');
}

const uriOf = (target: Target): vscode.Uri | undefined =>
  (target instanceof Row ? target.uri : target) ?? undefined;

/** Only the palette and keys, which pass no argument, mean the open file. A lost row must not stand for it. */
const targetOf = (args: readonly Target[]): Target =>
  args.length > 0 ? args[0] : vscode.window.activeTextEditor?.document.uri;

export function registerCommands(projects: Projects): vscode.Disposable[] {
  async function runOn(target: Target, run: Action): Promise<void> {
    const uri = uriOf(target);
    const project = uri && projects.of(uri);
    if (!uri || !project)
      return void vscode.window.showInformationMessage(
        'Nothing was done. Pick a file that is in a workspace folder.',
      );
    await run(project, uri).catch(
      (error: unknown) => void tell(uri, `That did not work: ${messageOf(error)}`),
    );
  }

  /** The explorer and the tree pass their whole selection after the row that was clicked. A tab passes its group. */
  async function hideAll(clicked: Target, selection: unknown): Promise<void> {
    if (!Array.isArray(selection) || selection.length < 2)
      return runOn(clicked, async (project, uri) => (await hide(project, [uri])) || void runOn(uri, explain));
    const uris = selection.flatMap((target: Target) => uriOf(target) ?? []);
    for (const [owner, group] of Map.groupBy(uris, (uri) => projects.of(uri))) {
      // A folder of the workspace can be part of a selection, and has no name below its own rules.
      const inside = group.filter(({ path }) => path !== owner?.folder.uri.path);
      if (inside.length > 0) await runOn(inside[0], (project) => hide(project, inside));
    }
  }

  /** Each waits for the last, so that it sees the rule which that one added. */
  let hiding = Promise.resolve();
  const command = vscode.commands.registerCommand;
  return [
    command('agentsignore.editRules', () => editRules(projects)),
    command('agentsignore.hide', (...args: Target[]) => {
      const clicked = targetOf(args);
      return (hiding = hiding.then(() => hideAll(clicked, args[1])));
    }),
    command('agentsignore.explain', (...args: Target[]) => runOn(targetOf(args), explain)),
    command('agentsignore.goToRule', (...args: Target[]) => runOn(targetOf(args), goToRule)),
    command('agentsignore.showFailure', showFailure),
  ];
}
