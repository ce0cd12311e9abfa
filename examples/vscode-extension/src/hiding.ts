// "Hide from Agents": where the rule goes, and what it leaves readable.
import * as vscode from 'vscode';
import { tell } from './dialogs.js';
import { moveRulesDown } from './outer-rules.js';
import { IGNORE_FILE, type Project } from './projects.js';
import { appendRules, createRules } from './rules-file.js';
import { describeHiddenLink } from './wording.js';

const ADD_ABOVE = 'Add to That File';
const CREATE_HERE = 'Create a File Here';

/** A folder's own file sets aside the one above it, so it must start with that one's rules. */
async function takeOverRules({ folder, host }: Project, root: vscode.Uri): Promise<void> {
  const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(root, IGNORE_FILE));
  const place = { cwd: root.path, platform: host.platform, home: host.home };
  const directories = folder.uri.path.slice(root.path.length).split('/').filter(Boolean);
  await createRules(vscode.Uri.joinPath(folder.uri, IGNORE_FILE), [
    `# From the ${IGNORE_FILE} above this folder, which this one sets aside`,
    ...moveRulesDown(bytes, place, directories),
  ]);
}

/** The directory whose file gets the rules. One outside the workspace may be other projects' too, so it is changed only by choice. */
async function chooseDestination(project: Project): Promise<vscode.Uri | undefined> {
  const root = await project.root();
  if (vscode.workspace.getWorkspaceFolder(root)) return root;
  const choice = await tell(
    vscode.Uri.joinPath(root, IGNORE_FILE),
    `This folder's rules are in that file, which is outside the workspace. A new ${IGNORE_FILE} in ` +
      `${project.folder.name} would take its place here, and start with a copy of its rules.`,
    ADD_ABOVE,
    CREATE_HERE,
  );
  if (choice === ADD_ABOVE) return root;
  if (choice === undefined) return undefined;
  await takeOverRules(project, root);
  return project.folder.uri;
}

/** Hides paths that are in one project. Says whether any of them needed a rule. */
export async function hide(project: Project, uris: readonly vscode.Uri[]): Promise<boolean> {
  const guard = await project.guard();
  const { visibility } = await guard.classify(uris.map(({ path }) => path));
  const exposed = uris.filter((_, at) => visibility[at] !== 'hidden');
  if (exposed.length === 0) return false;
  const directory = await chooseDestination(project);
  if (!directory) return true;
  const rules = await Promise.all(exposed.map((uri) => guard.ruleFor(directory.path, uri.path)));
  await appendRules(vscode.Uri.joinPath(directory, IGNORE_FILE), rules);

  const links = await Promise.all(exposed.map((uri) => project.linkOnTheWayTo(uri)));
  const at = links.findIndex((link) => link !== undefined);
  const [uri, link] = [exposed[at], links[at]];
  if (uri && link) void tell(uri, `The rule hides this name. ${describeHiddenLink(link)}`);
  return true;
}
