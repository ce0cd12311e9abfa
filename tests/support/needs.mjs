import { findProgram } from '../../scripts/lib/programs.mjs';

export { findProgram };

/** Options for `test` or `describe` that skip it for a reason. With REQUIRE_ALL_TESTS set, a skip is a failure. */
export function skipBecause(reason) {
  if (reason && process.env.REQUIRE_ALL_TESTS) throw new Error(`A test would be skipped: ${reason}`);
  return { skip: reason || false };
}

/** The same, for tests that need programs. */
export function needs(...programs) {
  const missing = programs.filter((program) => !findProgram(program));
  return skipBecause(missing.length > 0 && `needs ${missing.join(' and ')}; \`npm run setup\` installs it`);
}

/** For tests that need symbolic links, file modes, signals or a POSIX shell. */
export const needsPosix = () => ({ skip: process.platform === 'win32' && 'needs a POSIX system' });
