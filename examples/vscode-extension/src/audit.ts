// The audit's findings, as problems on the files that they are about, each with its fix.
import type { Finding } from 'agentsignore';
import * as vscode from 'vscode';
import type { Projects } from './projects.js';
import { appendRules } from './rules-file.js';
import { capitalised } from './wording.js';

const SOURCE = 'agentsignore audit';
const SETTING = 'agentsignore.audit';
const SHORTEST_REST_MS = 500;
/** An audit reads much of the workspace, so it rests this many times as long as it last took. */
const REST_FACTOR = 5;

interface Placed {
  finding: Finding;
  /** The workspace folder that its paths are relative to. */
  folder: vscode.Uri;
}

const subjectOf = ({ finding, folder }: Placed): vscode.Uri => vscode.Uri.joinPath(folder, finding.path);

const isAboutDirectory = ({ path }: Finding): boolean => path.endsWith('/');

/** A directory cannot be opened for a quick fix, so its problem goes on the ignore file that would hide it. */
function uriOf(placed: Placed): vscode.Uri {
  const { finding, folder } = placed;
  const { fix } = finding;
  return isAboutDirectory(finding) && fix?.kind === 'add-line'
    ? vscode.Uri.joinPath(folder, fix.file)
    : subjectOf(placed);
}

function problemOf({ finding }: Placed): vscode.Diagnostic {
  const { code, path, message, fix } = finding;
  const cause = isAboutDirectory(finding) ? `${path}: ${message}.` : `${capitalised(message)}.`;
  const text = fix ? `${cause} To fix it, ${fix.text}.` : cause;
  const problem = new vscode.Diagnostic(
    new vscode.Range(0, 0, 0, 0),
    text,
    vscode.DiagnosticSeverity.Warning,
  );
  return Object.assign(problem, { source: SOURCE, code });
}

function quickFix(placed: Placed): vscode.CodeAction[] {
  const { finding, folder } = placed;
  const { fix } = finding;
  // The problem's text gives any other fix: there may be no terminal here, and its shell is not known.
  if (fix?.kind !== 'rename' && fix?.kind !== 'add-line') return [];
  const action = new vscode.CodeAction(capitalised(fix.text), vscode.CodeActionKind.QuickFix);
  action.diagnostics = [problemOf(placed)];
  if (fix.kind === 'rename') {
    action.edit = new vscode.WorkspaceEdit();
    action.edit.renameFile(subjectOf(placed), vscode.Uri.joinPath(folder, fix.to));
  } else {
    const file = vscode.Uri.joinPath(folder, fix.file);
    // Hide asks before it changes a file outside the workspace.
    action.command = vscode.workspace.getWorkspaceFolder(file)
      ? { title: fix.text, command: 'agentsignore.addRule', arguments: [file, fix.line] }
      : { title: fix.text, command: 'agentsignore.hide', arguments: [subjectOf(placed)] };
  }
  return [action];
}

export class Audit implements vscode.Disposable {
  readonly #projects: Projects;
  readonly #problems = vscode.languages.createDiagnosticCollection(SOURCE);
  readonly #registrations: vscode.Disposable[];
  /** By the URI of the file that they are about. */
  #findings = new Map<string, Placed[]>();
  #timer: number | undefined;
  #isStale = false;
  #restMs = SHORTEST_REST_MS;

  constructor(projects: Projects) {
    this.#projects = projects;
    this.#registrations = [
      vscode.commands.registerCommand('agentsignore.addRule', (file: vscode.Uri, line: string) =>
        appendRules(file, [line]),
      ),
      vscode.languages.registerCodeActionsProvider(
        { pattern: '**' },
        {
          provideCodeActions: ({ uri }, range) =>
            range.start.line === 0 ? this.#findings.get(uri.toString())?.flatMap(quickFix) : [],
        },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
      // A secret can be pasted into any file.
      vscode.workspace.onDidSaveTextDocument(() => this.refresh()),
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration(SETTING) && this.refresh(),
      ),
    ];
    this.refresh();
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#isStale = false;
    vscode.Disposable.from(this.#problems, ...this.#registrations).dispose();
  }

  /** Audits soon. Two never run at once. */
  refresh(): void {
    this.#isStale = true;
    this.#timer ??= setTimeout(() => void this.#run(), this.#restMs);
  }

  async #run(): Promise<void> {
    this.#isStale = false;
    const started = Date.now();
    const isOn = vscode.workspace.getConfiguration().get(SETTING, true);
    const audits = (isOn ? this.#projects.all : []).map(async (project) => {
      const findings = await (await project.guard()).audit();
      // A folder inside this one reports its own.
      return findings
        .map((finding) => ({ finding, folder: project.folder.uri }))
        .filter((placed) => (this.#projects.of(subjectOf(placed)) ?? project) === project);
    });
    // A folder whose rules cannot be read is refused whole, and the tree says why.
    const found = (await Promise.allSettled(audits)).flatMap((audit) =>
      audit.status === 'fulfilled' ? audit.value : [],
    );
    this.#findings = Map.groupBy(found, (placed) => uriOf(placed).toString());
    this.#problems.clear();
    this.#problems.set(found.map((placed) => [uriOf(placed), [problemOf(placed)]]));
    this.#restMs = Math.max(SHORTEST_REST_MS, REST_FACTOR * (Date.now() - started));
    this.#timer = undefined;
    if (this.#isStale) this.refresh();
  }
}
