// Marks the files that agents are refused, in the explorer and on editor tabs.
import type { Classification } from 'agentsignore';
import * as vscode from 'vscode';
import type { Change } from './changes.js';
import type { Project, Projects } from './projects.js';
import { describeFailure, describePath } from './wording.js';

/** The arrow is for a link, whose target a rule on its name does not hide. */
const hidden = (tooltip: string, isLink: boolean): vscode.FileDecoration =>
  new vscode.FileDecoration(
    isLink ? '⊘→' : '⊘',
    tooltip,
    new vscode.ThemeColor('agentsignore.hiddenForeground'),
  );
const refused = (tooltip: string): vscode.FileDecoration => new vscode.FileDecoration('?', tooltip);

interface Batch {
  paths: string[];
  classes: Promise<Classification>;
}

export class Badges implements vscode.FileDecorationProvider {
  readonly #emitter = new vscode.EventEmitter<vscode.Uri[] | undefined>();
  readonly onDidChangeFileDecorations = this.#emitter.event;
  readonly #projects: Projects;
  readonly #batches = new Map<Project, Batch>();
  /** The directories that VS Code has asked about something in, and so may remember badges for. */
  readonly #directories = new Set<string>();

  constructor(projects: Projects) {
    this.#projects = projects;
  }

  refresh(change: Change): void {
    // A directory that comes or goes may take ignore files with it, and they get no event of their own.
    const isAll = change === 'rules' || change.some(({ path }) => this.#directories.has(path));
    if (isAll) this.#directories.clear();
    this.#emitter.fire(isAll ? undefined : change);
  }

  async provideFileDecoration(uri: vscode.Uri): Promise<vscode.FileDecoration | undefined> {
    const project = this.#projects.of(uri);
    if (!project) return undefined;
    for (let end = uri.path.lastIndexOf('/'); end > 0; end = uri.path.lastIndexOf('/', end - 1))
      this.#directories.add(uri.path.slice(0, end));
    try {
      const batch = this.#batchFor(project);
      const index = batch.paths.push(uri.path) - 1;
      const classes = await batch.classes;
      const [visibility, rule] = [classes.visibility[index], classes.rule[index]];
      if (visibility === 'visible' || visibility === 'gitignored') return undefined;
      const link = await project.linkOnTheWayTo(uri);
      const verdict =
        visibility === 'hidden' && rule
          ? { code: 'ignored' as const, listed: false, rule }
          : await (await project.guard()).explain(uri.path);
      if (!verdict.code) return undefined;
      const tooltip = describePath(verdict, link);
      return verdict.code === 'ignored' ? hidden(tooltip, link !== undefined) : refused(tooltip);
    } catch (error) {
      return refused(describeFailure(error));
    }
  }

  /** VS Code asks for a screenful of files one by one, in one turn. They share a call to the guard. */
  #batchFor(project: Project): Batch {
    const open = this.#batches.get(project);
    if (open) return open;
    const paths: string[] = [];
    const classes = project
      .guard()
      .finally(() => this.#batches.delete(project))
      .then((guard) => guard.classify(paths));
    this.#batches.set(project, { paths, classes });
    return { paths, classes };
  }
}
