// `agentsignore init`
import fs from 'node:fs';
import path from 'node:path';
import type { Finding } from '../../api.js';
import { internalsOf } from '../../guard/internals.js';
import { type CommonFlags, parseArguments } from '../arguments.js';
import { findingRecord } from '../findings.js';
import { openQuietly } from '../project.js';
import { type Quote, printReport } from '../report.js';

const MAX_LISTED = 20;

interface Outcome {
  file: string;
  imported: string[];
  hidden: string[];
  findings: Finding[];
}

/** The lines for the secrets that `rules` would leave in reach. */
function linesStillNeeded(flags: CommonFlags, rules: string): string {
  const findings = openQuietly(flags, { extraRules: rules }).audit();
  const lines = new Set(findings.flatMap(({ fix }) => (fix?.kind === 'add-line' ? `${fix.line}\n` : [])));
  return lines.size > 0 ? `\n# Found by agentsignore audit\n${[...lines].join('')}` : '';
}

function summary({ file, imported, hidden, findings }: Outcome, quote: Quote): string[] {
  const more = hidden.length - MAX_LISTED;
  return [
    `Wrote ${quote(file)}${imported.length > 0 ? `, with the rules of ${imported.map(quote).join(', ')}` : ''}.`,
    hidden.length > 0 ? '\nNow hidden:' : '\nNothing in the project matches it yet.',
    ...hidden.slice(0, MAX_LISTED).map((name) => `  ${quote(name)}`),
    ...(more > 0 ? [`  and ${more} more; "agentsignore ls --hidden" lists them`] : []),
    ...(findings.length > 0
      ? ['\nLeft for you:', ...findings.map((finding) => findingRecord(finding, quote))]
      : []),
    `\nAdd your own secrets to ${quote(file)}. Then run "agentsignore install", to make agents obey it.`,
  ];
}

export async function run(args: string[]): Promise<void> {
  const { flags } = parseArguments(args);
  const guard = openQuietly(flags);
  const { file, text, imported } = await internalsOf(guard).firstRules();
  fs.writeFileSync(path.join(guard.root, file), text + linesStillNeeded(flags, text), { flag: 'wx' });

  const hidden = guard
    .walkHidden()
    .map((entry) => entry.path)
    .filter((name) => name !== file);
  const outcome = { file, imported, hidden, findings: guard.audit() };
  await printReport({ data: outcome, records: (quote) => summary(outcome, quote) }, flags);
}
