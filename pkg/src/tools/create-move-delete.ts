// create_directory, remove_directory, delete_file and move_file.
import { asFailure } from './failure.js';
import { inQuotes } from './output.js';
import { abridged } from './size.js';
import type { Tool } from './tool.js';

interface Steps {
  /** Throws if the guard refuses the path. */
  check(path: string): Promise<unknown>;
  /** Gives a line that says what it did. */
  act(path: string): Promise<string>;
}

/** Does nothing if any path is refused. If it then fails or is cancelled, says what was done before. */
async function forEachPath(paths: string[], maxBytes: number, { check, act }: Steps): Promise<string> {
  for (const path of paths) await check(path);
  const done: string[] = [];
  for (const path of paths) {
    try {
      done.push(abridged(await act(path), maxBytes / paths.length));
    } catch (error) {
      throw Object.assign(asFailure(error, path), { done });
    }
  }
  return done.join('\n');
}

const PATHS = {
  type: 'array',
  items: { type: 'string' },
  nonEmpty: true,
  maxItems: 100,
  description: 'Up to 100 paths, relative to the working directory or absolute.',
} as const;

export const createDirectory: Tool<{ paths: string[] }> = {
  name: 'create_directory',
  title: 'Create directories',
  description: 'Creates directories, with any missing parents. One that is there already is no error.',
  parameters: { paths: PATHS },
  change: { needs: 'createDirectory', isDestructive: false, isIdempotent: true },
  run: (workspace, { paths }, maxBytes) =>
    forEachPath(paths, maxBytes, {
      check: (path) => workspace.kindOf('create_directory', path),
      async act(path) {
        const isNew = await workspace.createDirectory(path);
        return isNew ? `Created ${inQuotes(path)}.` : `${inQuotes(path)} is there already.`;
      },
    }),
};

export const removeDirectory: Tool<{ paths: string[] }> = {
  name: 'remove_directory',
  title: 'Remove empty directories',
  description: 'Removes empty directories, in the order given. To remove nested ones, put the deepest first.',
  parameters: { paths: PATHS },
  change: { needs: 'removeDirectory', isDestructive: true, isIdempotent: true },
  run: (workspace, { paths }, maxBytes) =>
    forEachPath(paths, maxBytes, {
      check: (path) => workspace.kindOf('remove_directory', path),
      act: (path) => workspace.removeDirectory(path).then(() => `Removed ${inQuotes(path)}.`),
    }),
};

export const deleteFile: Tool<{ paths: string[] }> = {
  name: 'delete_file',
  title: 'Delete files',
  description:
    'Deletes files for good. A link is deleted itself, not what it points to. For a directory, delete its files and then use remove_directory.',
  parameters: { paths: PATHS },
  change: { needs: 'remove', isDestructive: true, isIdempotent: true },
  run: (workspace, { paths }, maxBytes) =>
    forEachPath(paths, maxBytes, {
      check: (path) => workspace.checkDelete(path),
      act: (path) => workspace.deleteFile(path).then(() => `Deleted ${inQuotes(path)}.`),
    }),
};

export const moveFile: Tool<{ source: string; destination: string }> = {
  name: 'move_file',
  title: 'Move or rename',
  description:
    'Moves or renames a file or directory, making any missing parent directories. It never overwrites. A link is moved itself, not what it points to.',
  parameters: {
    source: { type: 'string', description: 'What to move, relative to the working directory or absolute.' },
    destination: { type: 'string', description: 'Its whole new path, name included.' },
  },
  change: { needs: 'rename', isDestructive: true, isIdempotent: false },
  async run(workspace, { source, destination }) {
    await workspace.move(source, destination);
    return `Moved ${inQuotes(source)} to ${inQuotes(destination)}.`;
  },
};
