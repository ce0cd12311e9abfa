// A guard's verdicts → settings for @anthropic-ai/sandbox-runtime.
//
// Each path that is hidden now is denied by name. The rules are also given as globs, for files that come later.
// Those globs have no `!`, so what they would wrongly deny today is allowed by name.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Guard, Matcher } from '../api.js';
import { compile } from '../shared.js';
import { warn } from './streams.js';

interface SandboxSettings {
  network: { allowedDomains: string[]; deniedDomains: string[] };
  filesystem: { denyRead: string[]; allowRead: string[]; allowWrite: string[]; denyWrite: string[] };
}

/** The sandbox reads these as wildcards, and has no escape for them. */
const WILDCARDS = process.platform === 'win32' ? /[*?]/g : /[*?[\]]/g;
/** An escaped character, or a class. */
const SPECIALS = /\\(.)|\[!?\]?(?:\\.|[^\]\\])*\]/gs;

/** An exclusion of `toGitignore()` as a glob from the root that git and the sandbox read alike, and no narrower. */
function globOf(line: string): string {
  const widened = line
    .replace(SPECIALS, (special, escaped?: string) => {
      if (escaped) return escaped.replace(WILDCARDS, '?');
      return process.platform === 'win32' || /^\[[!\]]|[\\^*?]/.test(special) ? '?' : special;
    })
    .replace(/\/$/, '');
  if (widened.startsWith('/')) return widened;
  return widened.startsWith('**/') ? `/${widened}` : `/**/${widened}`;
}

const matcherOf = (globs: string[]): Matcher =>
  compile(globs.join('\n'), { syntax: 'gitignore', ignoreCase: false });

/** The globs that can be kept, and the visible files that they match. */
function globsWithExceptions(guard: Guard): { globs: string[]; exceptions: string[] } {
  const lines = guard.toGitignore().split('\n');
  let globs = [...new Set(lines.filter((line) => line && !line.startsWith('!')).map(globOf))];
  let exceptions = guard.walk();
  for (;;) {
    const matcher = matcherOf(globs);
    exceptions = exceptions.filter((visible) => matcher.ignores(visible));
    // To allow a directory, a link or a name with a wildcard could allow something hidden with it.
    const unsafe = exceptions.filter((visible) => visible.search(WILDCARDS) >= 0 || !isFile(guard, visible));
    if (unsafe.length === 0) return { globs, exceptions };
    const dropped = new Set(unsafe.map((visible) => matcher.explain(visible).rule?.line));
    globs = globs.filter((_, at) => !dropped.has(at + 1));
  }
}

const isFile = (guard: Guard, visible: string): boolean =>
  !visible.endsWith('/') && guard.explain(visible).links.length === 0;

/** Git's objects, if they hold a hidden file: `git diff` would print it, since the sandbox shows it as emptied. */
async function revealingHistory(guard: Guard): Promise<string[]> {
  const tracked = guard.audit().filter(({ code }) => code === 'tracked');
  if (tracked.length === 0) return [];
  await warn('git tracks hidden files, so its history is denied too; "agentsignore audit" names them');
  const objectsOf = (hidden: string): string => {
    let cwd = path.dirname(path.resolve(guard.root, hidden));
    while (!fs.existsSync(cwd)) cwd = path.dirname(cwd);
    return path.resolve(
      cwd,
      execFileSync('git', ['rev-parse', '--git-path', 'objects'], { cwd, encoding: 'utf8' }).slice(0, -1),
    );
  };
  return [...new Set(tracked.map((finding) => objectsOf(finding.path)))];
}

/** `guard` starts at the project's root, and lists gitignored paths too. */
export async function sandboxSettings(guard: Guard): Promise<SandboxSettings> {
  const asGlob = (name: string): string => path.resolve(guard.root, name).replace(WILDCARDS, '?');
  const { globs, exceptions } = globsWithExceptions(guard);
  const hidden = [...guard.walkHidden().map((entry) => entry.path), ...(await revealingHistory(guard))];
  const denied = [...new Set([...hidden.map(asGlob), ...globs.map((glob) => path.join(asGlob('.'), glob))])];
  return {
    network: { allowedDomains: [], deniedDomains: [] },
    filesystem: {
      denyRead: denied,
      allowRead: exceptions.map(asGlob),
      allowWrite: [guard.root],
      denyWrite: hidden.map(asGlob),
    },
  };
}
