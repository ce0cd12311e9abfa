// `agentsignore permissions`
import type { Permission } from '../../api.js';
import { parseArguments } from '../arguments.js';
import { openProject } from '../project.js';
import { NULL_OPTION, type Quote, printReport } from '../report.js';

function describe({ rule, exact, except }: Permission, quote: Quote): string {
  const holes = except.length > 0 ? `; except ${except.map(quote).join(', ')}` : '';
  return `\n  ${quote(rule)}${exact ? '' : ` (not exact${holes})`}`;
}

function bySourceLine(rules: Permission[], quote: Quote): string[] {
  const groups = new Map<string, string>();
  for (const rule of rules) {
    const heading = rule.source
      ? `${quote(rule.source.file)}:${rule.source.line}`
      : 'the ignore files themselves';
    groups.set(heading, (groups.get(heading) ?? heading) + describe(rule, quote));
  }
  return [...groups.values()];
}

export async function run(args: string[]): Promise<void> {
  const { flags } = parseArguments(args, { options: NULL_OPTION });
  const rules = (await openProject(flags)).permissions();
  await printReport({ data: rules, records: (quote) => bySourceLine(rules, quote) }, flags);
}
