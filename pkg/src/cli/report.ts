// Prints a command's result as lines, NUL-ended records or JSON.
import type { GuardExplanation } from '../api.js';
import { quote as quoteName } from '../quoting.js';
import { print } from './streams.js';

/** Makes a name or a rule safe to print. */
export type Quote = (text: string) => string;

export interface Report {
  /** What `--json` prints. */
  data: unknown;
  /** What is printed otherwise, without line ends. Pass all text from the disk or the user through `quote`. */
  records(quote: Quote): string[];
  /** Makes the exit status 1. */
  hasFindings?: boolean;
}

/** For commands whose records a program may read. */
export const NULL_OPTION = { null: { type: 'boolean', short: 'z' } } as const;

export function printReport(report: Report, flags: { json?: boolean; null?: boolean }): Promise<void> {
  process.exitCode = report.hasFindings ? 1 : 0;
  if (flags.json) return print(`${JSON.stringify(report.data, null, 2)}\n`);
  const records = report.records(flags.null ? (text) => text : quoteName);
  const end = flags.null ? '\0' : '\n';
  return print(records.length > 0 ? records.join(end) + end : '');
}

/** The field that says what decided about a path, if there is anything to say. */
export function causeField(
  { rule, reason, links, ignored, listed }: GuardExplanation,
  quote: Quote,
): string[] {
  const cause = rule ? `${quote(rule.file)}:${rule.line}: ${quote(rule.pattern)}` : quote(reason ?? '');
  const notes = links.map(({ path, target }) => `(${quote(path)} -> ${quote(target)})`);
  if (!ignored && !listed) notes.push('(left out of listings)');
  const text = [cause, ...notes].filter(Boolean).join(' ');
  return text ? [text] : [];
}
