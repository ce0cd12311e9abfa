// Where each agent that has hooks keeps them, relative to the project.

export const SETTINGS_FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  opencode: '.opencode/plugins/agentsignore.js',
} as const;

/** Started in a subdirectory, Claude Code reads only this one from the top of the repository. */
export const CLAUDE_LOCAL_SETTINGS = '.claude/settings.local.json';

export type HookedAgent = keyof typeof SETTINGS_FILES;

/** An agent may read these and not change them. The last holds a switch that turns hooks off. */
export const PROTECTED_FILES: readonly string[] = [
  ...Object.values(SETTINGS_FILES),
  CLAUDE_LOCAL_SETTINGS,
  '.codex/config.toml',
];

/** The version of what `install` writes, which passes it to `hook`. Every later release must serve it. */
export const FORMAT = 1;
