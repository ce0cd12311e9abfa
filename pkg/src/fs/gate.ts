// Puts each use of a path to the guard's method for it.
import type nodeFs from 'node:fs';
import path from 'node:path';
import type { DirentLike, Guard, MoveVerdict, Refusal, Verdict } from '../api.js';
import type { Form, Use } from './functions.js';
import type { Location, Locations } from './locations.js';
import type { Walks } from './walks.js';

export type Disk = typeof nodeFs;

/** The uses that need no other argument to be judged. */
export type PlainUse = Exclude<Use, 'open' | 'name-prefix' | 'link-target'>;

const OPERATIONS = {
  'look-up': 'read_file',
  list: 'list_directory',
  read: 'read_file',
  write: 'write_file',
  'make-directory': 'create_directory',
} as const;

/** How the system fails on a path that it cannot follow either. */
const DEAD_ENDS = ['ELOOP', 'ENAMETOOLONG', 'EACCES'];
const ENDS_AS_DIRECTORY = /[\\/]\.?$/;
const GOES_UP = /(?:^|\/)\.\.(?:\/|$)/;

const isWithin = (inner: string, outer: string): boolean => inner.startsWith(outer + path.sep);

/** The verdict if it is a refusal, naming the path as the caller wrote it. */
function refusalOf(verdict: Verdict | MoveVerdict, ends: readonly Location[]): Refusal | undefined {
  if (verdict.allowed) return undefined;
  const { text } = ends.find(({ asked }) => asked === verdict.path) ?? (ends[0] as Location);
  return { ...verdict, path: text, message: verdict.message.replace(`"${verdict.path}"`, () => `"${text}"`) };
}

export class Gate {
  readonly guard: Guard;
  readonly disk: Disk;
  readonly locations: Locations;
  readonly walks: Walks;

  constructor(guard: Guard, disk: Disk, locations: Locations, walks: Walks) {
    this.guard = guard;
    this.disk = disk;
    this.locations = locations;
    this.walks = walks;
  }

  refusal(use: PlainUse, location: Location, form?: Form): Refusal | undefined {
    if (!location.isText) {
      const message = `path "${location.text}" is not valid: it is not UTF-8`;
      return { allowed: false, code: 'invalid-path', path: location.text, message };
    }
    if (use === 'list' && this.walks.begin(location, form === 'callback')) return undefined;
    if (use === 'write' || use === 'delete') this.walks.end();
    for (const reading of this.#readings(location, use === 'delete')) {
      const { asked } = reading;
      const verdict =
        use === 'delete' ? this.guard.checkDelete(asked) : this.guard.check(OPERATIONS[use], asked);
      const refusal = refusalOf(verdict, [reading]);
      // Such a path reaches no file, so Node may give its own error, or act on the link that loops.
      if (refusal && !(refusal.code === 'unresolvable' && this.#isDeadEnd(reading))) return refusal;
    }
    return undefined;
  }

  /** For a move or a copy whose two ends are each allowed. */
  carryRefusal(
    how: 'move' | 'copy',
    from: Location,
    to: Location,
    dereference: boolean,
  ): Refusal | undefined {
    for (const source of this.#readings(from, true)) {
      for (const target of this.#readings(to, false)) {
        const verdict =
          how === 'move'
            ? this.guard.checkMove(source.asked, target.asked)
            : this.guard.checkCopy(source.asked, target.asked, { dereference });
        const refusal = refusalOf(verdict, [source, target]);
        if (refusal && !(refusal.code === 'unresolvable' && this.#carriesNoTree(how, from, to)))
          return refusal;
      }
    }
    return undefined;
  }

  /** Those of a directory's entries that a listing shows. Throws if the directory is refused. */
  visibleEntries<T extends DirentLike>(directory: Location, entries: T[]): T[] {
    const shown = this.walks.filterEntries(directory, entries);
    if (shown.length === entries.length) return shown;
    const kept = new Set(shown);
    const isLoop = (entry: T): boolean =>
      entry.isSymbolicLink() && this.#isAllowedDeadEnd(this.below(directory, entry.name));
    return entries.filter((entry) => kept.has(entry) || isLoop(entry));
  }

  /** Whether a listing shows the path. */
  shows(location: Location): boolean {
    return this.guard.filter([location.asked]).length > 0 || this.#isAllowedDeadEnd(location);
  }

  below({ text, asked, real, base, isText }: Location, name: string): Location {
    const step = asked.endsWith('/') ? name : `/${name}`;
    return { text: path.join(text, name), asked: asked + step, real: `${real}/${name}`, base, isText };
  }

  /** Where the guard says that a path lands, if it is allowed. */
  landing({ asked }: Location): string | undefined {
    const verdict = this.guard.check('read_file', asked);
    return verdict.allowed ? verdict.resolved : undefined;
  }

  /** What to give the disk for an allowed path. As written, `hidden/../x` would tell whether `hidden` exists. */
  pathToOpen({ asked, real }: Location): string {
    if (!GOES_UP.test(asked)) return real;
    const passed = Array.from(asked.matchAll(/\/\.\.(?=\/|$)/g), ({ index }) => asked.slice(0, index + 1));
    const isHidden = (directory: string): boolean =>
      (this.guard.check('read_file', directory) as Refusal).code === 'ignored';
    return passed.some(isHidden) ? path.normalize(real) : real;
  }

  /** Some of Node's functions drop `link/..` by its letters, and some take `link/` for the tree behind it. */
  #readings(location: Location, isTree: boolean): Location[] {
    const { text, asked, real } = location;
    const readings = [location];
    if (GOES_UP.test(asked)) readings.push(this.locations.at(path.resolve(real), text));
    const behind = isTree && ENDS_AS_DIRECTORY.test(text) ? this.landing(location) : undefined;
    if (behind !== undefined) readings.push(this.locations.at(behind, text));
    return readings;
  }

  #isDeadEnd({ real }: Location): boolean {
    try {
      this.disk.statSync(real, { throwIfNoEntry: false });
      return false;
    } catch (error) {
      return DEAD_ENDS.includes((error as NodeJS.ErrnoException).code as string);
    }
  }

  #isAllowedDeadEnd(location: Location): boolean {
    return this.#isDeadEnd(location) && !this.refusal('look-up', location);
  }

  /** Whether the source is no directory, or Node is sure to fail on it before it changes anything. */
  #carriesNoTree(how: 'move' | 'copy', from: Location, to: Location): boolean {
    if (this.#isDeadEnd(from)) return true;
    if (this.#isDeadEnd(to)) return how === 'copy' || !this.refusal('delete', from);
    const [source, target] = [this.landing(from), this.landing(to)];
    const looksInside = isWithin(path.resolve(to.real), path.resolve(from.real));
    return looksInside && source !== undefined && target !== undefined && isWithin(target, source);
  }
}
