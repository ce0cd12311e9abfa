// write_file and edit_file.
import type { Pace } from '../core/pace.js';
import { type AllowedFile, copiesOf, piecesOf } from './chunks.js';
import { withEdits } from './edits.js';
import { ToolFailure, asFailure } from './failure.js';
import { counted } from './output.js';
import type { Edit } from './replace.js';
import { inStyle, styleOf } from './style.js';
import { type Tool, namesDirectory, object, pathOf } from './tool.js';
import type { WritableFile } from './workspace.js';

const MAX_EDITED_BYTES = 64 << 20;

/** Nothing has been changed yet, so a call that is cancelled need not wait for the host. */
function beforeWriting<T>(file: AllowedFile, pace: Pace, reading: Promise<T>): Promise<T> {
  return pace.unlessAborted(reading).catch((error: unknown) => {
    throw asFailure(error, file.path);
  });
}

/** Undefined for a file that is too large to edit. */
async function bytesOf(file: WritableFile, pace: Pace): Promise<Uint8Array | undefined> {
  if ((file.stat?.size ?? 0) > MAX_EDITED_BYTES) return undefined;
  const chunks = await copiesOf(piecesOf(file, pace), MAX_EDITED_BYTES);
  if (!chunks) return undefined;
  let size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.toReversed()) bytes.set(chunk, (size -= chunk.length));
  return bytes;
}

/** The text of a file that can be written back byte for byte. */
async function editableText(file: WritableFile, pace: Pace): Promise<string> {
  const bytes = await beforeWriting(file, pace, bytesOf(file, pace));
  if (!bytes) throw new ToolFailure(`path "${file.path}" is over 64 MiB, which is too large to edit.`);
  const notText = new ToolFailure(
    `path "${file.path}" is not UTF-8 text, and an edit would damage it. Nothing was changed.`,
  );
  if (bytes.includes(0)) throw notText;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw notText;
  }
}

export const writeFile: Tool<{ path: string; content: string }> = {
  name: 'write_file',
  title: 'Write a file',
  description:
    'Creates a file, with any missing parent directories, or replaces all that a file holds. A file with CRLF line ends keeps them. To change a part of a file, use edit_file.',
  inputSchema: object({
    path: pathOf('The file'),
    content: { type: 'string', description: 'The whole new text of the file.' },
  }),
  change: { needs: 'write', isDestructive: true, isIdempotent: true },
  async run(workspace, { path, content }) {
    const file = await workspace.file('write_file', path);
    if (namesDirectory(path))
      throw new ToolFailure(
        `path "${path}" is spelled as a directory. Use create_directory, or name a file.`,
      );
    const { pace } = workspace;
    const style = file.stat && (await beforeWriting(file, pace, styleOf(file, pace)));
    const bytes = new TextEncoder().encode(style ? inStyle(style, content) : content);
    await file.write(bytes);
    return `${file.stat ? 'Replaced' : 'Created'} "${path}" (${counted(bytes.length, 'byte')}).`;
  },
};

export const editFile: Tool<{ path: string; edits: Edit[] }> = {
  name: 'edit_file',
  title: 'Edit a file',
  description:
    'Replaces pieces of a text file. Each oldText must occur exactly once, whitespace included; write line breaks as \\n even if the file has CRLF. Edits apply in order, each to the result of the one before. If one fails, none is made.',
  inputSchema: object({
    path: pathOf('The file'),
    edits: {
      type: 'array',
      minItems: 1,
      items: object({
        oldText: {
          type: 'string',
          minLength: 1,
          description: 'The text to replace, with enough around it to be unique.',
        },
        newText: { type: 'string', description: 'What to put in its place.' },
      }),
    },
  }),
  change: { needs: 'write', isDestructive: true, isIdempotent: false },
  async run(workspace, { path, edits }) {
    const file = await workspace.file('edit_file', path);
    const text = await editableText(file, workspace.pace);
    const edited = await withEdits(text, edits, workspace.pace);
    if (edited === text) return `The edits leave "${path}" as it is.`;
    await file.write(new TextEncoder().encode(edited));
    return `Made ${counted(edits.length, 'edit')} in "${path}".`;
  },
};
