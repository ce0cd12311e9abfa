/// <reference lib="esnext.disposable" preserve="true" />
import type { Platform } from './common.js';
import type { DiagnosticCode } from './enums.js';

export interface MatcherOptions {
  /** `'agentsignore'` (the default) also reads a line as it was meant; `'gitignore'` is git exactly. */
  syntax?: 'agentsignore' | 'gitignore';
  /** Left out, exclusions ignore case and `!` lines do not; `'gitignore'` is then case-sensitive. */
  ignoreCase?: boolean;
  /** Left out, `\` is judged both as a separator and as a character; `'gitignore'` then takes POSIX. */
  platform?: Platform;
  /** The rules' directory, which lets the matcher take absolute paths, and read one that is pasted into the rules. */
  root?: string;
}

/** A line of an ignore file. */
export interface Rule {
  /** From 1. */
  line: number;
  /** The line as it was typed. */
  pattern: string;
}

export interface Explanation {
  ignored: boolean;
  /** The line that decided, a `!` line included. */
  rule?: Rule;
  /** The path, or the directory above it, that was matched. */
  matched?: string;
}

export type { DiagnosticCode };

export interface Diagnostic {
  /** From 1. */
  line: number;
  code: DiagnosticCode;
  message: string;
  /**
   * The text to put in the line's place. It may be several lines, and is empty if the line should go.
   * It is missing where the meaning is unclear.
   */
  fix?: string;
}

/** One file's rules. Paths are relative to the rules' directory. */
export interface Matcher extends Disposable {
  /** Whether the path or a directory above it is excluded. */
  ignores(path: string): boolean;
  /** The paths that are not excluded, in order and as they were given. */
  filter(paths: readonly string[]): string[];
  explain(path: string): Explanation;
  diagnostics(): Diagnostic[];
}
