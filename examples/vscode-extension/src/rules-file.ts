// Opens ignore files and adds lines to them, minding text that is not saved yet.
import type { ProjectRule } from 'agentsignore';
import * as vscode from 'vscode';
import { tell } from './dialogs.js';
import { IGNORE_FILE } from './projects.js';

const linesOf = (document: vscode.TextDocument): string[] => document.getText().split(/\r?\n/);

/** Creates the file if it is not there. */
export async function openRules(file: vscode.Uri): Promise<vscode.TextDocument> {
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(file, { ignoreIfExists: true });
  await vscode.workspace.applyEdit(edit);
  return vscode.workspace.openTextDocument(file);
}

/** The file is never empty on the way, which would set aside the rules above it. Fails if it is there already. */
export async function createRules(file: vscode.Uri, lines: readonly string[]): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(file, { contents: new TextEncoder().encode(`${lines.join('\n')}\n`) });
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`${IGNORE_FILE} cannot be created`);
}

/** The guard numbers the saved file's lines. Of two equal lines the later decides, so that one is looked for. */
export async function showRule(file: vscode.Uri, { line, pattern }: ProjectRule): Promise<void> {
  const document = await vscode.workspace.openTextDocument(file);
  const lines = linesOf(document).map((text) => text.trim());
  const at = document.isDirty ? lines.lastIndexOf(pattern.trim()) : line - 1;
  if (at >= 0 && at < document.lineCount)
    return void (await vscode.window.showTextDocument(document, { selection: document.lineAt(at).range }));
  await vscode.window.showTextDocument(document);
  void tell(file, `Your unsaved edits change the rule ${pattern.trim()}, which applies until you save.`);
}

/** Adds the lines that the file does not end with already. Says whether they are saved, and so in force. */
export async function appendRules(file: vscode.Uri, rules: readonly string[]): Promise<boolean> {
  const document = await openRules(file);
  const hadUnsavedEdits = document.isDirty;
  const lines = linesOf(document);
  // A `!` line may take back what stands above it.
  const standing = new Set(lines.slice(lines.findLastIndex((line) => line.trimStart().startsWith('!')) + 1));
  const missing = rules.filter((rule) => !standing.has(rule));
  if (missing.length > 0) {
    const last = document.lineAt(document.lineCount - 1);
    const edit = new vscode.WorkspaceEdit();
    edit.insert(file, last.range.end, `${last.text ? '\n' : ''}${missing.join('\n')}\n`);
    if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`${IGNORE_FILE} cannot be edited`);
  }
  // Saving someone's unfinished edits could reveal a file, so that is left to them.
  if (!hadUnsavedEdits && (!document.isDirty || (await document.save()))) return true;
  await vscode.window.showTextDocument(document);
  void vscode.window.showWarningMessage(`Save ${IGNORE_FILE} for the new rule to take effect.`);
  return false;
}
