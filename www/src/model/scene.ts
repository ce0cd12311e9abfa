// Everything that the page shows, as plain data: what an example, a share link and a draft each hold.
import * as v from 'valibot';
import { fromBase64, toBase64 } from './base64';
import { type IgnoreFile, MAIN_FILE, MAX_IGNORE_FILES, fileOfBytes, isTabName } from './files';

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
  'copy',
  'delete',
] as const;

/** In a stored `text` any CR ends a line. A file that this would change is stored as `bytes` too. */
const fileSchema = v.pipe(
  v.object({ name: v.pipe(v.string(), v.check(isTabName)), text: v.string(), bytes: v.optional(v.string()) }),
  v.transform(({ name, text, bytes }): IgnoreFile =>
    bytes === undefined
      ? { name, text: text.replaceAll(/\r\n?/g, '\n') }
      : fileOfBytes(name, fromBase64(bytes)),
  ),
);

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
  command: v.optional(v.string(), ''),
  view: v.optional(v.picklist(['all', 'agent', 'line']), 'all'),
  tab: v.optional(v.string(), MAIN_FILE),
  line: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  picked: v.optional(v.string()),
});

export type Scene = v.InferOutput<typeof sceneSchema>;
export type SceneInput = v.InferInput<typeof sceneSchema>;
export type Settings = Scene['settings'];
export type Trial = Scene['trial'];
export type View = Scene['view'];

/** Fills in the defaults. Throws if the data is no scene. */
export const toScene = (data: unknown): Scene => v.parse(sceneSchema, data);

/** The JSON data that {@link toScene} reads back as this scene. */
export function toStored(scene: Scene): SceneInput {
  const files = scene.files.map(({ name, text, bytes }) =>
    bytes || text.includes('\r')
      ? { name, text, bytes: toBase64(bytes ?? new TextEncoder().encode(text)) }
      : { name, text },
  );
  return { ...scene, files };
}
