// write_file and edit_file.
import { ToolFailure, asFailure } from './failure.js';
import { counted } from './output.js';
import { type Edit, applyEdit, inStyleOf } from './replace.js';
import { type Tool, namesDirectory, object, pathOf } from './tool.js';
import type { AllowedFile, WritableFile } from './workspace.js';

const MAX_EDITED_BYTES = 64 << 20;
/** Enough of a file to tell its line ends by. */
const SAMPLED_BYTES = 1 << 16;

/** At most the first `limit` bytes of a file. */
async function startOf(file: AllowedFile, limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of file.chunks()) {
      // A copy, since a host may refill what it has yielded.
      chunks.push(new Uint8Array(chunk.subarray(0, limit - size)));
      size = Math.min(size + chunk.length, limit);
      if (size === limit) break;
    }
  } catch (error) {
    throw asFailure(error, file.path);
  }
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.toReversed()) bytes.set(chunk, (size -= chunk.length));
  return bytes;
}

/** The text of a file that can be written back byte for byte. */
async function editableText(file: WritableFile): Promise<string> {
  const tooLarge = new ToolFailure(`path "${file.path}" is over 64 MiB, which is too large to edit.`);
  const notText = new ToolFailure(
    `path "${file.path}" is not UTF-8 text, and an edit would damage it. Nothing was changed.`,
  );
  if ((file.stat?.size ?? 0) > MAX_EDITED_BYTES) throw tooLarge;
  const bytes = await startOf(file, MAX_EDITED_BYTES + 1);
  if (bytes.length > MAX_EDITED_BYTES) throw tooLarge;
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
    const sample = file.stat && (await startOf(file, SAMPLED_BYTES));
    const old = new TextDecoder('utf-8', { ignoreBOM: true }).decode(sample);
    const bytes = new TextEncoder().encode(inStyleOf(old, content));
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
    const text = await editableText(file);
    const edited = edits.reduce((current, edit, index) => applyEdit(current, edit, `edits[${index}]`), text);
    if (edited === text) return `The edits leave "${path}" as it is.`;
    await file.write(new TextEncoder().encode(edited));
    return `Made ${counted(edits.length, 'edit')} in "${path}".`;
  },
};
