// `agentsignore check PATH…` and `check --stdin`
import { unquote } from '../../quoting.js';
import { parseArguments, usageError } from '../arguments.js';
import { openProject } from '../project.js';
import { NULL_OPTION, type Quote, causeField, printReport } from '../report.js';
import { tuneForShortRun } from '../short-run.js';
import { readInput } from '../streams.js';

async function pipedPaths(isNullEnded: boolean | undefined): Promise<string[]> {
  const input = new TextDecoder().decode(await readInput());
  return (isNullEnded ? input.split('\0') : input.split(/\r?\n/).map(unquote)).filter(Boolean);
}

export async function run(args: string[]): Promise<void> {
  const options = { ...NULL_OPTION, stdin: { type: 'boolean' } } as const;
  const { flags, operands } = parseArguments(args, { options, maxOperands: Infinity });
  if (!flags.stdin && operands.length === 0) throw usageError('check needs a path, --stdin or --command');
  if (!flags.stdin) tuneForShortRun();
  const guard = await openProject(flags);
  const paths = flags.stdin ? operands.concat(await pipedPaths(flags.null)) : operands;
  const results = paths.map((path) => ({ path, ...guard.explain(path) }));
  const data = results.map((result) => ({ allowed: !result.ignored, ...result }));
  const records = (quote: Quote): string[] =>
    results.map((result) =>
      [result.ignored ? 'refused' : 'allowed', quote(result.path), ...causeField(result, quote)].join('\t'),
    );
  await printReport({ data, records, hasFindings: results.some(({ ignored }) => ignored) }, flags);
}
