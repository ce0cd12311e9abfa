// edit_file.
import type { Pace } from '../../core/pace.js';
import { type AllowedFile, wholeFile } from '../disk/chunks.js';
import { pathFailure, unlessCancelled } from '../failure.js';
import { counted, inQuotes } from '../output.js';
import type { Tool } from '../tool.js';
import { shortDiff } from './diff.js';
import { type Edit, MAX_EDITED_SIZE, withEdits } from './edits.js';

/** How often the edits are applied to a file that others keep changing. */
const MAX_ATTEMPTS = 60;

/** A file's bytes, and a text that can be written back as just those. */
async function readEditable(file: AllowedFile, pace: Pace): Promise<{ bytes: Uint8Array; text: string }> {
  const bytes = await unlessCancelled(wholeFile(file, MAX_EDITED_SIZE, pace), file.path, pace);
  if (!bytes) throw pathFailure(file.path, 'is over 64 MiB, which is too large to edit.');
  const notText = pathFailure(
    file.path,
    'is not UTF-8 text, and an edit would damage it. Nothing was changed.',
  );
  if (bytes.includes(0)) throw notText;
  try {
    return { bytes, text: new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    throw notText;
  }
}

export const editFile: Tool<{ path: string; edits: Edit[] }> = {
  name: 'edit_file',
  title: 'Edit a file',
  description:
    'Replaces pieces of a text file, and gives a diff. Each oldText must occur exactly once, whitespace included, unless replaceAll is set; write line breaks as \\n even if the file has CRLF. If one edit fails, none is made.',
  parameters: {
    path: { type: 'string', description: 'The file, relative to the working directory or absolute.' },
    edits: {
      type: 'array',
      nonEmpty: true,
      description: 'They apply in order, each to the result of the one before.',
      items: {
        type: 'object',
        fields: {
          oldText: {
            type: 'string',
            nonEmpty: true,
            description: 'The text to replace, with enough around it to be unique.',
          },
          newText: { type: 'string', description: 'What to put in its place.' },
          replaceAll: { type: 'boolean', optional: true, description: 'Replace oldText wherever it occurs.' },
        },
      },
    },
  },
  change: { needs: 'write', isDestructive: true, isIdempotent: false },
  async run(workspace, { path, edits }, maxBytes) {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt += 1) {
      const file = await workspace.file('edit_file', path);
      const { bytes, text } = await readEditable(file, workspace.pace);
      const edited = await withEdits(text, edits, workspace.pace);
      if (edited.text === text) return `The edits leave ${inQuotes(path)} as it is.`;
      if (!(await file.writeIfUnchanged(new TextEncoder().encode(edited.text), bytes))) continue;
      const places = edited.places > edits.length ? `, at ${edited.places} places` : '';
      const summary = `Made ${counted(edits.length, 'edit')} in ${inQuotes(path)}${places}.`;
      return `${summary}\n${shortDiff(text, edited.text, maxBytes)}`;
    }
    throw pathFailure(path, 'keeps being changed by another program, so no edit was made. Try again later.');
  },
};
