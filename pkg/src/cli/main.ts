// Reads the command line, runs a command and prints its report.
import { parseArgs } from 'node:util';
import { createOwnHost } from '../hosts/node.js';
import { openGuardOn } from '../shared.js';
import { COMMANDS, type Flags } from './commands.js';
import { plain } from './text.js';

const HELP = `Usage: agentsignore <command> [options]

Shows what an .agentsignore file keeps from an AI agent.

Commands:
  ls [dir]            Print the files that an agent sees
  ls --hidden [dir]   Print what is kept back, with the rule
  check <path>...     Say whether each path is allowed; exit 1 if any is refused
  check --stdin       The same for the paths on standard input, one a line
  lint                Print what is wrong in the ignore files; exit 1 if anything is
  permissions         Print the derived deny rules, by source line

Options:
  -C <dir>            Start in this directory
  --json              Print JSON
  -z                  End each record with NUL, and read NUL-separated paths
  -h, --help          Print this
  -V, --version       Print the version

An error exits 2.
`;

const OPTIONS = {
  directory: { type: 'string', short: 'C' },
  json: { type: 'boolean' },
  null: { type: 'boolean', short: 'z' },
  hidden: { type: 'boolean' },
  stdin: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'V' },
} as const;

async function output(args: string[]): Promise<string> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [name, ...operands] = positionals;
  if (values.help || name === 'help') return HELP;
  if (values.version) return `${PACKAGE_VERSION}\n`;
  const command = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command)
    throw new Error(
      `${name === undefined ? 'no command given' : `unknown command "${name}"`}; see agentsignore --help`,
    );
  for (const flag of ['hidden', 'stdin'] as const) {
    if (values[flag] && command.flag !== flag) throw new Error(`${name} does not take --${flag}`);
  }
  if (operands.length > command.maxOperands)
    throw new Error(`too many arguments for ${name}; see agentsignore --help`);

  const flags: Flags = values;
  const report = await command.run(openGuardOn(createOwnHost(), { cwd: values.directory }), operands, flags);
  process.exitCode = report.hasFindings ? 1 : 0;
  if (values.json) return `${JSON.stringify(report.data, null, 2)}\n`;
  const records = report.records(values.null ? (text) => text : plain);
  return records.map((record) => record + (values.null ? '\0' : '\n')).join('');
}

export async function main(args: string[]): Promise<void> {
  try {
    process.stdout.write(await output(args));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code?.startsWith('ERR_PARSE_ARGS')
      ? `${message.split(/\.\s/)[0]}; see agentsignore --help`
      : message;
    console.error(`agentsignore: ${/\p{Cc}/u.test(cause) ? plain(cause) : cause}`);
    process.exitCode = 2;
  }
}
