// Finds the command on the command line, and loads that one alone.
import { COMMON_OPTIONS, usageError } from './arguments.js';
import { load } from './load.js';
import { print, warn } from './streams.js';

/** The names of the files in commands/, filled in by scripts/bundles/cli.mjs. */
declare const COMMAND_NAMES: readonly string[];

interface Command {
  run(args: string[]): Promise<void>;
}

const command = (name: string): Command => load(`./cli-${name}.js`) as Command;

/** Common options may come before the command's name, and a value of theirs is no name. */
function indexOfName(args: readonly string[]): number {
  const withValues = Object.entries(COMMON_OPTIONS)
    .filter(([, option]) => option.type === 'string')
    .flatMap(([name, option]) => ('short' in option ? [`--${name}`, `-${option.short}`] : [`--${name}`]));
  return args.findIndex((arg, index) => !arg.startsWith('-') && !withValues.includes(args[index - 1] ?? ''));
}

async function dispatch(args: string[]): Promise<void> {
  const at = indexOfName(args);
  const name = args[at];
  const rest = args.filter((_, index) => index !== at);
  const options = rest.includes('--') ? rest.slice(0, rest.indexOf('--')) : rest;
  const has = (...spellings: string[]): boolean => options.some((arg) => spellings.includes(arg));

  if (has('-h', '--help')) return command('help').run(name === undefined || name === 'help' ? [] : [name]);
  if (has('-V', '--version')) return print(`${PACKAGE_VERSION}\n`);
  if (name === undefined) throw usageError('no command given');
  if (!COMMAND_NAMES.includes(name)) throw usageError(`unknown command "${name}"`);
  const isShellCheck = name === 'check' && options.some((arg) => /^--command(=|$)/.test(arg));
  return command(isShellCheck ? 'check-command' : name).run(rest);
}

/** Ends the process. Whatever a command throws is printed as one line, and the status is then 2. */
export async function main(args: string[]): Promise<never> {
  try {
    await dispatch(args);
  } catch (error) {
    process.exitCode = 2;
    await warn(error instanceof Error ? error.message : String(error));
  }
  process.exit();
}
