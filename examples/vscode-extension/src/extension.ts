import * as vscode from 'vscode';
import { Audit } from './audit.js';
import { Badges } from './badges.js';
import { Changes } from './changes.js';
import { registerCommands } from './commands.js';
import { registerDiagnostics } from './diagnostics.js';
import { Projects } from './projects.js';
import { registerTools } from './tools.js';
import { AgentTree } from './tree.js';

export function activate({ subscriptions }: vscode.ExtensionContext): void {
  const projects = new Projects();
  const changes = new Changes(projects);
  const badges = new Badges(projects);
  const tree = new AgentTree(projects);
  const audit = new Audit(projects);
  const command = vscode.commands.registerCommand;

  subscriptions.push(
    projects,
    changes,
    changes.onDidChange((change) => {
      badges.refresh(change);
      tree.refresh();
      audit.refresh();
    }),
    vscode.window.registerFileDecorationProvider(badges),
    tree,
    audit,
    command('agentsignore.refresh', () => changes.noteRules()),
    command('agentsignore.showKeptBack', () => tree.showKeptBack(true)),
    command('agentsignore.showVisibleOnly', () => tree.showKeptBack(false)),
    ...registerCommands(projects),
    ...registerDiagnostics(),
    ...registerTools(projects),
  );
}
