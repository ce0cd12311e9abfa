// Each agent that `install` knows: the file that it changes, and how.
import { IGNORE_FILES, withBlock } from '../ignore-files.js';
import { SETTINGS_FILES } from '../settings-files.js';
import type { HookOptions } from './hook-command.js';
import { type JsonAgent, obstaclesIn, withHooks, withoutHooks } from './json-settings.js';
import { isOwnPlugin, pluginSource } from './opencode-plugin.js';

export interface Installation extends HookOptions {
  /** The project's rules as one `.gitignore`. */
  gitignore(): string;
}

/** A file that is not there is blank text, and one that becomes blank is removed. */
export interface Target {
  file: string;
  /** Other files and directories that show that the project is used with this agent. */
  signs: string[];
  install(text: string, installation: Installation): string;
  uninstall(text: string): string;
  /** What the user has left to do, given the installed text. */
  steps(text: string): string[];
}

const jsonTarget = (agent: JsonAgent, signs: string[], steps: string[]): Target => ({
  file: SETTINGS_FILES[agent],
  signs,
  install: (text, installation) => withHooks(text, agent, installation),
  uninstall: withoutHooks,
  steps: (text) => [...obstaclesIn(text, agent), ...steps],
});

const copyTarget = (agent: keyof typeof IGNORE_FILES, signs: string[], steps: string[] = []): Target => ({
  file: IGNORE_FILES[agent],
  signs,
  install: (text, { gitignore }) => withBlock(text, gitignore()),
  uninstall: (text) => withBlock(text, undefined),
  steps: () => [...steps, 'This is a copy of the rules: run install again when they change.'],
});

const OWN_DIRECTORY_ONLY =
  'It reads only the settings of the directory that it starts in: for another, run "install --here" there.';

export const TARGETS: Readonly<Record<string, Target>> = {
  claude: jsonTarget('claude', ['.claude', 'CLAUDE.md'], ['Restart Claude Code.', OWN_DIRECTORY_ONLY]),
  codex: jsonTarget(
    'codex',
    ['.codex', 'AGENTS.md'],
    ['Restart Codex, trust the project, and trust both hooks in /hooks. Until then they do not run.'],
  ),
  gemini: jsonTarget(
    'gemini',
    ['.gemini', 'GEMINI.md', '.geminiignore'],
    ['Restart Gemini CLI and trust the folder. Until then the hooks do not run.', OWN_DIRECTORY_ONLY],
  ),
  opencode: {
    file: SETTINGS_FILES.opencode,
    signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    install(text, installation) {
      if (text !== '' && !isOwnPlugin(text)) throw new Error('it is a plugin that install did not write');
      const source = pluginSource(installation);
      return text.replaceAll('\r\n', '\n') === source ? text : source;
    },
    uninstall: (text) => (isOwnPlugin(text) ? '' : text),
    steps: () => ['Restart opencode.'],
  },
  cursor: copyTarget('cursor', ['.cursor', '.cursorrules']),
  cline: copyTarget('cline', ['.cline', '.clinerules']),
  roo: copyTarget('roo', ['.roo', '.roorules', '.roomodes']),
  aider: copyTarget('aider', ['.aider.conf.yml', '.aider.chat.history.md']),
  windsurf: copyTarget('windsurf', ['.windsurf', '.windsurfrules']),
  jetbrains: copyTarget(
    'jetbrains',
    ['.junie', '.aiassistant'],
    ['Turn on "Enable .aiignore" in the settings of AI Assistant.'],
  ),
};
