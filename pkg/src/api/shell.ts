import type { Refusal } from './guard.js';

export interface ShellOptions {
  /** Where the command starts. The guard's `cwd` by default, to which it may be relative. */
  cwd?: string;
}

/** A refusal's `path` is the word as it was written, or empty if the command as a whole is at fault. */
export type CommandVerdict = { allowed: true } | Refusal;

/** Call `check` before a command runs, and `redact` on what it printed. */
export interface Shell {
  /** Refuses a bash command that is sure to show or change a hidden file. It never throws for any string. */
  check(command: string, options?: ShellOptions): CommandVerdict;
  /** The output with the text of hidden files taken out. If the rules cannot be read, a sentence that says so. */
  redact(output: string, options?: ShellOptions): string;
}

/** A {@link Shell} whose methods give promises. */
export interface AsyncShell {
  check(command: string, options?: ShellOptions): Promise<CommandVerdict>;
  redact(output: string, options?: ShellOptions): Promise<string>;
}
