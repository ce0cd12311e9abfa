// Each file that `install` changes: whose it is, and how.
import type { RuleCopyAgent } from '../../api/enums.js';
import { ignoreFileOf, withBlock, withoutBlock } from '../ignore-files.js';
import { CLAUDE_LOCAL_SETTINGS, SETTINGS_FILES } from '../settings-files.js';
import type { HookOptions } from './hook-command.js';
import { type JsonAgent, obstaclesIn, withHooks, withoutHooks } from './json-settings.js';
import { isOwnPlugin, pluginSource } from './opencode-plugin.js';

export interface Installation extends HookOptions {
  /** The project's rules as one `.gitignore`. */
  gitignore(): string;
}

/** Undefined text stands for a file that is not there. */
export interface Target {
  agent: string;
  file: string;
  /** The file is of use only at the top of a git repository. */
  needsRepository?: boolean;
  /** Other files and directories that show that the project is used with this agent. */
  signs: string[];
  install(text: string | undefined, installation: Installation): string;
  uninstall(text: string | undefined): string | undefined;
  /** What the user has left to do, given the installed text. */
  steps(text: string): string[];
}

const jsonTarget = (agent: JsonAgent, signs: string[], steps: string[]): Target => ({
  agent,
  file: SETTINGS_FILES[agent],
  signs,
  install: (text, installation) => withHooks(text, agent, installation),
  uninstall: withoutHooks,
  steps: (text) => [...obstaclesIn(text, agent), ...steps],
});

const copyTarget = (agent: RuleCopyAgent, signs: string[], steps: string[] = []): Target => ({
  agent,
  file: ignoreFileOf(agent),
  signs,
  install: (text, { gitignore }) => withBlock(text, gitignore(), 'edit .agentsignore instead'),
  uninstall: withoutBlock,
  steps: () => [...steps, 'This is a copy of the rules: run install again when they change.'],
});

export const TARGETS: readonly Target[] = [
  jsonTarget('claude', ['.claude', 'CLAUDE.md'], ['Restart Claude Code.']),
  {
    ...jsonTarget('claude', [], ['This one serves sessions that start in a subdirectory.']),
    file: CLAUDE_LOCAL_SETTINGS,
    needsRepository: true,
  },
  {
    agent: 'claude',
    file: '.claude/.gitignore',
    needsRepository: true,
    signs: [],
    install: (text) => withBlock(text, '/settings.local.json\n', 'each person has their own'),
    uninstall: withoutBlock,
    steps: () => [],
  },
  jsonTarget(
    'codex',
    ['.codex', 'AGENTS.md'],
    ['Restart Codex, trust the project, and trust both hooks in /hooks. Until then they do not run.'],
  ),
  jsonTarget(
    'gemini',
    ['.gemini', 'GEMINI.md', '.geminiignore'],
    [
      'Restart Gemini CLI and trust the folder. Until then the hooks do not run.',
      'To start it in a subdirectory, first run "agentsignore install --here gemini" there.',
    ],
  ),
  {
    agent: 'opencode',
    file: SETTINGS_FILES.opencode,
    signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    install(text, installation) {
      if (text !== undefined && !isOwnPlugin(text))
        throw new Error('it is a plugin that install did not write');
      const source = pluginSource(installation);
      return text?.replaceAll('\r\n', '\n') === source ? text : source;
    },
    uninstall: (text) => (text && isOwnPlugin(text) ? undefined : text),
    steps: () => ['Restart opencode.'],
  },
  copyTarget('cursor', ['.cursor', '.cursorrules']),
  copyTarget('cline', ['.cline', '.clinerules']),
  copyTarget('roo', ['.roo', '.roorules', '.roomodes']),
  copyTarget('aider', ['.aider.conf.yml', '.aider.chat.history.md']),
  copyTarget('windsurf', ['.windsurf', '.windsurfrules']),
  copyTarget(
    'jetbrains',
    ['.junie', '.aiassistant'],
    ['Turn on "Enable .aiignore" in the settings of AI Assistant.'],
  ),
];

export const AGENT_NAMES: string = [...new Set(TARGETS.map(({ agent }) => agent))].join(', ');

export function targetsOf(agents: readonly string[]): Target[] {
  const unknown = agents.find((name) => !TARGETS.some(({ agent }) => agent === name));
  if (unknown !== undefined) throw new Error(`unknown agent "${unknown}"; the agents are ${AGENT_NAMES}`);
  return TARGETS.filter(({ agent }) => agents.includes(agent));
}
