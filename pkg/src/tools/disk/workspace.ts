// The tools' only way to the host. Each method has the guard judge a path, and acts on what it resolved.
import type { Host, Kind, Operation, Refusal, Stat } from '../../api.js';
import type { Pace } from '../../core/pace.js';
import { causeOf } from '../../guard/answers.js';
import type { Request } from '../../guard/request.js';
import { missingDirectoriesRequest, requests, spellsDirectoryRequest } from '../../guard/requests.js';
import type { Runner } from '../../guard/runner.js';
import { type Tree, type TreeOptions, listingRequest } from '../../guard/tree.js';
import { isThenable } from '../../validate.js';
import {
  asFailure,
  diskFailure,
  moveFailure,
  pathFailure,
  refusalFailure,
  unlessCancelled,
} from '../failure.js';
import { type AllowedFile, chunksFrom, holds } from './chunks.js';
import { ReadAhead, chunksOf } from './read-ahead.js';
import { isSameEntry } from './same-entry.js';

export interface WritableFile extends AllowedFile {
  exists: boolean;
  write(bytes: Uint8Array): Promise<void>;
  /** Writes only if the file still holds `previous`, and says whether it did. */
  writeIfUnchanged(bytes: Uint8Array, previous: Uint8Array): Promise<boolean>;
}

export interface Listing extends Omit<Tree, 'resolvedAt'> {
  fileAt(index: number): AllowedFile;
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
    if (operation === 'write_file' && (await this.#spellsDirectory(path)))
      throw pathFailure(path, 'is spelled as a directory. Use create_directory, or name a file.');
    const file = { ...this.#readable(resolved, path), size: stat?.size };
    return {
      ...file,
      exists: stat !== undefined,
      write: (bytes) => this.#create(resolved, path, () => this.#host.write?.(resolved, bytes)),
      writeIfUnchanged: async (bytes, previous) => {
        // Only the host can compare and write in one step, but a host may ignore `previous`.
        if (!(await unlessCancelled(holds(file, previous, this.pace), path, this.pace))) return false;
        this.pace.throwIfAborted();
        try {
          await this.#host.write?.(resolved, bytes, previous);
          return true;
        } catch (error) {
          if (causeOf(error) === 'ECHANGED') return false;
          throw asFailure(error, path);
        }
      },
    };
  }

  async list(operation: Operation, path: string, options: TreeOptions): Promise<Listing> {
    const kind = await this.kindOf(operation, path);
    if (kind !== 'directory') throw diskFailure(path, kind ? 'ENOTDIR' : 'ENOENT');
    const tree = await this.#runner.later(listingRequest(path, options), this.pace);
    const { paths, kindAt, resolvedAt } = tree;
    const regularAt = (index: number): string | undefined =>
      kindAt(index) === 'file' ? resolvedAt(index) : undefined;
    const ahead = this.#hostWaits ? new ReadAhead(this.#host, paths.length, regularAt) : undefined;
    const fileAt = (index: number): AllowedFile => {
      const file = this.#readable(resolvedAt(index), paths[index] as string);
      const early = ahead?.take(index);
      return early ? { ...file, chunks: (buffer) => chunksOf(early, () => file.chunks(buffer)) } : file;
    };
    return { ...tree, fileAt };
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
    const resolved = await this.checkDelete(path);
    const stat = await this.#stat(resolved, path);
    if (stat?.kind !== 'directory') throw diskFailure(path, stat ? 'ENOTDIR' : 'ENOENT');
    const entries = await this.pace.unlessAborted(this.#onDisk(path, () => this.#host.list(resolved)));
    if (entries.length !== 0) throw diskFailure(path, 'ENOTEMPTY');
    this.pace.throwIfAborted();
    await this.#onDisk(path, () => this.#host.removeDirectory?.(resolved));
  }

  /** Throws if the guard refuses. Gives the path to remove, whose last link is not followed. */
  async checkDelete(path: string): Promise<string> {
    return (await this.#allowed(requests.checkDelete(path))).resolved;
  }

  async deleteFile(path: string): Promise<void> {
    const resolved = await this.checkDelete(path);
    const stat = await this.#stat(resolved, path);
    if (!stat) throw diskFailure(path, 'ENOENT');
    if (stat.kind === 'directory')
      throw pathFailure(path, 'is a directory. Delete the files in it, and then use remove_directory.');
    if (await this.#spellsDirectory(path))
      throw pathFailure(
        path,
        'is spelled as a directory, but is a file or a link. End the path with its name.',
      );
    this.pace.throwIfAborted();
    await this.#onDisk(path, () => this.#host.remove?.(resolved));
  }

  async move(source: string, destination: string): Promise<void> {
    const { from, to } = await this.#allowed(requests.checkMove(source, destination));
    const [moved, taken] = await Promise.all([this.#stat(from, source), this.#stat(to, destination)]);
    if (!moved) throw diskFailure(source, 'ENOENT');
    if (moved.kind !== 'directory' && (await this.#spellsDirectory(destination)))
      throw pathFailure(
        destination,
        "is spelled as a directory. Give the file's whole new path, name included.",
      );
    if (taken && !(await unlessCancelled(isSameEntry(this.#host, from, to), destination, this.pace)))
      throw diskFailure(destination, 'EEXIST');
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
    if (!verdict.allowed) throw refusalFailure(verdict);
    return verdict;
  }

  /** Whether a path ends in a separator, `.` or `..`, and so cannot be meant for a file. */
  #spellsDirectory(path: string): Promise<boolean> {
    return this.#runner.later(spellsDirectoryRequest(path), this.pace);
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
