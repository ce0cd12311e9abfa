import { AgentsIgnoreError } from '../errors.js';
import { causeOf } from '../guard/answers.js';

/** Why a check or a redaction could not be done. Only our own messages are safe to show to the model. */
export function reasonFor(error: unknown): string {
  if (error instanceof AgentsIgnoreError) return error.message;
  return `agentsignore could not finish (${causeOf(error)})`;
}
