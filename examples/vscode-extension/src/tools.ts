// The guarded toolset, as language model tools.
import type { ImageContent, ToolName } from 'agentsignore';
import * as vscode from 'vscode';
import type { Project, Projects } from './projects.js';

interface Tool {
  name: ToolName;
  title: string;
  isReadOnly: boolean;
}

/** Filled in by build.mjs from the toolset's definitions, as the manifest is. */
declare const TOOLS: Tool[];

/** VS Code does not check it against the schema. The toolset does. */
type Input = Record<string, unknown>;

function pathsIn({ path, paths, source, destination }: Input): string[] {
  return [path, paths, source, destination].flat().filter((value) => typeof value === 'string');
}

function namesOf(projects: readonly Project[]): string {
  return projects.map(({ folder }) => `"${folder.name}" (${folder.uri.path})`).join(', ');
}

/** Throws if the folder's rules cannot be read, so that a relative path never falls through to another folder. */
async function isOutside(project: Project, path: string): Promise<boolean> {
  const verdict = await (await project.guard()).check('read_file', path);
  return !verdict.allowed && verdict.code === 'outside-roots';
}

/** The folder that the call names, else the first that its path is in. A relative path is in the first of all. */
async function projectFor(projects: readonly Project[], input: Input): Promise<Project> {
  const [first, second] = projects;
  if (!first) throw new Error('No folder is open.');
  if (input.folder) {
    const [named, namesake] = projects.filter(
      ({ folder }) => folder.name === input.folder || folder.uri.path === input.folder,
    );
    if (named && !namesake) return named;
    throw new Error(`folder must be the name or the path of one of these: ${namesOf(projects)}.`);
  }
  const [path] = pathsIn(input);
  if (!second || path === undefined) return first;
  for (const project of projects) if (!(await isOutside(project, path))) return project;
  return first;
}

function prepare({ title, isReadOnly }: Tool, input: Input): vscode.PreparedToolInvocation {
  const paths = pathsIn(input).join('destination' in input ? ' → ' : ', ');
  const subject = input.folder ? `${paths} in ${String(input.folder)}` : paths;
  // `appendText` escapes, so that no path can bring its own Markdown into the prompt.
  const invocationMessage = new vscode.MarkdownString().appendText(`${title}: ${subject}`);
  if (isReadOnly) return { invocationMessage };
  const message = new vscode.MarkdownString().appendText(subject);
  return { invocationMessage, confirmationMessages: { title: `${title}?`, message } };
}

/** `LanguageModelDataPart` is stable from VS Code 1.106, which is later than the types that this is built with. */
function imagePart({ data, mimeType }: ImageContent): vscode.LanguageModelTextPart {
  if (vscode.version.localeCompare('1.106', 'en', { numeric: true }) < 0)
    return new vscode.LanguageModelTextPart('This version of VS Code cannot pass the image on.');
  const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
  return Reflect.get(vscode, 'LanguageModelDataPart').image(bytes, mimeType);
}

async function invoke(
  projects: readonly Project[],
  name: ToolName,
  input: Input,
  token: vscode.CancellationToken,
): Promise<vscode.LanguageModelToolResult> {
  const project = await projectFor(projects, input);
  const tools = await project.tools();
  const { folder: _, ...args } = input;
  const controller = new AbortController();
  const listener = token.onCancellationRequested(() => controller.abort());
  if (token.isCancellationRequested) controller.abort();
  const result = await tools.call(name, args, controller.signal).finally(() => listener.dispose());

  const [{ text }, ...images] = result.content;
  const texts = [text];
  const others = projects.filter((other) => other !== project);
  const mayBeLost = result.isError || args.path === '.';
  if (others.length > 0 && mayBeLost)
    texts.push(`This is the folder "${project.folder.name}". Set folder to work in ${namesOf(others)}.`);
  // A thrown message is how VS Code tells the model that a call failed.
  if (result.isError) throw new Error(texts.join('\n'));
  return new vscode.LanguageModelToolResult([
    new vscode.LanguageModelTextPart(texts.join('\n')),
    ...images.map(imagePart),
  ]);
}

export function registerTools(projects: Projects): vscode.Disposable[] {
  return TOOLS.map((tool) =>
    vscode.lm.registerTool<Input>(`agentsignore_${tool.name}`, {
      prepareInvocation: ({ input }) => prepare(tool, input ?? {}),
      invoke: ({ input }, token) => invoke(projects.all, tool.name, input ?? {}, token),
    }),
  );
}
