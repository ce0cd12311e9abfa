// A supplied layout on the JavaScript side: its files' contents, and the changes from which wasm's copy is built.
import { Guard as WasmGuard, layoutList, layoutStat } from '../../wasm/agentsignore.js';
import type { Contents, GuardOptions, Host, Kind, LayoutChange, Stat } from '../api.js';
import { Handle } from '../core/handle.js';
import { sendStrings, toBytes } from '../core/inbox.js';
import { inWasm } from '../core/instance.js';
import { hostError } from '../hosts/conventions.js';
import * as validate from '../validate.js';
import { MAX_READ_BYTES } from './answers.js';
import { plainRequest } from './request.js';
import { Runner } from './runner.js';

/** The changes are merged into one when they have this many more keys than the layout had. */
const SPARE_KEYS = 4096;

/** A change as the core takes it. */
interface Change {
  /** The removed keys, the files, the directories, and each link followed by its target. */
  keys: string[];
  counts: [removed: number, files: number, directories: number, firstFile: number];
}

function send(guard: WasmGuard, { keys, counts }: Change): void {
  sendStrings(keys);
  guard.update(...counts);
}

export class SuppliedLayout {
  readonly runner: Runner;
  /** By the number that the core knows a file by. */
  #contents: Contents[] = [];
  /** The first is a whole layout. Wasm's copy may be freed at any time, and is then built from these. */
  #changes: Change[];
  #keysChanged = 0;

  constructor(layout: LayoutChange, { extraRules, ...settings }: GuardOptions) {
    this.#changes = [this.#record(layout)];
    const extra = extraRules === undefined ? undefined : toBytes(extraRules);
    const read = (file: number): Uint8Array => this.#bytesOf(file).subarray(0, MAX_READ_BYTES);
    const build = (): WasmGuard => {
      const guard = WasmGuard.onLayout(settings, extra, this.#keysAtFirst + (this.#keysAtFirst >> 3), read);
      try {
        for (const change of this.#changes) send(guard, change);
        return guard;
      } catch (error) {
        if (!(error instanceof Error)) guard.free();
        throw error;
      }
    };
    this.runner = new Runner(new Handle(build), settings);
  }

  get #keysAtFirst(): number {
    return (this.#changes[0] as Change).keys.length;
  }

  /** A change that throws is not made at all. */
  update(layoutChange: LayoutChange): void {
    const { handle } = this.runner;
    const change = this.#record(layoutChange);
    try {
      inWasm(() => send(handle.get(), change));
    } catch (error) {
      handle.free();
      throw error;
    }
    this.#changes.push(change);
    this.#keysChanged += change.keys.length + 1;
    if (this.#keysChanged > this.#keysAtFirst + SPARE_KEYS) this.#merge();
  }

  /** The layout as an unguarded disk. */
  host(cwd: string): Host {
    const find = (path: string): [Kind, string?] | null =>
      this.runner.now(plainRequest((guard, now) => layoutStat(guard, now, path)));
    return {
      cwd,
      stat(path): Stat | undefined {
        const [kind, detail] = find(path) ?? [];
        return kind && (kind === 'symlink' ? { kind, target: detail } : { kind });
      },
      list: (path) =>
        this.runner
          .now(plainRequest<[string, Kind][]>((guard, now) => layoutList(guard, now, path)))
          .map(([name, kind]) => ({ name, kind })),
      read: (path) => {
        const [kind, number] = find(path) ?? [];
        if (kind !== 'file') throw hostError(kind ? 'ENOTFILE' : 'ENOENT');
        return this.#bytesOf(Number(number));
      },
    };
  }

  #bytesOf(file: number): Uint8Array {
    const contents = this.#contents[file] as Contents;
    return typeof contents === 'string' ? toBytes(contents) : contents;
  }

  /** Checks a change's types, and keeps its files' contents as they are now. */
  #record({ files = {}, symlinks = {}, directories = [], remove = [] }: LayoutChange): Change {
    const names = Object.keys(files);
    const links = Object.entries(symlinks);
    for (const [name, target] of links) validate.expect(target, validate.string, `symlinks["${name}"]`);
    const firstFile = this.#contents.length;
    for (const name of names) {
      const contents = files[name] as Contents;
      if (typeof contents !== 'string') validate.expect(contents, validate.contents, `files["${name}"]`);
      this.#contents.push(typeof contents === 'string' ? contents : toBytes(contents));
    }
    return {
      keys: remove.concat(names, directories, links.flat()),
      counts: [remove.length, names.length, directories.length, firstFile],
    };
  }

  /** Puts the layout as it now is in the place of its history, so that memory does not grow with the changes. */
  #merge(): void {
    const { handle } = this.runner;
    const keys: (string | number | null)[] = inWasm(() => handle.get().layoutKeys());
    const files: Record<string, Contents> = {};
    const symlinks: Record<string, string> = {};
    const directories: string[] = [];
    for (let at = 0; at < keys.length; at += 2) {
      const [key, item] = [keys[at] as string, keys[at + 1]];
      if (typeof item === 'number') files[key] = this.#contents[item] as Contents;
      else if (typeof item === 'string') symlinks[key] = item;
      else directories.push(key);
    }
    this.#contents = [];
    this.#changes = [this.#record({ files, symlinks, directories })];
    this.#keysChanged = 0;
    handle.free();
  }
}
