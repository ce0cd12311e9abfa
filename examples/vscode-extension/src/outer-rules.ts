// Rewrites an ignore file's rules for a folder below it, so that they mean the same in that folder's own file.
import { type GuardOptions, compile, createGuard } from 'agentsignore';
import { IGNORE_FILE } from './projects.js';

/** One name of a pattern. A `/` inside brackets does not end it. */
const NAME = /(?:\\.|\[[!^]?\]?[^\]]*\]|[^/])+/gu;

/** Where case is in doubt, an exclusion is kept and a `!` line is not. */
function matches(glob: string, directory: string, isNegated: boolean): boolean {
  using matcher = compile(`/${glob}/`, { syntax: isNegated ? 'gitignore' : 'agentsignore' });
  return matcher.ignores(`./${directory}/`);
}

/** What can be left of a pattern's names once it has entered a directory. A `**` may take it, or take nothing. */
function enter(globs: readonly string[], directory: string, isNegated: boolean): (readonly string[])[] {
  const [first, ...rest] = globs;
  if (first === undefined) return [];
  if (first === '**') return [globs, ...enter(rest, directory, isNegated)];
  return rest.length > 0 && matches(first, directory, isNegated) ? [rest] : [];
}

function moveLine(line: string, directories: readonly string[]): string[] {
  const isNegated = line.startsWith('!');
  const pattern = isNegated ? line.slice(1) : line;
  // Only a slash before its end ties a pattern to its file's directory.
  if (!/\/./.test(pattern)) return [line];
  let remainders: (readonly string[])[] = [pattern.match(NAME) ?? []];
  for (const directory of directories) {
    const entered = remainders.flatMap((globs) => enter(globs, directory, isNegated));
    // Each is a tail of the pattern, so its length tells it apart.
    remainders = [...new Map(entered.map((globs) => [globs.length, globs])).values()];
  }
  return remainders.map(
    (globs) => `${isNegated ? '!' : ''}/${globs.join('/')}${pattern.endsWith('/') ? '/' : ''}`,
  );
}

/** Each reading of each line, in git's own syntax. Case is left as typed, since the new file compares it as this one does. */
function plainLines(bytes: Uint8Array, place: GuardOptions): string[] {
  using guard = createGuard({ ...place, files: { [IGNORE_FILE]: bytes }, ignoreCase: false });
  // The export adds lines so that git's `e*` matches `é`, as it does by itself in the new file.
  const isAscii = bytes.every((byte) => byte < 0x80);
  return guard
    .toGitignore()
    .split('\n')
    .filter((line) => /^[^#]/.test(line) && line !== IGNORE_FILE && !(isAscii && /\P{ASCII}/u.test(line)));
}

/**
 * `bytes` are the ignore file of `place.cwd`, and `directories` the names that lead from there to the folder,
 * none of which it excludes. Lines that cannot match in the folder are left out.
 */
export function moveRulesDown(
  bytes: Uint8Array,
  place: GuardOptions,
  directories: readonly string[],
): string[] {
  const moved = plainLines(bytes, place).flatMap((line) => moveLine(line, directories));
  // Of two equal lines, the later decides.
  return [...new Set(moved.toReversed())].toReversed();
}
