// The commands of `agentsignore` that change the rules or the hooks, or print rules and hidden names.
import { parseArgs } from 'node:util';
import { COMMON_OPTIONS } from '../../cli/arguments.js';

const OWNER_COMMANDS = ['install', 'uninstall', 'init', 'audit', 'export', 'permissions', 'lint'];

export function ownerCommandRefusal(args: string[]): string | undefined {
  // npm takes a `--` for itself.
  const own = args.filter((arg) => arg !== '--');
  const { values, positionals } = parseArgs({ args: own, options: COMMON_OPTIONS, strict: false });
  const [name = ''] = positionals;
  const listsHidden = name === 'ls' && 'hidden' in values;
  if ('help' in values || 'h' in values || !(listsHidden || OWNER_COMMANDS.includes(name))) return undefined;
  return `only the user may run "agentsignore ${listsHidden ? 'ls --hidden' : name}"`;
}
