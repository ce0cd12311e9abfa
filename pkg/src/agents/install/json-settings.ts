// The hooks of Claude Code, Codex and Gemini CLI, whose settings have one shape: hooks → event → groups → hooks.
import { isDeepStrictEqual } from 'node:util';
import { type HookOptions, hookArguments, isHookCommand, launcher } from './hook-command.js';
import { JsonDocument, type Path, hasComments, hasTrailingCommas, isBlank } from './json-edits.js';

export type JsonAgent = 'claude' | 'codex' | 'gemini';
type Hook = Record<string, unknown>;

/** Gemini CLI starts by sending the model a tree of the project's files, which passes no hook. */
const TREE_SETTING = ['context', 'includeDirectoryTree'];
/** In a hook's description. By this `uninstall` knows that the setting is not the user's own. */
const TREE_NOTE = 'Obeys .agentsignore. Installed with context.includeDirectoryTree: false';
/** In a hook's description, before {@link Originals} as JSON. */
const ORIGINALS_NOTE = 'Uninstall puts back ';

/**
 * How the file spelled each value that `install` filled or replaced, by its path, such as `/hooks/PreToolUse`.
 * Under `blank` is the white space that ended a file with no value in it.
 */
type Originals = Record<string, string | undefined>;

const keyOf = (path: Path): string => `/${path.join('/')}`;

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

/** What the descriptions of the installed hooks record. */
function notesIn(own: { hook: Hook }[]): { setsTree: boolean; originals: Originals } {
  const descriptions = own.map(({ hook }) => String(hook.description));
  const json = descriptions.map((text) => text.split(ORIGINALS_NOTE)[1]).find(Boolean);
  return {
    setsTree: descriptions.some((text) => text.startsWith(TREE_NOTE)),
    originals: JSON.parse(json ?? '{}') as Originals,
  };
}

function removeHook(document: JsonDocument, path: Path, originals: Originals): void {
  const isAlone = (document.get(path.slice(0, -1)) as unknown[]).length === 1;
  document.remove(isAlone ? path.slice(0, -2) : path, (empty) => originals[keyOf(empty)]);
}

/** Undefined stands for no file. */
export function withHooks(text: string | undefined, agent: JsonAgent, options: HookOptions): string {
  const document = new JsonDocument(text ?? '');
  const own = ownHooks(document);
  const { setsTree, originals } = notesIn(own);
  const filled: Path[] = [['hooks'], ...EVENTS[agent].map((event) => ['hooks', event])];
  if (text !== undefined && isBlank(text)) originals.blank = text.slice(text.trimEnd().length);
  else if (text !== undefined) filled.push([]);
  const isTreeOn = agent === 'gemini' && document.get(TREE_SETTING) !== false;
  if (isTreeOn) {
    filled.push(TREE_SETTING.slice(0, -1));
    originals[keyOf(TREE_SETTING)] = document.source(TREE_SETTING);
  }
  for (const path of filled) {
    const source = document.source(path);
    if (source && /^[[{]\s*[\]}]$/.test(source)) originals[keyOf(path)] = source;
  }

  const json = JSON.stringify(originals);
  const description = [(setsTree || isTreeOn) && TREE_NOTE, json !== '{}' && ORIGINALS_NOTE + json]
    .filter(Boolean)
    .join('. ');
  const missing = new Map(
    EVENTS[agent].map((event) => [
      event,
      { ...hookOf(agent, event, options), ...(description && { description }) },
    ]),
  );
  for (const { path, hook } of own) {
    const wanted = missing.get(path[1] as string);
    missing.delete(path[1] as string);
    if (!wanted) removeHook(document, path, originals);
    else if (!isDeepStrictEqual(hook, wanted)) document.set(path, wanted);
  }
  for (const [event, hook] of missing) document.set(['hooks', event, -1], { hooks: [hook] });
  if (isTreeOn) document.set(TREE_SETTING, false);
  return document.text;
}

/** Undefined if `install` made the file, and nothing else is in it. */
export function withoutHooks(text: string | undefined): string | undefined {
  const document = new JsonDocument(text ?? '');
  const own = ownHooks(document);
  if (own.length === 0) return text;
  const { setsTree, originals } = notesIn(own);
  if (setsTree && document.get(TREE_SETTING) === false) {
    const tree = originals[keyOf(TREE_SETTING)];
    if (tree) document.setSource(TREE_SETTING, tree);
    else document.remove(TREE_SETTING, (empty) => originals[keyOf(empty)]);
  }
  for (const { path } of own) removeHook(document, path, originals);
  if (document.source([]) !== '{}' || keyOf([]) in originals) return document.text;
  if (originals.blank !== undefined) return document.text.replace(/\s*\{\}\s*$/, originals.blank);
  return document.text.trim() === '{}' ? undefined : document.text;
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
    gemini: [[['hooksConfig', 'enabled'], false]],
  };
  const switches = obstacles[agent]
    .filter(([path, value]) => document.get(path) === value)
    .map(([path, value]) => `Set ${path.join('.')} to ${!value}, or hidden files get through.`);
  return [...syntaxObstacles(stored, agent), ...switches];
}
