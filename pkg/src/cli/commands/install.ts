// `agentsignore install [agent...]`: makes agents obey the ignore file.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { missingIgnoreFile } from '../../agents/hooks/project.js';
import { applyChanges } from '../../agents/install/changes.js';
import { launcher } from '../../agents/install/hook-command.js';
import { AGENT_NAMES, TARGETS, targetsOf } from '../../agents/install/targets.js';
import { SETTINGS_FILES } from '../../agents/settings-files.js';
import { parseArguments } from '../arguments.js';
import { openQuietly } from '../project.js';
import { printReport } from '../report.js';
import { warn } from '../streams.js';

function agentsSeenIn(project: string): string[] {
  const agents = TARGETS.filter(({ file, signs }) =>
    [file, ...signs].some((sign) => fs.existsSync(path.join(project, sign))),
  ).map(({ agent }) => agent);
  if (agents.length > 0) return agents;
  throw new Error(`the project shows no sign of an agent; name any of ${AGENT_NAMES}`);
}

/** Whether the hooks will find the package. `npx` puts a copy on PATH that is gone when it ends. */
function isPackageInReach(project: string): boolean {
  const directories = (process.env.PATH ?? '').split(path.delimiter);
  const PATH = directories.filter((directory) => !directory.includes('_npx')).join(path.delimiter);
  const options = { cwd: project, env: { ...process.env, PATH }, stdio: 'ignore' } as const;
  return spawnSync(process.execPath, ['-e', launcher(), 'help'], options).status === 0;
}

export async function run(args: string[]): Promise<void> {
  const { flags, operands } = parseArguments(args, {
    options: { here: { type: 'boolean' } },
    maxOperands: Infinity,
  });
  const guard = openQuietly(flags);
  const missing = missingIgnoreFile(guard, flags['file-name']);
  if (missing) throw new Error(`${missing}; "agentsignore init" writes one`);
  const project = flags.here ? path.resolve(flags.directory ?? '.') : guard.root;
  const agents = operands.length > 0 ? operands : agentsSeenIn(project);
  const isRepository = fs.existsSync(path.join(project, '.git'));
  const targets = targetsOf(agents).filter(({ needsRepository }) => isRepository || !needsRepository);
  const copied = agents.find((agent) => !Object.hasOwn(SETTINGS_FILES, agent));
  if (flags.here && copied)
    throw new Error(
      `--here is for the agents that have hooks, and ${copied} has none; name those that you mean`,
    );

  const installation = {
    fileNames: flags['file-name'],
    inherit: flags.inherit,
    gitignore: guard.toGitignore,
  };
  const changes = await applyChanges(project, targets, (target, text) => target.install(text, installation));
  const data = changes.map(({ target, outcome, text }) => ({
    agent: target.agent,
    file: path.relative(flags.directory ?? '.', path.join(project, target.file)),
    outcome,
    steps: target.steps(text),
  }));
  await printReport(
    {
      data,
      records: (quote) =>
        data.flatMap(({ agent, file, outcome, steps }) => [
          `${agent}: ${outcome} ${quote(file)}`,
          ...steps.map((step) => `  ${step}`),
        ]),
    },
    flags,
  );
  if (agents.some((agent) => Object.hasOwn(SETTINGS_FILES, agent)) && !isPackageInReach(project))
    await warn('the hooks will block every tool until this package is installed, in the project or globally');
}
