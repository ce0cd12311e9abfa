// `agentsignore uninstall [agent...]`: takes out what `install` put in. It works even if the rules are broken or gone.
import fs from 'node:fs';
import path from 'node:path';
import { applyChanges } from '../../agents/install/changes.js';
import { TARGETS, type Target, targetsOf } from '../../agents/install/targets.js';
import { parseArguments } from '../arguments.js';
import { printReport } from '../report.js';

const installedIn = (directory: string): Target[] =>
  TARGETS.filter((target) => {
    const file = path.join(directory, target.file);
    return fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes('agentsignore');
  });

/** The nearest directory that has something installed, or an ignore file. */
function projectAbove(start: string, fileNames: readonly string[]): string {
  for (let directory = start; ; directory = path.dirname(directory)) {
    const hasRules = fileNames.some((name) => fs.existsSync(path.join(directory, name)));
    if (hasRules || installedIn(directory).length > 0) return directory;
    if (directory === path.dirname(directory)) return start;
  }
}

export async function run(args: string[]): Promise<void> {
  const { flags, operands } = parseArguments(args, { maxOperands: Infinity });
  const start = fs.realpathSync(flags.directory ?? '.');
  const project = projectAbove(start, flags['file-name'] ?? ['.agentsignore']);
  const targets = operands.length > 0 ? targetsOf(operands) : installedIn(project);
  const changes = await applyChanges(project, targets, (target, text) => target.uninstall(text));
  const data = changes
    .filter(({ outcome }) => outcome !== 'unchanged')
    .map(({ target: { agent, file }, outcome }) => ({
      agent,
      file: path.relative(start, path.join(project, file)),
      outcome,
    }));
  await printReport(
    {
      data,
      records: (quote) =>
        data.length === 0
          ? ['Nothing was installed.']
          : data.map(({ agent, file, outcome }) => `${agent}: ${outcome} ${quote(file)}`),
    },
    flags,
  );
}
