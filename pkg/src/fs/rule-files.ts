// Tells cheaply whether the ignore files that apply below a directory are as they were. It reads no rules.
import path from 'node:path';
import type { DirentLike } from '../api.js';
import type { Fs } from '../hosts/node-fs.js';

/** A file changed this recently may change again without its times showing it, as on FAT. */
const COARSEST_CLOCK_MS = 2000;

/** A place where an ignore file is or could be, and what was there. */
interface Place {
  file: string;
  stamp: string | undefined;
  /** Whether the stamp holds the file's contents too. */
  isRecent: boolean;
}

const absent = (file: string): Place => ({ file, stamp: undefined, isRecent: false });

export class RuleFiles {
  readonly #disk: Fs;
  readonly #names: readonly string[];
  /** For each noted directory, the places in it and above it. */
  readonly #places = new Map<string, readonly Place[]>();

  constructor(disk: Fs, names: readonly string[]) {
    this.#disk = disk;
    this.#names = names;
  }

  /** Call it before the rules are read. `entries` are all that the directory holds, and it must be no link. */
  note(directory: string, entries: readonly DirentLike[]): void {
    const own = this.#names.map((name) => {
      // Only a name of the same length can be this one in another case.
      const mayBeThere = entries.some((entry) => entry.name.length === name.length);
      const file = `${directory}/${name}`;
      return mayBeThere ? this.#look(file) : absent(file);
    });
    this.#places.set(directory, [...own, ...this.#placesFrom(path.dirname(directory))]);
  }

  /** Whether an ignore file above a directory was made, changed or removed since it was first noted. */
  haveChangedAbove(directory: string): boolean {
    return this.#placesFrom(path.dirname(directory)).some(({ file, stamp, isRecent }) =>
      stamp === undefined ? this.#disk.existsSync(file) : this.#stampOf(file, isRecent) !== stamp,
    );
  }

  forget(): void {
    this.#places.clear();
  }

  /** The places in a directory and above it, also above where a link leads. */
  #placesFrom(directory: string): readonly Place[] {
    const known = this.#places.get(directory);
    if (known) return known;
    const above = [path.dirname(directory), this.#targetOf(directory)].flatMap((next) =>
      next === directory ? [] : this.#placesFrom(next),
    );
    const own = this.#names.map((name) => this.#look(`${directory}/${name}`));
    const places = [...new Set([...own, ...above])];
    this.#places.set(directory, places);
    return places;
  }

  #targetOf(directory: string): string {
    try {
      return this.#disk.lstatSync(directory).isSymbolicLink()
        ? this.#disk.realpathSync(directory)
        : directory;
    } catch {
      return directory;
    }
  }

  #look(file: string): Place {
    if (!this.#disk.existsSync(file)) return absent(file);
    const changed = this.#disk.statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity;
    const isRecent = Date.now() - changed < COARSEST_CLOCK_MS;
    return { file, stamp: this.#stampOf(file, isRecent), isRecent };
  }

  #stampOf(file: string, withContents: boolean): string {
    try {
      const stats = this.#disk.statSync(file);
      const contents = withContents && stats.isFile() ? this.#disk.readFileSync(file, 'utf8') : '';
      return `${stats.ino} ${stats.size} ${stats.ctimeMs} ${contents}`;
    } catch (error) {
      // The guard says what a file that cannot be read means.
      return String((error as NodeJS.ErrnoException).code);
    }
  }
}
