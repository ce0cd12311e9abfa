// `agentsignore help [command]`, `-h` and `--help`
import { usageError } from '../arguments.js';
import { print } from '../streams.js';

type Row = [usage: string, meaning: string];

const COMMANDS: Record<string, Row[]> = {
  'Set up': [
    ['init', 'Write an .agentsignore for this project'],
    ['install [agent...]', 'Make agents obey it: those named, else those that the project uses'],
    ['install --here ...', "The same for agents started in this directory, below the project's root"],
    ['uninstall [agent...]', 'Take out what install put in'],
  ],
  Inspect: [
    ['audit', 'Find secrets that an agent can still reach; exit 1 if there are any'],
    ['lint', 'Print what is wrong in the ignore files; exit 1 if anything is'],
    ['ls [dir]', 'Print the files that an agent sees'],
    ['ls --hidden [dir]', 'Print what is kept back, with the rule'],
    ['check <path>...', 'Say whether each path is allowed; exit 1 if any is refused'],
    ['check --stdin', 'The same for the paths on standard input, one a line'],
    ['check --command <cmd>', 'The same for a shell command'],
  ],
  'For other programs': [
    ['export gitignore', "Print the rules as one file in git's plain syntax"],
    ['export sandbox', 'Print settings for @anthropic-ai/sandbox-runtime'],
    ['permissions', 'Print the derived deny rules, by source line'],
    ['redact', "Copy standard input to standard output, without hidden files' contents"],
    ['mcp [dir] [--read-only]', 'Serve guarded file tools over stdio'],
    ['hook <agent>', "What an agent's installed settings call"],
  ],
};

const OPTIONS: Row[] = [
  ['-C <dir>', 'Start in this directory'],
  ['--file-name <name>', 'Obey files of this name instead of .agentsignore; may be repeated'],
  ['--inherit', 'Also obey the ignore files above the nearest one'],
  ['--json', 'Print JSON'],
  ['-z', 'With ls and check: end each record with NUL, and read NUL-separated paths'],
  ['-h, --help', 'Print this'],
  ['-V, --version', 'Print the version'],
];

const section = (title: string, rows: Row[]): string =>
  `${title}:\n${rows.map(([usage, meaning]) => `  ${usage.padEnd(25)}${meaning}\n`).join('')}`;

function commandSections(name: string | undefined): string[] {
  if (name === undefined) return Object.entries(COMMANDS).map(([title, rows]) => section(title, rows));
  const rows = Object.values(COMMANDS)
    .flat()
    .filter(([usage]) => usage.split(' ')[0] === name);
  if (rows.length === 0) throw usageError(`unknown command "${name}"`);
  return [section('Command', rows)];
}

export async function run(args: string[]): Promise<void> {
  const paragraphs = [
    'Usage: agentsignore <command> [options]\n',
    'Keeps the files that an .agentsignore names from AI agents.\n',
    ...commandSections(args[0]),
    section('Options', OPTIONS),
    'An error exits 2.\n',
  ];
  await print(paragraphs.join('\n'));
}
