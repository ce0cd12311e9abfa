// create_directory, remove_directory and move_file.
import type { Operation } from '../api.js';
import { ToolFailure, asFailure } from './failure.js';
import { MAX_REMARK, abridged } from './output.js';
import { type Tool, namesDirectory, object, pathOf, pathsOf } from './tool.js';
import type { Workspace } from './workspace.js';

/** Does nothing if any path is refused. If it then fails or is cancelled, says what was done before. */
async function forEach(
  workspace: Workspace,
  operation: Operation,
  paths: string[],
  act: (path: string) => Promise<string>,
): Promise<string> {
  for (const path of paths) await workspace.kindOf(operation, path);
  const done: string[] = [];
  for (const path of paths) {
    try {
      done.push(abridged(await act(path), MAX_REMARK));
    } catch (error) {
      throw Object.assign(asFailure(error, path), { done });
    }
  }
  return done.join('\n');
}

export const createDirectory: Tool<{ paths: string[] }> = {
  name: 'create_directory',
  title: 'Create directories',
  description: 'Creates directories, with any missing parents. One that is there already is no error.',
  inputSchema: object({ paths: pathsOf('The directories') }),
  change: { needs: 'createDirectory', isDestructive: false, isIdempotent: true },
  run: (workspace, { paths }) =>
    forEach(workspace, 'create_directory', paths, async (path) =>
      (await workspace.createDirectory(path)) ? `Created "${path}".` : `"${path}" is there already.`,
    ),
};

export const removeDirectory: Tool<{ paths: string[] }> = {
  name: 'remove_directory',
  title: 'Remove empty directories',
  description: 'Removes empty directories, in the order given. To remove nested ones, put the deepest first.',
  inputSchema: object({ paths: pathsOf('The directories') }),
  change: { needs: 'removeDirectory', isDestructive: true, isIdempotent: true },
  run: (workspace, { paths }) =>
    forEach(workspace, 'remove_directory', paths, (path) =>
      workspace.removeDirectory(path).then(() => `Removed "${path}".`),
    ),
};

export const moveFile: Tool<{ source: string; destination: string }> = {
  name: 'move_file',
  title: 'Move or rename',
  description:
    'Moves or renames a file or directory, making any missing parent directories. It never overwrites. A link is moved itself, not what it points to.',
  inputSchema: object({
    source: pathOf('What to move'),
    destination: pathOf('Its whole new path, name included'),
  }),
  change: { needs: 'rename', isDestructive: false, isIdempotent: false },
  async run(workspace, { source, destination }) {
    if (namesDirectory(destination) && (await workspace.kindOf('read_file', source)) === 'file') {
      // A refusal comes before advice.
      await workspace.kindOf('write_file', destination);
      throw new ToolFailure(
        `path "${destination}" is spelled as a directory. Give the file's whole new path, name included.`,
      );
    }
    await workspace.move(source, destination);
    return `Moved "${source}" to "${destination}".`;
  },
};
