// Before a tool runs: its paths go to the guard, and its command to the shell's check.
import { fileURLToPath } from 'node:url';
import type { Guard, Refusal } from '../../api.js';
import { from } from './paths.js';
import type { Project } from './project.js';
import { type Call, type Tool, type Toolbox, toolOf } from './tool.js';

type Use = 'read' | 'search' | 'write' | 'delete';

/** What a call would do. */
interface Effects {
  paths: [Use, string][];
  moves: [string, string][];
  commands: string[];
}

const VERDICTS: Record<Use, (guard: Guard, path: string) => { allowed: true } | Refusal> = {
  read: (guard, path) => guard.check('read_file', path),
  search: (guard, path) => guard.check('search_files_content', path),
  write: (guard, path) => guard.check('write_file', path),
  delete: (guard, path) => guard.checkDelete(path),
};

const PATCH_HEADER = /^[ \t]*\*\*\* (?:Add File|Update File|Delete File|Move to):(.*)$/gm;

const strings = (value: unknown): string[] =>
  [value].flat().filter((item): item is string => typeof item === 'string' && item !== '');

export const holdsPatch = (command: string): boolean =>
  /\bapply_?patch\b/.test(command) && command.includes('*** Begin Patch');

const patchedPaths = (patch: string): string[] =>
  Array.from(patch.matchAll(PATCH_HEADER), ([, path = '']) => path.trim());

function effectsOfBuiltIn(tool: Tool, { input }: Call): Effects {
  const given = (name?: string): string[] => (name ? strings(input[name]) : []);
  const each = (use: Use, paths: string[]): [Use, string][] => paths.map((path) => [use, path]);
  return {
    paths: [
      ...each('read', given(tool.reads)),
      ...each('search', given(tool.searches)),
      ...each('write', [...given(tool.writes), ...given(tool.patch).flatMap(patchedPaths)]),
    ],
    moves: [],
    commands: given(tool.command),
  };
}

const wordsOf = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|[-_.]/g, ' ').toLowerCase();
const PATH_ARGUMENT = /\b((file)?paths?|files?|filenames?|dirs?|director(y|ies)|folder|cwd|uri|url)$/;
/** These name paths only in a tool that moves or copies. Elsewhere, `build` may be a target of make. */
const TRANSFER_ARGUMENT = /\b(source|src|from|dest(ination)?|target|to)$/;

/** Such as a file's contents, which the disk would fail to look up. */
const NOT_A_PATH = /\n|^[^]{4096}|(?:^|[/\\])[^/\\]{256}/;

/** Every string in an input, with the name of the argument or field that holds it. */
function fieldsOf(value: unknown, name = ''): [string, string][] {
  if (typeof value === 'string') return [[wordsOf(name), value]];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, Array.isArray(value) ? name : key));
}

/** A tool that is in no table, such as an MCP server's, is taken at its name's and its arguments' word. */
function effectsOfUnknown({ tool, input }: Call): Effects {
  const fields = fieldsOf(input);
  const does = (verbs: RegExp): boolean => verbs.test(wordsOf(tool));
  const transfers = does(/\b(move|rename|copy|upload)\b/);
  const paths = fields
    .filter(([name]) => PATH_ARGUMENT.test(name) || (transfers && TRANSFER_ARGUMENT.test(name)))
    .filter(([, value]) => value !== '' && !NOT_A_PATH.test(value))
    .map(([, value]) => (value.startsWith('file:///') ? fileURLToPath(value) : value))
    .filter((value) => !/^[a-z][\w+.-]+:\/\//i.test(value));
  let use: Use = 'read';
  if (does(/\b(write|edit|create|update|replace|append|insert|save|patch)\b/)) use = 'write';
  if (does(/\b(delete|remove) (file|dir|folder|path)/)) use = 'delete';
  return {
    paths: paths.map((path) => [use, path]),
    moves: does(/\b(move|rename)\b/) && paths.length === 2 ? [paths as [string, string]] : [],
    commands: fields.filter(([name]) => /^(command|cmd)$/.test(name)).map(([, command]) => command),
  };
}

/** What a command would do to agentsignore itself, without naming a path. */
async function subcommandRefusal(
  project: Project,
  command: string,
  cwd: string,
): Promise<string | undefined> {
  if (!/agentsignore|\b(clean|stash|reset|checkout|restore|switch)\b/.test(command)) return undefined;
  const { invocationsIn } = await import('./invocations.js');
  const { ownerCommandRefusal } = await import('./owner-commands.js');
  const { sweepRefusal } = await import('./git-sweeps.js');
  return invocationsIn(command, cwd)
    .map((run) => (run.program === 'git' ? sweepRefusal(run, project) : ownerCommandRefusal(run.args)))
    .find(Boolean);
}

async function commandRefusal(guard: Guard, command: string, cwd: string): Promise<string | undefined> {
  const { guardShell } = await import('../../shell.js');
  const verdict = guardShell(guard).check(command, { cwd });
  return verdict.allowed ? undefined : verdict.message;
}

function effectsOf(call: Call, toolbox: Toolbox): Effects & { cwd: string } {
  const tool = toolOf(toolbox, call);
  const [directory] = strings(tool?.directory && call.input[tool.directory]);
  const cwd = directory ? from(call.cwd, directory) : call.cwd;
  return { ...(tool ? effectsOfBuiltIn(tool, call) : effectsOfUnknown(call)), cwd };
}

async function refusalBy(call: Call, toolbox: Toolbox, guard: Guard): Promise<string | undefined> {
  const { paths, moves, commands, cwd } = effectsOf(call, toolbox);
  // Codex's shell has a program that applies a patch.
  for (const path of commands.filter(holdsPatch).flatMap(patchedPaths)) paths.push(['write', path]);

  for (const [use, written] of paths) {
    for (const reading of new Set([written, ...(toolbox.readings?.(written) ?? [])])) {
      const path = from(cwd, reading);
      const verdict = VERDICTS[use](guard, path);
      if (!verdict.allowed)
        return verdict.message.replace(JSON.stringify(path), () => JSON.stringify(written));
    }
  }
  for (const [source, target] of moves) {
    const verdict = guard.checkMove(from(cwd, source), from(cwd, target));
    if (!verdict.allowed) return verdict.message;
  }
  for (const command of commands) {
    const refusal = await commandRefusal(guard, command, cwd);
    if (refusal) return refusal;
  }
  return undefined;
}

/** Why the call must not run, in words for the model, or undefined if nothing is against it. */
export async function refusalOf(call: Call, toolbox: Toolbox, project: Project): Promise<string | undefined> {
  const { commands, cwd } = effectsOf(call, toolbox);
  for (const command of commands) {
    const refusal = await subcommandRefusal(project, command, cwd);
    if (refusal) return refusal;
  }
  if ((await refusalBy(call, toolbox, project.strictGuard)) === undefined) return undefined;
  return (
    (await refusalBy(call, toolbox, project.guard)) ??
    'This would change the settings that install agentsignore, which only the user may change'
  );
}
