// `agentsignore redact`: standard input to standard output, line by line, without the text of hidden files.
import { guardShell } from '../../shell.js';
import { redactStream } from '../../shell/stream.js';
import { parseArguments } from '../arguments.js';
import { openProject } from '../project.js';
import { print } from '../streams.js';

export async function run(args: string[]): Promise<void> {
  const { flags } = parseArguments(args, {});
  const shell = guardShell(await openProject(flags));
  for await (const lines of redactStream(shell, process.stdin)) await print(lines);
}
