// Node's own `glob`, kept out of hidden directories by its `exclude` option, and with its matches filtered.
// It is asked for `Dirent`s, since otherwise `exclude` is given bare names.
import type { Dirent } from 'node:fs';
import path from 'node:path';
import { optionsOf } from './call.js';
import { argumentError } from './errors.js';
import type { AnyFunction } from './forms.js';
import type { Form } from './functions.js';
import type { Gate } from './gate.js';
import type { Location } from './locations.js';

/** One call. Absolute and relative patterns run apart, since a match is spelled as its pattern is. */
class Search {
  readonly runs: { patterns: unknown[]; isAbsolute: boolean }[];
  readonly options: object;
  readonly #gate: Gate;
  readonly #root: string;
  readonly #wantsDirents: boolean;
  /** To match `dir/`, Node enters it. */
  readonly #entersMatches: boolean;
  readonly #exclude: unknown;
  readonly #excludedDirectories = new Map<string, boolean>();

  constructor(gate: Gate, pattern: unknown, given: unknown) {
    const options = optionsOf(given);
    this.#gate = gate;
    this.#root = path.resolve(gate.locations.of(options.cwd || '.').real);
    this.#wantsDirents = Boolean(options.withFileTypes);
    this.#exclude = options.exclude;
    if (
      !['function', 'undefined'].includes(typeof (options.exclude ?? undefined)) &&
      !Array.isArray(options.exclude)
    )
      throw argumentError(
        'ERR_INVALID_ARG_TYPE',
        'options.exclude must be a function or an array of patterns',
      );
    const patterns: unknown[] = Array.isArray(pattern) ? pattern : [pattern];
    this.#entersMatches = patterns.every((one) => String(one).endsWith('/'));
    const isAbsolute = (one: unknown): boolean => typeof one === 'string' && path.isAbsolute(one);
    this.runs = [
      { patterns: patterns.filter((one) => !isAbsolute(one)), isAbsolute: false },
      { patterns: patterns.filter(isAbsolute).map((one) => this.#onDisk(one as string)), isAbsolute: true },
    ];
    this.options = {
      ...options,
      cwd: this.#root,
      withFileTypes: true,
      exclude: (entry: Dirent) => this.#skips(entry),
    };
  }

  /** A match as the caller is to get it, in a list that is empty if it is left out. */
  shown(entry: Dirent, isAbsolute: boolean): (Dirent | string)[] {
    const location = this.#locate(entry);
    const { locations } = this.#gate;
    if (!this.#gate.shows(location) || this.#isListedOut(location.real, entry.isDirectory())) return [];
    if (this.#isInExcluded(this.#entersMatches ? location.real : path.dirname(location.real))) return [];
    if (!this.#wantsDirents)
      return [isAbsolute ? location.text : path.relative(this.#root, location.real) || '.'];
    return [Object.assign(entry, { parentPath: locations.absolute(path.dirname(location.real)) })];
  }

  #onDisk(pattern: string): string {
    const { locations } = this.#gate;
    if (!locations.isVirtual) return pattern;
    // In brackets, a character of the root's name is not a wildcard.
    return path.resolve(locations.of('/').real).replace(/[*?[(]/g, '[$&]') + pattern;
  }

  #locate({ parentPath, name }: Dirent): Location {
    const real = path.resolve(this.#root, parentPath, name);
    return this.#gate.locations.at(real, this.#gate.locations.absolute(real));
  }

  #skips(entry: Dirent): boolean {
    const location = this.#locate(entry);
    if (!entry.isFile() && this.#gate.refusal('look-up', location)?.code === 'ignored') return true;
    if (typeof this.#exclude !== 'function') return this.#isListedOut(location.real, entry.isDirectory());
    // The caller's function hears of no hidden name.
    if (!this.#gate.shows(location)) return false;
    if (this.#wantsDirents) return this.#exclude(entry);
    const relative = path.relative(this.#root, location.real);
    return (
      this.#exclude(entry.name) || (entry.isDirectory() && relative !== entry.name && this.#exclude(relative))
    );
  }

  /** Outside `**`, Node asks about a directory only if the process's own has one at the same path. */
  #isInExcluded(directory: string): boolean {
    const relative = path.relative(this.#root, directory);
    if (!this.#exclude || relative === '' || relative.startsWith('..')) return false;
    let isExcluded = this.#excludedDirectories.get(directory);
    if (isExcluded === undefined) {
      const byFunction = typeof this.#exclude === 'function' && !this.#wantsDirents;
      isExcluded =
        this.#isInExcluded(path.dirname(directory)) ||
        (byFunction ? Boolean(this.#exclude(relative)) : this.#isListedOut(directory, true));
      this.#excludedDirectories.set(directory, isExcluded);
    }
    return isExcluded;
  }

  /** Node takes a function or patterns to exclude, but not both. */
  #isListedOut(real: string, isDirectory: boolean): boolean {
    if (!Array.isArray(this.#exclude)) return false;
    const relative = path.relative(this.#root, real);
    return this.#exclude.some((pattern: string) => {
      const name = path.isAbsolute(pattern) ? this.#gate.locations.absolute(real) : relative;
      const glob = path.normalize(pattern).replace(/[\\/]$/, '');
      return path.matchesGlob(name, glob) || (isDirectory && path.matchesGlob(`${name}/`, glob));
    });
  }
}

export function guardGlob(gate: Gate, form: Form, run: AnyFunction): AnyFunction {
  function globSync(pattern: unknown, options: unknown): unknown[] {
    const search = new Search(gate, pattern, options);
    return search.runs.flatMap(({ patterns, isAbsolute }) =>
      (run(patterns, search.options) as Dirent[]).flatMap((entry) => search.shown(entry, isAbsolute)),
    );
  }

  async function* matches(pattern: unknown, options: unknown): AsyncGenerator {
    const search = new Search(gate, pattern, options);
    const glob = Reflect.get(gate.disk.promises, 'glob') as (...args: unknown[]) => AsyncIterable<Dirent>;
    for (const { patterns, isAbsolute } of search.runs)
      for await (const entry of glob(patterns, search.options)) yield* search.shown(entry, isAbsolute);
  }

  function globBack(pattern: unknown, ...rest: unknown[]): void {
    const [options, callback] = typeof rest[0] === 'function' ? [undefined, rest[0]] : rest;
    if (typeof callback !== 'function')
      throw argumentError('ERR_INVALID_ARG_TYPE', 'The last argument must be a callback');
    const collect = async (): Promise<unknown[]> => {
      const found = [];
      for await (const match of matches(pattern, options)) found.push(match);
      return found;
    };
    collect().then(
      (found) => process.nextTick(callback, null, found),
      (error) => process.nextTick(callback, error),
    );
  }

  return { sync: globSync, promise: matches, callback: globBack }[form];
}
