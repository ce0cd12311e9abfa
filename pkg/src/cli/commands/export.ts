// `agentsignore export gitignore` and `export sandbox`
import { parseArguments, usageError } from '../arguments.js';
import { openProject, openQuietly } from '../project.js';
import { sandboxSettings } from '../sandbox.js';
import { print } from '../streams.js';

export async function run(args: string[]): Promise<void> {
  const { flags, operands } = parseArguments(args, { maxOperands: 1 });
  const [format] = operands;
  if (format !== 'gitignore' && format !== 'sandbox')
    throw usageError('export needs a format: gitignore or sandbox');
  const guard = await openProject(flags);
  if (format === 'gitignore')
    return print(flags.json ? `${JSON.stringify(guard.toGitignore())}\n` : guard.toGitignore());
  const settings = await sandboxSettings(openQuietly(flags, { cwd: guard.root, ignoreVcs: false }));
  await print(`${JSON.stringify(settings, null, 2)}\n`);
}
