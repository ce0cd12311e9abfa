import type { FindingCode } from './enums.js';

export type { FindingCode };

/** What to do about a finding. `text` says it to a person, and paths are relative to `cwd`. */
export type Fix = { text: string } & (
  | {
      /** Append `line` to the ignore file `file`, which may not exist yet. */
      kind: 'add-line';
      file: string;
      line: string;
    }
  | { kind: 'rename'; to: string }
  | {
      /** Run a program with these arguments in `cwd`, without a shell. */
      kind: 'run';
      command: string[];
    }
  | { kind: 'manual' }
);

/** A way in which an agent can still reach a secret. It is for a person, and never holds the secret. */
export interface Finding {
  code: FindingCode;
  /** Relative to `cwd`. A directory's ends in `/`. */
  path: string;
  message: string;
  fix?: Fix;
}
