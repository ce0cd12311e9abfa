// The hooks of Claude Code, Codex and Gemini CLI, whose settings have one shape: hooks → event → groups → hooks.
import { isDeepStrictEqual } from 'node:util';
import { type HookOptions, hookArguments, isHookCommand, launcher } from './hook-command.js';
import { JsonDocument, type Path, hasComments, hasTrailingCommas } from './json-edits.js';

export type JsonAgent = 'claude' | 'codex' | 'gemini';
type Hook = Record<string, unknown>;

/** Gemini CLI starts by sending the model a tree of the project's files, which passes no hook. */
const TREE_SETTING = ['context', 'includeDirectoryTree'];
/** By this `uninstall` knows that the setting is not the user's own. */
const TREE_NOTE = 'Obeys .agentsignore. Installed with context.includeDirectoryTree: false';

const EVENTS: Record<JsonAgent, string[]> = {
  claude: ['SessionStart', 'PreToolUse', 'PostToolUse', 'PostToolBatch'],
  codex: ['PreToolUse', 'PostToolUse'],
  gemini: ['BeforeTool', 'AfterTool'],
};

/** `onFailure` covers a timeout, and `|| exit 2` a missing `node` in versions that lack `onFailure`. */
function hookOf(agent: JsonAgent, event: string, options: HookOptions): Hook {
  const script = launcher(agent === 'claude' ? '(p.env.CLAUDE_PROJECT_DIR||p.cwd())' : undefined);
  const command = `node -e "${script}" ${hookArguments(agent, options).join(' ')}`;
  if (agent === 'gemini') return { type: 'command', name: 'agentsignore', command, timeout: 600_000 };
  // Without the package every tool is blocked before it runs. Here a 2 would also keep the reason from the model.
  if (event === 'PostToolBatch') return { type: 'command', command: `${command} || exit 1` };
  const hook = { type: 'command', command: `${command} || exit 2` };
  if (agent === 'codex') return { ...hook, commandWindows: command, onFailure: 'block' };
  return event === 'PreToolUse' ? { ...hook, onFailure: 'block' } : hook;
}

/** The hooks that `install` wrote, the last first, so that taking one out moves none of the rest. */
function ownHooks(document: JsonDocument): { path: Path; hook: Hook }[] {
  const listed = (value: unknown): (Hook | null)[] => (Array.isArray(value) ? value : []);
  return Object.entries(Object(document.get(['hooks'])))
    .flatMap(([event, groups]) =>
      listed(groups).flatMap((group, groupAt) =>
        listed(group?.hooks).map((hook, at) => ({
          path: ['hooks', event, groupAt, 'hooks', at],
          hook: hook ?? {},
        })),
      ),
    )
    .filter(({ hook }) => isHookCommand(hook.command))
    .toReversed();
}

function removeHook(document: JsonDocument, path: Path): void {
  const isAlone = (document.get(path.slice(0, -1)) as unknown[]).length === 1;
  document.remove(isAlone ? path.slice(0, -2) : path);
}

export function withHooks(text: string, agent: JsonAgent, options: HookOptions): string {
  const document = new JsonDocument(text);
  const own = ownHooks(document);
  const setsTree =
    agent === 'gemini' &&
    (document.get(TREE_SETTING) === undefined || own.some(({ hook }) => hook.description === TREE_NOTE));
  const missing = new Map(
    EVENTS[agent].map((event) => [
      event,
      { ...hookOf(agent, event, options), ...(setsTree && { description: TREE_NOTE }) },
    ]),
  );
  for (const { path, hook } of own) {
    const wanted = missing.get(path[1] as string);
    missing.delete(path[1] as string);
    if (!wanted) removeHook(document, path);
    else if (!isDeepStrictEqual(hook, wanted)) document.set(path, wanted);
  }
  for (const [event, hook] of missing) document.set(['hooks', event, -1], { hooks: [hook] });
  if (setsTree && document.get(TREE_SETTING) === undefined) document.set(TREE_SETTING, false);
  return document.text;
}

/** Blank if nothing else is left. */
export function withoutHooks(text: string): string {
  const document = new JsonDocument(text);
  const own = ownHooks(document);
  if (own.length === 0) return text;
  if (own.some(({ hook }) => hook.description === TREE_NOTE) && document.get(TREE_SETTING) === false)
    document.remove(TREE_SETTING);
  for (const { path } of own) removeHook(document, path);
  return document.text.trim() === '{}' ? '' : document.text;
}

/** An agent skips a settings file that it cannot parse, hooks and all. */
function syntaxObstacles(stored: string, agent: JsonAgent): string[] {
  const text = stored.replace(/^\ufeff/, '');
  const faults = [
    agent !== 'claude' && text !== stored && 'byte order mark',
    agent !== 'gemini' && hasComments(text) && 'comments',
    hasTrailingCommas(text) && 'trailing commas',
  ].filter(Boolean);
  return faults.map((fault) => `Take the ${fault} out of this file, or the agent will not load it.`);
}

/** What in the user's own settings undoes the hooks' work. */
export function obstaclesIn(stored: string, agent: JsonAgent): string[] {
  const document = new JsonDocument(stored.replace(/^\ufeff/, ''));
  const obstacles: Record<JsonAgent, [Path, boolean][]> = {
    claude: [[['disableAllHooks'], true]],
    codex: [],
    gemini: [
      [['hooksConfig', 'enabled'], false],
      [TREE_SETTING, true],
    ],
  };
  const switches = obstacles[agent]
    .filter(([path, value]) => document.get(path) === value)
    .map(([path, value]) => `Set ${path.join('.')} to ${!value}, or hidden files get through.`);
  return [...syntaxObstacles(stored, agent), ...switches];
}
