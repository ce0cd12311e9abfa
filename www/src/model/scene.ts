// Everything that the page shows, as plain data: what an example, a share link and a draft each hold.
import * as v from 'valibot';

export const MAIN_FILE = '.agentsignore';
export const MAX_IGNORE_FILES = 1000;

export const ACTIONS = [
  'read_file',
  'read_multiple_files',
  'write_file',
  'edit_file',
  'list_directory',
  'directory_tree',
  'search_files_content',
  'create_directory',
  'remove_directory',
  'move',
  'delete',
] as const;

/** Whether the page offers a tab for a file of this name. */
export const isIgnoreFile = (path: string): boolean =>
  /(^|\/)(\.agentsignore|\.gitignore|\.git\/info\/exclude)$/.test(path);

/** A tab's name must be spelled as the guard spells it, or its lines would never get their counts. */
export const isTabName = (path: string): boolean =>
  path.length <= 1024 && isIgnoreFile(path) && !/(^|\/)\.{0,2}\/|[\\\0]/.test(path);

/** The editor ends a line at any CR, and the guard must number the lines as the editor does. */
const withPlainLineEnds = (text: string): string => text.replaceAll(/\r\n?/g, '\n');

const fileSchema = v.object({
  name: v.pipe(v.string(), v.check(isTabName)),
  text: v.pipe(v.string(), v.transform(withPlainLineEnds)),
});

const settingsSchema = v.object({
  platform: v.optional(v.picklist(['posix', 'windows']), 'posix'),
  case: v.optional(v.picklist(['unknown', 'sensitive', 'insensitive']), 'unknown'),
  ignoreVcs: v.optional(v.boolean(), true),
});

const trialSchema = v.object({
  action: v.optional(v.picklist(ACTIONS), 'read_file'),
  path: v.optional(v.string(), ''),
  to: v.optional(v.string(), ''),
});

/** This is version 1 of the share link. A new field needs a default, and an old one keeps its meaning. */
export const sceneSchema = v.object({
  files: v.pipe(
    v.array(fileSchema),
    v.maxLength(MAX_IGNORE_FILES),
    v.check((files) => files[0]?.name === MAIN_FILE),
    v.check((files) => new Set(files.map(({ name }) => name)).size === files.length),
  ),
  paths: v.string(),
  settings: v.optional(settingsSchema, {}),
  trial: v.optional(trialSchema, {}),
  view: v.optional(v.picklist(['all', 'agent', 'line']), 'all'),
  tab: v.optional(v.string(), MAIN_FILE),
  line: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  picked: v.optional(v.string()),
});

export type Scene = v.InferOutput<typeof sceneSchema>;
export type SceneInput = v.InferInput<typeof sceneSchema>;
export type IgnoreFile = Scene['files'][number];
export type Settings = Scene['settings'];
export type Trial = Scene['trial'];
export type View = Scene['view'];

/** Fills in the defaults. Throws if the data is no scene. */
export const toScene = (data: unknown): Scene => v.parse(sceneSchema, data);
