// `readdir` and `opendir`. Node lists one directory at a time, so that a hidden one is never opened.
import type { Dir, Dirent } from 'node:fs';
import path from 'node:path';
import { AgentsIgnoreError } from '../shared.js';
import { isBytes } from '../validate.js';
import { type Call, optionsOf } from './call.js';
import { accessError, respellError } from './errors.js';
import type { Hooks } from './forms.js';
import type { Location } from './locations.js';
import { type Encoded, encode } from './results.js';

/** Its name is text, or bytes if the caller wants another encoding than UTF-8. */
type RawEntry = Dirent<string> | Dirent<Buffer>;

interface Directory {
  location: Location;
  /** From the directory that was asked for. */
  prefix: string;
}

/** After Node 20, a recursive listing of `Dirent`s follows links, as one of names always has. */
const DIRENTS_FOLLOW_LINKS = Number.parseInt(process.versions.node) > 20;

const isUtf8 = (encoding: unknown): boolean => !encoding || encoding === 'utf8' || encoding === 'utf-8';

/** Leaves a wrong value in place, for Node to throw on. */
function askForOneLevel(call: Call): void {
  const given = call.given[1];
  if (!['object', 'string', 'undefined'].includes(typeof given)) return;
  const { recursive, encoding, bufferSize = 32 } = optionsOf(given);
  call.args[1] = {
    bufferSize,
    withFileTypes: true,
    recursive: recursive === true ? false : recursive,
    encoding: isUtf8(encoding) ? 'utf8' : Buffer.isEncoding(encoding as string) ? 'buffer' : encoding,
  };
}

/** The entries that may be shown, with their names still as the disk gave them. */
function visible(call: Call, directory: Location, entries: RawEntry[]): RawEntry[] {
  try {
    if (typeof entries[0]?.name !== 'object') return call.gate.visibleEntries(directory, entries as Dirent[]);
    const named = entries.map((entry) => ({
      entry,
      name: String(entry.name),
      isFile: () => entry.isFile(),
      isDirectory: () => entry.isDirectory(),
      isSymbolicLink: () => entry.isSymbolicLink(),
    }));
    return call.gate.visibleEntries(directory, named).map(({ entry }) => entry);
  } catch (error) {
    if (!(error instanceof AgentsIgnoreError)) throw error;
    throw accessError(error, 'scandir', [directory.text]);
  }
}

/** One call's listing: the directories still to read, and what has been found. */
class Listing {
  readonly found: (RawEntry | Encoded)[] = [];
  readonly directories: Directory[] = [];
  readonly #call: Call;
  readonly #encoding: unknown;
  readonly #isRecursive: boolean;
  readonly #wantsDirents: boolean;
  readonly #followsLinks: boolean;

  constructor(call: Call, kind: 'readdir' | 'opendir', entries: RawEntry[]) {
    const { encoding, recursive, withFileTypes } = optionsOf(call.given[1]);
    this.#call = call;
    this.#encoding = encoding;
    this.#isRecursive = Boolean(recursive);
    this.#wantsDirents = kind === 'opendir' || Boolean(withFileTypes);
    this.#followsLinks = kind === 'readdir' && (!withFileTypes || DIRENTS_FOLLOW_LINKS);
    this.add({ location: { ...call.location, real: call.args[0] as string }, prefix: '' }, entries);
  }

  add({ location, prefix }: Directory, entries: RawEntry[]): void {
    const [given] = this.#call.given;
    const parentPath = prefix === '' && isBytes(given) ? given : location.text;
    for (const entry of visible(this.#call, location, entries)) {
      const name = String(entry.name);
      if (this.#isRecursive && this.#leadsOn(location, name, entry))
        this.directories.push({
          location: this.#call.gate.below(location, name),
          prefix: prefix + name + path.sep,
        });
      if (this.#wantsDirents) this.found.push(this.#dirent(entry, parentPath));
      else this.found.push(this.#encoded(prefix === '' ? entry.name : prefix + name));
    }
  }

  /** Reads one of `directories`, with the caller's spelling in an error. */
  static read<T>({ location }: Directory, read: (real: string) => T): T {
    const fail = (error: unknown): never => {
      throw respellError(error, () => location.text);
    };
    try {
      const result = read(location.real);
      return result instanceof Promise ? (result.catch(fail) as T) : result;
    } catch (error) {
      return fail(error);
    }
  }

  #leadsOn(directory: Location, name: string, entry: RawEntry): boolean {
    if (!entry.isSymbolicLink()) return entry.isDirectory();
    const { disk } = this.#call.gate;
    const link = `${directory.real}/${name}`;
    return this.#followsLinks && disk.existsSync(link) && disk.statSync(link).isDirectory();
  }

  #encoded(name: Encoded): Encoded {
    return isUtf8(this.#encoding) ? name : encode(name, this.#encoding);
  }

  #dirent(entry: RawEntry, parentPath: unknown): RawEntry {
    const fields = entry as unknown as Record<string, unknown>;
    fields.name = this.#encoded(entry.name);
    if (fields.parentPath === parentPath) return entry;
    fields.parentPath = parentPath;
    // Its older name.
    if (Object.hasOwn(fields, 'path')) fields.path = parentPath;
    return entry;
  }
}

export const readdirHooks: Hooks = {
  before: askForOneLevel,
  after(entries: RawEntry[], call: Call) {
    const listing = new Listing(call, 'readdir', entries);
    const { disk } = call.gate;
    const options = call.args[1] as { withFileTypes: true };
    if (call.form !== 'sync' && listing.directories.length > 0) return readLater(listing, call);
    for (const directory of listing.directories)
      listing.add(
        directory,
        Listing.read(directory, (real) => disk.readdirSync(real, options)),
      );
    return listing.found;
  },
};

async function readLater(listing: Listing, { gate, args }: Call): Promise<unknown> {
  const read = (real: string): Promise<Dirent[]> =>
    gate.disk.promises.readdir(real, args[1] as { withFileTypes: true });
  for (const directory of listing.directories) listing.add(directory, await Listing.read(directory, read));
  return listing.found;
}

function drain(dir: Dir): Dirent[] {
  const entries = [];
  for (let entry = dir.readSync(); entry; entry = dir.readSync()) entries.push(entry);
  return entries;
}

/** Gives each entry, and opens a directory only when those before it have run out. */
function* entriesOf(listing: Listing, { gate, args }: Call): Generator<unknown, undefined> {
  const read = (real: string): Dirent[] => {
    const dir = gate.disk.opendirSync(real, args[1] as object);
    try {
      return drain(dir);
    } finally {
      dir.closeSync();
    }
  };
  yield* listing.found.splice(0);
  for (const directory of listing.directories) {
    listing.add(directory, Listing.read(directory, read));
    yield* listing.found.splice(0);
  }
}

/** The result is Node's own `Dir`, emptied, which still closes and tells when it is closed. */
export const opendirHooks: Hooks = {
  before: askForOneLevel,
  after(dir: Dir, call: Call) {
    let listed: Generator<unknown, undefined>;
    try {
      listed = entriesOf(new Listing(call, 'opendir', drain(dir)), call);
    } catch (error) {
      dir.closeSync();
      throw call.respell(error);
    }
    const throwIfClosed = dir.readSync.bind(dir);
    function readSync(): unknown {
      throwIfClosed();
      return listed.next().value ?? null;
    }
    function read(callback?: (error: unknown, entry?: unknown) => void): Promise<unknown> | undefined {
      if (callback) throwIfClosed();
      const next = new Promise((resolve) => resolve(readSync()));
      if (!callback) return next;
      next.then(
        (entry) => process.nextTick(callback, null, entry),
        (error) => process.nextTick(callback, error),
      );
      return undefined;
    }
    async function* entries(): AsyncGenerator {
      try {
        for (let entry = readSync(); entry; entry = readSync()) yield entry;
      } finally {
        await dir.close();
      }
    }
    const spelled = isBytes(call.given[0]) ? call.given[0] : call.location.text;
    const members = { path: spelled, read, readSync, entries, [Symbol.asyncIterator]: entries };
    for (const key of Reflect.ownKeys(members))
      Object.defineProperty(dir, key, {
        value: Reflect.get(members, key),
        configurable: true,
        writable: true,
      });
    return dir;
  },
};
