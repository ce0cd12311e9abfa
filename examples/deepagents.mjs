// A deep agent whose file tools obey the project's .agentsignore.
import { guardBackend } from 'agentsignore/deepagents';
import { FilesystemBackend, createDeepAgent } from 'deepagents';

export function guardedAgent({ model, cwd = process.cwd() }) {
  const backend = guardBackend(new FilesystemBackend({ rootDir: cwd, virtualMode: true }));
  return createDeepAgent({ model, backend });
}
