// `agentsignore lint`
import { parseArguments } from '../arguments.js';
import { openProject } from '../project.js';
import { NULL_OPTION, type Quote, printReport } from '../report.js';

function fixLines(fix: string | undefined, quote: Quote): string {
  if (fix === undefined) return '';
  return `\n  fix: ${fix === '' ? 'delete the line' : fix.split('\n').map(quote).join('\n       ')}`;
}

export async function run(args: string[]): Promise<void> {
  const { flags } = parseArguments(args, { options: NULL_OPTION });
  const diagnostics = (await openProject(flags)).diagnostics();
  const records = (quote: Quote): string[] =>
    diagnostics.map(
      ({ file, line, message, fix }) => `${quote(file)}:${line}: ${quote(message)}${fixLines(fix, quote)}`,
    );
  await printReport({ data: diagnostics, records, hasFindings: diagnostics.length > 0 }, flags);
}
