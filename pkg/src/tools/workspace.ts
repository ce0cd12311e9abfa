// The tools' only way to the host. Each method has the guard judge a path, and acts on what it resolved.
import type { Host, Kind, Operation, Refusal, Stat } from '../api.js';
import type { Pace } from '../core/pace.js';
import { KINDS } from '../guard/answers.js';
import {
  type Request,
  missingDirectoriesRequest,
  pathsOf,
  requests,
  treeRequest,
} from '../guard/requests.js';
import type { Runner } from '../guard/runner.js';
import { isThenable } from '../validate.js';
import { type AllowedFile, chunksFrom } from './chunks.js';
import { ToolFailure, asFailure, diskFailure, moveFailure } from './failure.js';
import { ReadAhead, chunksOf } from './read-ahead.js';

export interface WritableFile extends AllowedFile {
  /** Undefined if the file is not there yet. */
  stat: Stat | undefined;
  write(bytes: Uint8Array): Promise<void>;
}

export interface Listing {
  paths: string[];
  /** What each path starts with. */
  prefix: string;
  kindAt(index: number): Kind;
  fileAt(index: number): AllowedFile;
  gitignored: number;
  unreadable: number;
}

export class Workspace {
  readonly pace: Pace;
  readonly #host: Host;
  readonly #runner: Runner;
  /** Whether the host has answered with a promise. One that does not is fastest asked one file at a time. */
  #hostWaits = false;

  constructor(host: Host, runner: Runner, pace: Pace) {
    this.#host = host;
    this.#runner = runner;
    this.pace = pace;
  }

  /** What is at a path, through any links; undefined if nothing is. */
  async kindOf(operation: Operation, path: string): Promise<Kind | undefined> {
    const { resolved } = await this.#allowed(requests.check(operation, path));
    return (await this.#stat(resolved, path))?.kind;
  }

  /** A regular file that exists, or for `write_file` one that may be made. */
  async file(operation: Operation, path: string): Promise<WritableFile> {
    const { resolved } = await this.#allowed(requests.check(operation, path));
    const stat = await this.#stat(resolved, path);
    if (stat && stat.kind !== 'file')
      throw diskFailure(path, stat.kind === 'directory' ? 'EISDIR' : 'ENOTFILE');
    if (!stat && operation !== 'write_file') throw diskFailure(path, 'ENOENT');
    const write = (bytes: Uint8Array): Promise<void> =>
      this.#create(resolved, path, () => this.#host.write?.(resolved, bytes));
    return { ...this.#readable(resolved, path), stat, write };
  }

  async list(
    operation: Operation,
    path: string,
    options: { maxDepth?: number; excludes?: string },
  ): Promise<Listing> {
    const kind = await this.kindOf(operation, path);
    if (kind !== 'directory') throw diskFailure(path, kind ? 'ENOTDIR' : 'ENOENT');
    const [tree, kinds] = await this.#runner.later(treeRequest(path, options), this.pace);
    const { prefix, realPrefix, separator, gitignored, unreadable } = tree;
    const paths = pathsOf(tree);
    const kindAt = (index: number): Kind => KINDS[kinds[index] as number] as Kind;
    const resolvedAt = (index: number): string => {
      const below = (paths[index] as string).slice(prefix.length);
      return realPrefix + (separator === '/' ? below : below.replaceAll('/', separator));
    };
    const regularAt = (index: number): string | undefined =>
      kindAt(index) === 'file' ? resolvedAt(index) : undefined;
    const ahead = this.#hostWaits ? new ReadAhead(this.#host, paths.length, regularAt) : undefined;
    const fileAt = (index: number): AllowedFile => {
      const file = this.#readable(resolvedAt(index), paths[index] as string);
      const early = ahead?.take(index);
      return early ? { ...file, chunks: (buffer) => chunksOf(early, () => file.chunks(buffer)) } : file;
    };
    return { paths, prefix, kindAt, fileAt, gitignored, unreadable };
  }

  /** Says whether it had to be made. */
  async createDirectory(path: string): Promise<boolean> {
    const { resolved } = await this.#allowed(requests.check('create_directory', path));
    const stat = await this.#stat(resolved, path);
    if (stat && stat.kind !== 'directory') throw diskFailure(path, 'EEXIST');
    if (!stat) await this.#create(resolved, path, () => this.#host.createDirectory?.(resolved));
    return !stat;
  }

  async removeDirectory(path: string): Promise<void> {
    await this.#allowed(requests.check('remove_directory', path));
    // A link to a directory must not take that directory with it.
    const { resolved } = await this.#allowed(requests.checkDelete(path));
    const stat = await this.#stat(resolved, path);
    if (stat?.kind !== 'directory') throw diskFailure(path, stat ? 'ENOTDIR' : 'ENOENT');
    const entries = await this.pace.unlessAborted(this.#onDisk(path, () => this.#host.list(resolved)));
    if (entries.length !== 0) throw diskFailure(path, 'ENOTEMPTY');
    this.pace.throwIfAborted();
    await this.#onDisk(path, () => this.#host.removeDirectory?.(resolved));
  }

  async move(source: string, destination: string): Promise<void> {
    const { from, to } = await this.#allowed(requests.checkMove(source, destination));
    const [moved, taken] = await Promise.all([this.#stat(from, source), this.#stat(to, destination)]);
    if (!moved) throw diskFailure(source, 'ENOENT');
    if (taken) throw diskFailure(destination, 'EEXIST');
    await this.#create(to, destination, async () => {
      try {
        await this.#host.rename?.(from, to);
      } catch (error) {
        throw moveFailure(error, source, destination);
      }
    });
  }

  async #allowed<Allowed extends { allowed: true }>(request: Request<Allowed | Refusal>): Promise<Allowed> {
    const verdict = await this.#runner.later(request, this.pace);
    if (!verdict.allowed) throw new ToolFailure(verdict.message, verdict.code);
    return verdict;
  }

  async #onDisk<T>(path: string, work: () => T | PromiseLike<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw asFailure(error, path);
    }
  }

  #stat(resolved: string, path: string): Promise<Stat | undefined> {
    const ask = (): ReturnType<Host['stat']> => {
      const answer = this.#host.stat(resolved);
      this.#hostWaits ||= isThenable(answer);
      return answer;
    };
    return this.pace.unlessAborted(this.#onDisk(path, ask));
  }

  #readable(resolved: string, path: string): AllowedFile {
    return { path, chunks: (buffer) => chunksFrom(this.#host, resolved, buffer) };
  }

  /** Makes the missing parents for `make`, and takes them away again if it fails. */
  async #create(resolved: string, path: string, make: () => unknown): Promise<void> {
    const missing = await this.#runner.later(missingDirectoriesRequest(resolved), this.pace);
    if (missing[0] && (await this.#stat(missing[0], path))) throw diskFailure(path, 'ENOTDIR');
    this.pace.throwIfAborted();
    const made: string[] = [];
    try {
      for (const directory of missing) {
        // A host without `createDirectory` makes parents as it writes, if at all.
        await this.#host.createDirectory?.(directory);
        made.push(directory);
      }
      await make();
    } catch (error) {
      for (const directory of made.toReversed())
        await this.#onDisk(path, () => this.#host.removeDirectory?.(directory)).catch(() => undefined);
      throw asFailure(error, path);
    }
  }
}
