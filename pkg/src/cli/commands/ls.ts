// `agentsignore ls [--hidden] [dir]`
import type { HiddenPath } from '../../api.js';
import { parseArguments } from '../arguments.js';
import { openProject } from '../project.js';
import { NULL_OPTION, type Report, causeField, printReport } from '../report.js';

const hiddenReport = (entries: HiddenPath[]): Report => ({
  data: entries.map(({ path, explanation }) => ({ path, ...explanation })),
  records: (quote) =>
    entries.map(({ path, explanation }) => [quote(path), ...causeField(explanation, quote)].join('\t')),
});

function visibleReport(paths: string[]): Report {
  const files = paths.filter((path) => !path.endsWith('/'));
  return { data: files, records: (quote) => files.map(quote) };
}

export async function run(args: string[]): Promise<void> {
  const options = { ...NULL_OPTION, hidden: { type: 'boolean' } } as const;
  const { flags, operands } = parseArguments(args, { options, maxOperands: 1 });
  const [directory = '.'] = operands;
  const guard = await openProject(flags);
  const report = flags.hidden
    ? hiddenReport(guard.walkHidden(directory))
    : visibleReport(guard.walk(directory));
  await printReport(report, flags);
}
