// How the package's commands redact a stream. It goes through the shell object, so that their bundles hold no
// copy of the shell's code.
import type { AsyncShell, Shell, ShellOptions } from '../api/shell.js';

/** Registered, since each entry point is bundled on its own. */
export const REDACT_STREAM: unique symbol = Symbol.for('agentsignore.redactStream');

export type RedactStream = (
  source: AsyncIterable<Uint8Array>,
  options?: ShellOptions,
) => AsyncIterable<Uint8Array>;

/**
 * Gives each line once it is complete, with bytes that are not withheld left as they are. If the rules cannot be
 * read, it gives a line that says so, reads the source to its end, and then throws.
 */
export function redactStream(
  shell: Shell | AsyncShell,
  ...args: Parameters<RedactStream>
): AsyncIterable<Uint8Array> {
  return (shell as unknown as { [REDACT_STREAM]: RedactStream })[REDACT_STREAM](...args);
}
