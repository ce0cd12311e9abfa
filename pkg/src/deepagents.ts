import { type Backend, guardedBackend } from './adapters/backend.js';
import type { BackendMember, GuardOptions } from './api.js';
import { openGuard } from './node.js';

/**
 * deepagents' `FilesystemBackend`, with hidden paths left out of its listings and searches and refused otherwise.
 * The guard's `cwd` and `virtualRoot` are the backend's `rootDir` and `virtualMode`.
 */
export function guardBackend<Given extends object>(
  backend: Given,
  options?: Omit<GuardOptions, 'cwd' | 'virtualRoot'>,
): Pick<Given, keyof Given & BackendMember> {
  const { cwd, virtualMode } = (backend ?? {}) as Partial<Backend>;
  if (typeof cwd !== 'string' || typeof virtualMode !== 'boolean')
    throw new TypeError('backend must be a FilesystemBackend; in a CompositeBackend, guard each route');
  const guard = openGuard({ ignoreVcs: false, ...options, cwd, virtualRoot: virtualMode });
  return guardedBackend(backend as Backend, guard) as Pick<Given, keyof Given & BackendMember>;
}
