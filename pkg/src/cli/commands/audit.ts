// `agentsignore audit`
import { parseArguments } from '../arguments.js';
import { findingRecord } from '../findings.js';
import { openProject } from '../project.js';
import { type Quote, printReport } from '../report.js';

export async function run(args: string[]): Promise<void> {
  const { flags } = parseArguments(args);
  const findings = (await openProject(flags)).audit();
  const records = (quote: Quote): string[] => findings.map((finding) => findingRecord(finding, quote));
  await printReport({ data: findings, records, hasFindings: findings.length > 0 }, flags);
}
