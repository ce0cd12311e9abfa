// `git clean`, `git stash` and the like take away what is not committed without naming it, and the hooks and the
// rules may be among that. Git is asked what they would take, with commands that only read.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { PROTECTED_FILES } from '../settings-files.js';
import type { Invocation } from './invocations.js';
import { from } from './paths.js';
import type { Project } from './project.js';

const OPTIONS = {
  exclude: { type: 'string', short: 'e', multiple: true },
  message: { type: 'string', short: 'm' },
  'dry-run': { type: 'boolean', short: 'n' },
  'include-untracked': { type: 'boolean', short: 'u' },
  all: { type: 'boolean', short: 'a' },
  force: { type: 'boolean', short: 'f' },
  staged: { type: 'boolean', short: 'S' },
  worktree: { type: 'boolean', short: 'W' },
} as const;

const WHOLE_TREE = [':/'];

/** Lists the committed files whose mentions of agentsignore are not committed. */
const changedHooks = (paths: string[]): string[] =>
  ['diff', '-z', '--name-only', '--no-textconv', '-Sagentsignore', 'HEAD', '--'].concat(paths);

/** For a subcommand and its arguments, the git commands that list the files that it takes away. */
function listingsFor([subcommand, ...args]: string[]): string[][] {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, strict: false });
  const untracked = ['ls-files', '-z', '--others'];
  if (subcommand === 'clean' && !values['dry-run']) {
    if (!('x' in values)) untracked.push('--exclude-standard');
    if ('X' in values) untracked.push('--ignored');
    // An untracked directory then stays, so it is listed in the place of its files.
    else if (!('d' in values) && positionals.length === 0) untracked.push('--directory');
    const excluded = [values.exclude ?? []].flat().map((pattern) => `--exclude=${pattern}`);
    return [[...untracked, ...excluded, '--', ...positionals]];
  }
  if (subcommand === 'reset') return 'hard' in values ? [changedHooks(WHOLE_TREE)] : [];
  if (subcommand === 'checkout' || subcommand === 'restore' || subcommand === 'switch') {
    if (values.force || 'discard-changes' in values) return [changedHooks(WHOLE_TREE)];
    const keepsFiles = positionals.length === 0 || (values.staged && !values.worktree);
    return keepsFiles ? [] : [changedHooks(positionals)];
  }
  const verb = args[0] === undefined || args[0].startsWith('-') ? undefined : positionals.shift();
  if (subcommand !== 'stash' || ![undefined, 'push', 'save'].includes(verb)) return [];
  const paths = verb === 'save' || positionals.length === 0 ? WHOLE_TREE : positionals;
  if (!values.all && !values['include-untracked']) return [changedHooks(paths)];
  return [changedHooks(paths), [...untracked, ...(values.all ? [] : ['--exclude-standard']), '--', ...paths]];
}

/** Nothing if git fails, as it does outside a repository, where the command fails too. */
function output(cwd: string, args: string[]): string {
  const options = { cwd, encoding: 'utf8', maxBuffer: Infinity } as const;
  return spawnSync('git', ['--no-optional-locks', '-c', 'core.fsmonitor=', ...args], options).stdout ?? '';
}

export function sweepRefusal({ args, cwd: start }: Invocation, { options }: Project): string | undefined {
  let [cwd, at] = [start, 0];
  for (; args[at]?.startsWith('-'); at += /^-[Cc]$/.test(args[at] as string) ? 2 : 1)
    if (args[at] === '-C') cwd = from(cwd, args[at + 1] ?? '');
  const ignoreFiles = options.fileNames ?? ['.agentsignore'];
  const swept = listingsFor(args.slice(at)).flatMap((listing) => {
    const isDiff = listing[0] === 'diff';
    const needed = isDiff ? PROTECTED_FILES : [...PROTECTED_FILES, ...ignoreFiles];
    return output(cwd, listing)
      .split('\0')
      .filter((file) => !file.includes('node_modules/'))
      .filter((file) => needed.some((name) => `/${file}`.endsWith(`/${name}`)));
  });
  if (swept.length === 0) return undefined;
  return (
    `git ${args[at]} would undo ${JSON.stringify(swept[0])}, which agentsignore needs and only the user may ` +
    'change. Name the paths that you mean, or ask the user to commit it'
  );
}
