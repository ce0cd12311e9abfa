import type {
  AsyncGuard,
  Contents,
  GuardOptions,
  Host,
  Layout,
  LayoutGuard,
  Matcher,
  MatcherOptions,
  ToolOptions,
  Toolset,
} from './api.js';
import type { AgentsIgnoreError as ErrorClass } from './errors.js';
import * as shared from './shared.js';

export type * from './api.js';

/** Thrown when rules cannot be read, or a listing cannot be judged. */
export const AgentsIgnoreError: typeof ErrorClass = shared.AgentsIgnoreError;
export type AgentsIgnoreError = ErrorClass;

/** Compiles one file's rules. Throws `rules-unreadable` if they cannot be decoded or are too large. */
export const compile: (rules: Contents, options?: MatcherOptions) => Matcher = shared.compile;

/** A guard on a layout that you supply. It does no I/O. */
export const createGuard: (options: Layout & GuardOptions) => LayoutGuard = shared.createGuard;

/** A guard on a host's disk, as that is at each call. */
export const connectGuard: (host: Host, options?: GuardOptions) => Promise<AsyncGuard> = shared.connectGuard;

/** Filesystem tools for a model, each of which reaches the host only through a guard. */
export const createTools: (host: Host, options?: ToolOptions) => Promise<Toolset> = shared.createTools;
