// Where each agent that has hooks keeps them, relative to the project.

export const SETTINGS_FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  opencode: '.opencode/plugins/agentsignore.js',
} as const;

export type HookedAgent = keyof typeof SETTINGS_FILES;

/** An agent may read these and not change them. The last two hold switches that turn hooks off. */
export const PROTECTED_FILES: readonly string[] = [
  ...Object.values(SETTINGS_FILES),
  '.claude/settings.local.json',
  '.codex/config.toml',
];

/** The version of what `install` writes, which passes it to `hook`. Every later release must serve it. */
export const FORMAT = 1;
