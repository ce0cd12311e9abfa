// Where each tab's rules go in the layout. If the Paths tab makes an ignore file a link, they go where it leads.
import { type GuardOptions, createGuard } from 'agentsignore';
import { type IgnoreFile, contentsOf, isAgentsFile, isTabName } from './files';
import { type PlacedRules, layoutOf, pathInProject } from './layout';
import type { TreeEntry } from './tree';

/** For each ignore file that is a link, the path that it leads to. Undefined if the link is not followed. */
export type RuleLinks = ReadonlyMap<string, string | undefined>;

export function findRuleLinks(skeleton: readonly TreeEntry[], options: GuardOptions): RuleLinks {
  const links = skeleton.filter(({ kind, path }) => kind === 'link' && isTabName(path));
  if (links.length === 0) return new Map();
  // A guard that obeys no file hides nothing, and so says where any link leads.
  const resolver = createGuard({ ...layoutOf(skeleton, new Map()), ...options, fileNames: ['.no-rules'] });
  return new Map(
    links.map(({ path }) => {
      const verdict = resolver.check('read_file', path);
      // As in git, a `.gitignore` that is a link is skipped.
      if (!verdict.allowed || !isAgentsFile(path)) return [path, undefined];
      return [path, pathInProject(verdict.resolved, options) ?? verdict.resolved];
    }),
  );
}

/** The tab whose text an ignore file has: its own, unless it leads to what another tab holds. */
export function tabOf(name: string, files: readonly IgnoreFile[], links: RuleLinks): string {
  const target = links.get(name);
  if (target === undefined) return name;
  const holder =
    files.find((file) => file.name === target) ?? files.find((file) => links.get(file.name) === target);
  return holder?.name ?? name;
}

export function placeRules(files: readonly IgnoreFile[], links: RuleLinks): PlacedRules {
  return new Map(
    files.flatMap((file) => {
      const path = links.has(file.name) ? links.get(file.name) : file.name;
      const isUsed = path !== undefined && tabOf(file.name, files, links) === file.name;
      return isUsed ? [[path, contentsOf(file)] as const] : [];
    }),
  );
}

/** Why a tab's text has no effect, if so. */
export function whyUnused(name: string, files: readonly IgnoreFile[], links: RuleLinks): string | undefined {
  if (links.has(name) && !isAgentsFile(name))
    return 'the Paths tab makes this file a link, which git does not follow, so these rules do not apply';
  const tab = tabOf(name, files, links);
  if (tab === name) return undefined;
  return `the Paths tab makes this file a link, so it has the rules in the ${tab} tab and not these`;
}
