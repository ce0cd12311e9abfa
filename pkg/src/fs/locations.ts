// A path argument as the caller, the guard and the disk each spell it. The disk is always given an absolute
// path, so that a later `process.chdir` cannot change what a verdict was about.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isBytes } from '../validate.js';
import { argumentError } from './errors.js';

export interface Location {
  /** As the caller wrote it. */
  text: string;
  /** For the guard. */
  asked: string;
  /** For the disk. */
  real: string;
  /** The directory that `text` starts from, unless it is absolute on the disk. */
  base: string | undefined;
  /** False for bytes that are not UTF-8, which the guard cannot be asked about. */
  isText: boolean;
}

const IS_WINDOWS = path.sep === '\\';
const ROOTED = IS_WINDOWS ? /^[\\/]/ : /^\//;

/** As Node tells one, so that those of other realms and libraries count. */
function isUrl(value: unknown): value is URL {
  const url = value as (Partial<URL> & { auth?: unknown; path?: unknown }) | null | undefined;
  return Boolean(url?.href && url.protocol && url.auth === undefined && url.path === undefined);
}

export function isDescriptor(value: unknown): boolean {
  return typeof value === 'number' || (!isUrl(value) && typeof (value as { fd?: unknown })?.fd === 'number');
}

export function textOf(value: unknown): string {
  let text: unknown = value;
  if (isBytes(value)) text = Buffer.from(value).toString();
  else if (typeof value === 'object' && isUrl(value)) text = fileURLToPath(value);
  if (typeof text !== 'string')
    throw argumentError('ERR_INVALID_ARG_TYPE', 'A path must be a string, a Buffer or a URL');
  if (text.includes('\0')) throw argumentError('ERR_INVALID_ARG_VALUE', 'A path must have no null bytes');
  return text;
}

export class Locations {
  readonly #cwd: string;
  readonly #followsProcess: boolean;
  readonly isVirtual: boolean;

  /** `cwd` is the guard's, with no link in it. With `followsProcess`, relative paths start at `process.cwd()` instead. */
  constructor(cwd: string, { followsProcess, isVirtual }: { followsProcess: boolean; isVirtual: boolean }) {
    this.#cwd = cwd;
    this.#followsProcess = followsProcess;
    this.isVirtual = isVirtual;
  }

  /** Throws as Node does for what is no path. */
  of(value: unknown): Location {
    const text = textOf(value);
    const isText = !isBytes(value) || Buffer.from(text).equals(value);
    const isRooted = ROOTED.test(text);
    if (isRooted && !this.isVirtual && !IS_WINDOWS)
      return { text, asked: text, real: text, base: undefined, isText };
    const base = this.#followsProcess ? process.cwd() : this.#cwd;
    const rest = isRooted && this.isVirtual ? `.${text}` : text;
    // There Node itself resolves a path by its letters before it opens it.
    const real = IS_WINDOWS ? path.resolve(base, rest) : `${base === '/' ? '' : base}/${rest}`;
    const asked = IS_WINDOWS || base !== this.#cwd ? real : `./${rest}`;
    const isAbsolute = path.isAbsolute(rest);
    return { text, asked, real: text === '' ? '' : real, base: isAbsolute ? undefined : base, isText };
  }

  /** A location on the disk, which the caller is to hear of as `text`. */
  at(real: string, text: string): Location {
    const asked = this.isVirtual && !IS_WINDOWS ? `./${path.relative(this.#cwd, real)}` : real;
    return { text, asked, real, base: this.isVirtual ? this.#cwd : undefined, isText: true };
  }

  /** An absolute path on the disk, as the caller would write it. */
  absolute(real: string): string {
    return this.isVirtual ? `/${path.relative(this.#cwd, real).replaceAll(path.sep, '/')}` : real;
  }

  /** A path that Node has made from `location.real`, as it would have made it from `location.text`. */
  spell(real: string, location: Location): string {
    const { text, base } = location;
    if (real === location.real) return text;
    if (base === undefined || !path.isAbsolute(real)) return real;
    if (!ROOTED.test(text))
      return real.startsWith(base + path.sep) ? real.slice(base.length + 1) : path.relative(base, real);
    return this.absolute(real);
  }
}
