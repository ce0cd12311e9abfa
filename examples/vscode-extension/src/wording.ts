// Verdicts in words, for a person. All of it is plain text: never pass it to what renders Markdown or links.
import type { GuardExplanation, ProjectRule } from 'agentsignore';

function describeRule({ file, line, pattern }: ProjectRule): string {
  return `${pattern.trim()} (${file}, line ${line})`;
}

type Verdict = Pick<GuardExplanation, 'code' | 'listed' | 'rule' | 'reason'>;

function describeVerdict({ code, listed, rule, reason }: Verdict): string {
  const cause = rule ? ` by ${describeRule(rule)}` : `: ${reason}`;
  if (code === 'ignored') return `Hidden from agents${cause}`;
  if (code) return `Refused to agents${cause}`;
  if (!listed) return `Readable by agents, but left out of their listings${cause}`;
  return rule ? `Made visible to agents${cause}` : 'Visible to agents';
}

export function describeHiddenLink(link: string): string {
  return `${link} is a link, so its target stays readable under its own name. Hide the target too.`;
}

/** `link` is the link that the path is, or goes through. */
export function describePath(verdict: Verdict, link: string | undefined): string {
  if (link === undefined) return describeVerdict(verdict);
  if (verdict.code === 'ignored') return `${describeVerdict(verdict)}. ${describeHiddenLink(link)}`;
  if (verdict.code !== 'unresolvable') return describeVerdict(verdict);
  return (
    `Readable by agents unless its target is hidden: ${link} is a link, and VS Code does not say where to. ` +
    "This extension's own tools refuse it."
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function describeFailure(error: unknown): string {
  return `Refused to agents: ${messageOf(error)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
