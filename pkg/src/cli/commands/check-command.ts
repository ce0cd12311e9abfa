// `agentsignore check --command CMD`: whether a shell command may be run.
import { guardShell } from '../../shell.js';
import { parseArguments, usageError } from '../arguments.js';
import { openProject } from '../project.js';
import { printReport } from '../report.js';
import { tuneForShortRun } from '../short-run.js';

export async function run(args: string[]): Promise<void> {
  const { flags } = parseArguments(args, { options: { command: { type: 'string' } } });
  if (flags.command === undefined) throw usageError('--command needs a command');
  tuneForShortRun();
  const verdict = guardShell(await openProject(flags)).check(flags.command);
  if (!verdict.allowed && verdict.code === 'rules-unreadable') throw new Error(verdict.message);
  const records = (): string[] => [verdict.allowed ? 'allowed' : `refused\t${verdict.message}`];
  await printReport({ data: verdict, records, hasFindings: !verdict.allowed }, flags);
}
