// `watch` and `watchFile`. Each event is judged when it comes, by the rules as they then are.
import { on } from 'node:events';
import type { FSWatcher } from 'node:fs';
import path from 'node:path';
import { Call, type Options, absentPath, optionsOf } from './call.js';
import type { AnyFunction } from './forms.js';
import { FUNCTIONS, type Signature } from './functions.js';
import type { Gate } from './gate.js';
import type { Location } from './locations.js';
import { type Encoded, decode, encode } from './results.js';

/** Elsewhere, Node watches a tree by opening each directory in it. */
const SYSTEM_WATCHES_TREES = process.platform === 'darwin' || process.platform === 'win32';

type Report = (event: string, name: string) => void;

/** `undefined` if nothing is there. */
function isDirectory({ disk }: Gate, { real }: Location): boolean | undefined {
  try {
    return disk.lstatSync(real).isDirectory();
  } catch {
    return undefined;
  }
}

/** What is gone may have been a directory, which more rules hide. */
function isShown(gate: Gate, location: Location): boolean {
  const isGone = isDirectory(gate, location) === undefined;
  return gate.shows(location) && (!isGone || gate.shows(gate.below(location, '')));
}

/** Watches the visible directories below one that is itself watched, as they come and go. */
class Subdirectories {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #gate: Gate;
  readonly #top: Location;
  readonly #report: Report;
  readonly #fail: (error: unknown) => void;
  #isStopped = false;

  constructor(gate: Gate, top: Location, report: Report, fail: (error: unknown) => void) {
    this.#gate = gate;
    this.#top = top;
    this.#report = report;
    this.#fail = fail;
  }

  /** `name` is from the top, and something has happened to it. */
  update(name: string): void {
    const location = this.#gate.below(this.#top, name);
    if (this.#gate.guard.isIgnoreFile(location.asked)) this.scan(path.dirname(name), false);
    // A directory of the same name may be another than the one that is watched.
    const wasWatched = this.#watchers.has(name);
    this.#forget(name);
    if (isDirectory(this.#gate, location) && this.#gate.shows(location)) this.scan(name, !wasWatched);
  }

  /** In a new directory, entries may have been made before it was watched, so they are reported. */
  scan(directory: string, isNew: boolean): void {
    if (this.#isStopped) return;
    const { disk } = this.#gate;
    const location = this.#gate.below(this.#top, directory);
    try {
      if (directory !== '.' && !this.#watchers.has(directory)) this.#watch(directory, location);
      // A scan may be for new rules, which a walk's session would not see.
      this.#gate.walks.end();
      const entries = disk.readdirSync(location.real, { withFileTypes: true });
      for (const entry of this.#gate.visibleEntries(location, entries)) {
        const name = path.join(directory, entry.name);
        if (isNew && !this.#isStopped) this.#report('rename', name);
        if (entry.isDirectory()) this.scan(name, isNew);
      }
    } catch (error) {
      const isGone = !isDirectory(this.#gate, location) || !this.#gate.shows(location);
      if (!isGone) this.#fail(error);
    }
  }

  stop(): void {
    this.#isStopped = true;
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  /** Stops watching a directory and those below it. */
  #forget(directory: string): void {
    if (!this.#watchers.has(directory)) return;
    for (const [name, watcher] of this.#watchers) {
      if (!`${name}/`.startsWith(`${directory}/`)) continue;
      watcher.close();
      this.#watchers.delete(name);
    }
  }

  #watch(directory: string, location: Location): void {
    // What happens to the directory itself comes under its own name, as if to an entry. Its parent reports that.
    const ownName = path.basename(directory);
    const hasNamesake = (): boolean =>
      isDirectory(this.#gate, this.#gate.below(location, ownName)) !== undefined;
    let hadNamesake = hasNamesake();
    const watcher = this.#gate.disk.watch(location.real, { persistent: false }, (event, entry) => {
      if (entry === null) return;
      if (entry === ownName) {
        const before = hadNamesake;
        hadNamesake = hasNamesake();
        if (!before && !hadNamesake) return;
      }
      this.#report(event, path.join(directory, entry));
      this.update(path.join(directory, entry));
    });
    this.#watchers.set(directory, watcher.on('error', this.#fail));
  }
}

/** The `ignore` option of newer Nodes, which would not see the names below the top. */
function isIgnoredBy(ignore: unknown, name: string): boolean {
  if (Array.isArray(ignore)) return ignore.some((one) => isIgnoredBy(one, name));
  if (typeof ignore === 'string')
    return path.matchesGlob(ignore.includes('/') ? name : path.basename(name), ignore);
  return ignore instanceof RegExp ? ignore.test(name) : typeof ignore === 'function' && ignore(name);
}

export function watch(gate: Gate, given: unknown, ...rest: unknown[]): FSWatcher {
  const listener = rest.find((arg) => typeof arg === 'function') as AnyFunction | undefined;
  const options = optionsOf(rest[0] === listener ? undefined : rest[0]);
  const call = new Call(gate, 'watch', FUNCTIONS.watch as Signature, 'sync', [given]);
  call.judge();
  const { location } = call;
  const isOfDirectory = isDirectory(gate, gate.below(location, '.')) === true;
  const isOwnTree = options.recursive === true && !SYSTEM_WATCHES_TREES;
  let watcher: FSWatcher;
  try {
    const own = isOwnTree ? { ...options, recursive: false } : options;
    watcher = gate.disk.watch(call.args[0] as string, own);
  } catch (error) {
    throw call.respell(error);
  }

  const emit = watcher.emit.bind(watcher);
  const report: Report = (event, name) => {
    if (!isIgnoredBy(options.ignore, name) && isShown(gate, gate.below(location, name)))
      emit('change', event, encode(name, options.encoding));
  };
  const fail = (error: unknown): void => process.nextTick(emit, 'error', call.respell(error));
  const tree = isOwnTree && isOfDirectory ? new Subdirectories(gate, location, report, fail) : undefined;
  tree?.scan('.', false);
  watcher.emit = (type: string | symbol, ...args: unknown[]): boolean => {
    if (type !== 'change') return emit(type, ...args);
    const [, encoded] = args as [string, Encoded | null];
    const name = isOfDirectory && encoded ? decode(encoded, options.encoding) : undefined;
    const isVisible =
      name === undefined ? !gate.refusal('look-up', location) : isShown(gate, gate.below(location, name));
    const wasHeard = isVisible && emit(type, ...args);
    if (name !== undefined) tree?.update(name);
    return wasHeard;
  };
  const close = watcher.close.bind(watcher);
  watcher.close = () => {
    tree?.stop();
    close();
  };
  return listener ? watcher.on('change', listener) : watcher;
}

/** `promises.watch`. */
export async function* watchEvents(gate: Gate, given: unknown, givenOptions?: unknown): AsyncGenerator {
  const { signal, ...options }: Options = optionsOf(givenOptions);
  const watcher = watch(gate, given, options);
  try {
    for await (const [eventType, filename] of on(watcher, 'change', { signal: signal as AbortSignal }))
      yield Object.assign(Object.create(null), { eventType, filename });
  } finally {
    watcher.close();
  }
}

export function watchFile(gate: Gate, given: unknown, ...rest: unknown[]): unknown {
  const call = new Call(gate, 'watchFile', FUNCTIONS.watchFile as Signature, 'sync', [given]);
  call.judge();
  const isAbsent = call.args[0] === absentPath(call.location);
  const guarded = rest.map((listener) => {
    if (typeof listener !== 'function' || isAbsent) return listener;
    const whileVisible = (...stats: unknown[]): unknown =>
      gate.refusal('look-up', call.location) ? undefined : listener(...stats);
    // By this property `removeListener` knows a wrapper, as it does that of `once`.
    return Object.assign(whileVisible, { listener });
  });
  return (gate.disk.watchFile as AnyFunction)(call.args[0], ...guarded);
}

export function unwatchFile(gate: Gate, given: unknown, listener?: unknown): void {
  const location = gate.locations.of(given);
  for (const watched of [gate.pathToOpen(location), absentPath(location)])
    (gate.disk.unwatchFile as AnyFunction)(watched, listener);
}
