import { AgentsIgnoreError } from '../errors.js';

/** The code of an error from Node or VS Code, or the name of one from a browser. */
export function codeOf(error: unknown): string {
  const { code, name } = (error ?? {}) as { code?: unknown; name?: unknown };
  return String(typeof code === 'string' ? code : name).slice(0, 40);
}

/** Why a check or a redaction could not be done. A host's message may hold a hidden path, so it is left out. */
export function reasonFor(error: unknown): string {
  if (error instanceof AgentsIgnoreError) return error.message;
  const isFault = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  return isFault
    ? 'it was too much for agentsignore to follow'
    : `the disk could not be read (${codeOf(error)})`;
}
