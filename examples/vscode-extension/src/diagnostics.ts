// Problems and quick fixes in open ignore files, as they are typed.
import { AgentsIgnoreError, type Diagnostic, type DiagnosticCode, compile } from 'agentsignore';
import * as vscode from 'vscode';
import { IGNORE_FILE } from './projects.js';

const SELECTOR: vscode.DocumentSelector = { pattern: `**/${IGNORE_FILE}` };
const SOURCE = 'agentsignore';

const SEVERITIES: Partial<Record<DiagnosticCode, vscode.DiagnosticSeverity>> = {
  'rules-unreadable': vscode.DiagnosticSeverity.Error,
  duplicate: vscode.DiagnosticSeverity.Information,
};

function findingsIn(document: vscode.TextDocument): Diagnostic[] {
  try {
    using matcher = compile(document.getText());
    return matcher.diagnostics();
  } catch (error) {
    if (!(error instanceof AgentsIgnoreError)) throw error;
    return [{ line: error.line ?? 1, code: 'rules-unreadable', message: error.message }];
  }
}

function problemOf(document: vscode.TextDocument, { line, code, message }: Diagnostic): vscode.Diagnostic {
  const severity = SEVERITIES[code] ?? vscode.DiagnosticSeverity.Warning;
  const problem = new vscode.Diagnostic(document.lineAt(line - 1).range, message, severity);
  problem.source = SOURCE;
  problem.code = code;
  if (code === 'duplicate') problem.tags = [vscode.DiagnosticTag.Unnecessary];
  return problem;
}

function quickFix(document: vscode.TextDocument, finding: Diagnostic, fix: string): vscode.CodeAction {
  const title = fix ? `Change to ${fix.replaceAll('\n', ' ⏎ ')}` : 'Remove this line';
  const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
  const { range, rangeIncludingLineBreak } = document.lineAt(finding.line - 1);
  action.edit = new vscode.WorkspaceEdit();
  action.edit.replace(document.uri, fix ? range : rangeIncludingLineBreak, fix);
  action.diagnostics = [problemOf(document, finding)];
  action.isPreferred = true;
  return action;
}

function provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
  return findingsIn(document)
    .filter(({ line }) => range.start.line < line && line <= range.end.line + 1)
    .flatMap((finding) => (finding.fix === undefined ? [] : quickFix(document, finding, finding.fix)));
}

export function registerDiagnostics(): vscode.Disposable[] {
  const problems = vscode.languages.createDiagnosticCollection(SOURCE);
  const lint = (document: vscode.TextDocument): void => {
    // Source control opens old versions of the file under a scheme of its own, which cannot be fixed.
    const isReadOnly = vscode.workspace.fs.isWritableFileSystem(document.uri.scheme) === false;
    if (isReadOnly || !vscode.languages.match(SELECTOR, document)) return;
    problems.set(
      document.uri,
      findingsIn(document).map((finding) => problemOf(document, finding)),
    );
  };
  vscode.workspace.textDocuments.forEach(lint);
  return [
    problems,
    vscode.workspace.onDidOpenTextDocument(lint),
    vscode.workspace.onDidChangeTextDocument(({ document }) => lint(document)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => problems.delete(uri)),
    vscode.languages.registerCodeActionsProvider(
      SELECTOR,
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  ];
}
