// write_file.
import { unlessCancelled } from '../failure.js';
import { counted, inQuotes } from '../output.js';
import type { Tool } from '../tool.js';
import { formatOf, inFormat } from './file-format.js';

export const writeFile: Tool<{ path: string; content: string }> = {
  name: 'write_file',
  title: 'Write a file',
  description:
    'Creates a file, with any missing parent directories, or replaces all that a file holds. A file with CRLF line ends keeps them. To change a part of a file, use edit_file.',
  parameters: {
    path: { type: 'string', description: 'The file, relative to the working directory or absolute.' },
    content: { type: 'string', description: 'The whole new text of the file.' },
  },
  change: { needs: 'write', isDestructive: true, isIdempotent: true },
  async run(workspace, { path, content }) {
    const file = await workspace.file('write_file', path);
    const { pace } = workspace;
    const format = file.exists && (await unlessCancelled(formatOf(file, pace), path, pace));
    const bytes = new TextEncoder().encode(format ? inFormat(format, content) : content);
    await file.write(bytes);
    return `${file.exists ? 'Replaced' : 'Created'} ${inQuotes(path)} (${counted(bytes.length, 'byte')}).`;
  },
};
