// The `fs` option of the functions in `agentsignore/node`.
import { isRecord } from '../validate.js';
import type { Fs } from './node-fs.js';

/** What a guard cannot do without. */
const NEEDED = [
  'lstatSync',
  'readdirSync',
  'readlinkSync',
  'openSync',
  'fstatSync',
  'readFileSync',
  'closeSync',
] as const;

/** Parts `fs`, which is checked, from the other options, which are not. */
export function splitFs<Options extends { fs?: unknown }>(
  options: Options | undefined,
): [fs: Fs | undefined, rest: Omit<Options, 'fs'>] {
  if (options !== undefined && !isRecord(options))
    throw new TypeError(
      "options must be a plain object; to work in a directory, give it as a guard's or toolset's cwd",
    );
  const { fs, ...rest } = options ?? ({} as Options);
  const missing =
    fs === undefined ? undefined : NEEDED.find((name) => typeof (fs as Fs)?.[name] !== 'function');
  if (missing) throw new TypeError(`fs must be like node:fs, and has no ${missing}`);
  return [fs as Fs | undefined, rest];
}
