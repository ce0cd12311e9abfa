// Verdicts in words, for a person. All of it is plain text: never pass it to what renders Markdown or links.
import type { GuardExplanation, ProjectRule } from 'agentsignore';

function describeRule({ file, line, pattern }: ProjectRule): string {
  return `${pattern.trim()} (${file}, line ${line})`;
}

export function describeVerdict({
  code,
  listed,
  rule,
  reason,
}: Pick<GuardExplanation, 'code' | 'listed' | 'rule' | 'reason'>): string {
  const cause = rule ? ` by ${describeRule(rule)}` : `: ${reason}`;
  if (code === 'ignored') return `Hidden from agents${cause}`;
  if (code) return `Refused to agents${cause}`;
  if (!listed) return `Readable by agents, but left out of their listings${cause}`;
  return rule ? `Made visible to agents${cause}` : 'Visible to agents';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function describeFailure(error: unknown): string {
  return `Refused to agents: ${messageOf(error)}`;
}
