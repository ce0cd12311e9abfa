// "Hide from Agents": where the rule goes, and what it leaves readable.
import { compile } from 'agentsignore';
import * as vscode from 'vscode';
import { tell } from './dialogs.js';
import { IGNORE_FILE, type Project } from './projects.js';
import { appendRules } from './rules-file.js';
import { describeHiddenLink } from './wording.js';

const ADD_ABOVE = 'Add to That File';
const CREATE_HERE = 'Create a File Here';

/** Where rules go, and the lines that must go there before them. */
interface Destination {
  directory: vscode.Uri;
  firstLines: string[];
}

/**
 * A folder's own file sets aside the one above it, so it must start with what that one hides: the lines that
 * name no directory, and a rule for each hidden path that those miss.
 */
async function carriedOver(project: Project, outerFile: vscode.Uri): Promise<string[]> {
  const guard = await project.guard();
  const outerLines = (await vscode.workspace.decode(await vscode.workspace.fs.readFile(outerFile))).split(
    /\r?\n/,
  );
  const portable = outerLines.filter(
    (line) => /^[^#]/.test(line) && !/[/\\]./.test(line.replace(/^!?\*\*\/|\s+#.*/g, '').trim()),
  );
  using matcher = compile(portable.join('\n'), { ignoreCase: false });
  const missed = (await guard.walkHidden()).filter(
    ({ path, explanation: { code, rule } }) =>
      code === 'ignored' && rule?.file.startsWith('../') && !matcher.ignores(`./${path}`),
  );
  const rules = await Promise.all(missed.map(({ path }) => guard.ruleFor('.', path)));
  return [`# From the ${IGNORE_FILE} above this folder, which this one sets aside`, ...portable, ...rules];
}

/** A file outside the workspace may be other projects' too, so it is changed only by choice. */
async function chooseDestination(project: Project): Promise<Destination | undefined> {
  const root = await project.root();
  if (vscode.workspace.getWorkspaceFolder(root)) return { directory: root, firstLines: [] };
  const outerFile = vscode.Uri.joinPath(root, IGNORE_FILE);
  const choice = await tell(
    outerFile,
    `This folder's rules are in that file, which is outside the workspace. A new ${IGNORE_FILE} in ` +
      `${project.folder.name} would take its place here, and start with a copy of what it hides.`,
    ADD_ABOVE,
    CREATE_HERE,
  );
  if (choice === ADD_ABOVE) return { directory: root, firstLines: [] };
  if (choice === undefined) return undefined;
  return { directory: project.folder.uri, firstLines: await carriedOver(project, outerFile) };
}

/** Hides paths that are in one project. Says whether any of them needed a rule. */
export async function hide(project: Project, uris: readonly vscode.Uri[]): Promise<boolean> {
  const guard = await project.guard();
  const { visibility } = await guard.classify(uris.map(({ path }) => path));
  const exposed = uris.filter((_, at) => visibility[at] !== 'hidden');
  if (exposed.length === 0) return false;
  const destination = await chooseDestination(project);
  if (!destination) return true;
  const { directory, firstLines } = destination;
  const rules = await Promise.all(exposed.map((uri) => guard.ruleFor(directory.path, uri.path)));
  await appendRules(vscode.Uri.joinPath(directory, IGNORE_FILE), [...firstLines, ...rules]);

  const links = await Promise.all(exposed.map((uri) => project.linkOnTheWayTo(uri)));
  const at = links.findIndex((link) => link !== undefined);
  const [uri, link] = [exposed[at], links[at]];
  if (uri && link) void tell(uri, `The rule hides this name. ${describeHiddenLink(link)}`);
  return true;
}
