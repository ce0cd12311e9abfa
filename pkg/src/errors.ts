import type { ErrorCode } from './api.js';

const BRAND = Symbol.for('agentsignore.error');

/** Thrown when rules cannot be read, or a listing cannot be judged. A wrong type is a `TypeError`. */
export class AgentsIgnoreError extends Error {
  override readonly name: string = 'AgentsIgnoreError';
  readonly code: ErrorCode;
  /** The line of the ignore file that is at fault, if one is. */
  readonly line: number | undefined;

  constructor(code: ErrorCode, message: string, line?: number) {
    super(message);
    this.code = code;
    this.line = line;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Holds across the ESM and CommonJS builds, which one program may load both of. */
  static override [Symbol.hasInstance](value: unknown): value is AgentsIgnoreError {
    return value instanceof Error && BRAND in value;
  }
}
