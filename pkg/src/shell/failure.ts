import { AgentsIgnoreError } from '../errors.js';

/** Why a check or a redaction could not be done. A host's message may hold a hidden path, so it is left out. */
export function reasonFor(error: unknown): string {
  if (error instanceof AgentsIgnoreError) return error.message;
  if (error instanceof WebAssembly.RuntimeError) return 'agentsignore had an internal fault';
  return `the disk could not be read (${/^\w{1,40}$/.exec(codeOf(error))?.[0] ?? 'an error'})`;
}

export const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code ?? '');
