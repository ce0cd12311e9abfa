import path from 'node:path';

/** A path as seen from `directory`. Unlike `path.resolve`, it leaves `..` and `~` for the guard to read. */
export const from = (directory: string, given: string): string =>
  path.isAbsolute(given) || /^~([/\\]|$)/.test(given) ? given : `${directory}/${given}`;
