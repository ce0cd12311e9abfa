// Messages that hold a file's name. They are modal, since a notification turns `[text](command:…)` into a link.
import * as vscode from 'vscode';

/** Gives the button that was pressed. */
export function tell(
  subject: vscode.Uri,
  detail: string,
  ...buttons: string[]
): Thenable<string | undefined> {
  const title = vscode.workspace.asRelativePath(subject);
  return vscode.window.showInformationMessage(title, { modal: true, detail }, ...buttons);
}
