// A just-bash file system behind a guard. Each method asks the guard what the same function of `guardFs` does.
import type { AsyncGuard, Awaitable, BashFs, Entry, Guard, MoveVerdict, Refusal, Verdict } from '../api.js';
import { Turns } from '../fs/turns.js';
import { entriesOf } from './bash-host.js';

type Method = (...args: unknown[]) => Promise<unknown>;
/** The verdicts that a call needs, given its first two arguments as absolute paths. */
type Checks = (path: string, second: string) => Awaitable<Verdict | MoveVerdict>[];

/** To these, what is hidden is absent. */
const LOOK_UPS = ['lstat', 'readlink', 'realpath', 'stat', 'readdir', 'readdirWithFileTypes'];
/** These take two paths, and can make a path lead somewhere else. */
const PAIRS = ['cp', 'link', 'mv', 'symlink'];

function checksOf(guard: Guard | AsyncGuard): Record<string, Checks> {
  const read: Checks = (path) => [guard.check('read_file', path)];
  const write: Checks = (path) => [guard.check('write_file', path)];
  const list: Checks = (path) => [guard.check('list_directory', path)];
  return {
    exists: read,
    lstat: read,
    readFile: read,
    readFileBuffer: read,
    readFileBytes: read,
    readlink: read,
    realpath: read,
    stat: read,
    readdir: list,
    readdirWithFileTypes: list,
    appendFile: write,
    chmod: write,
    createExclusive: write,
    utimes: write,
    writeFile: write,
    mkdir: (path) => [guard.check('create_directory', path)],
    rm: (path) => [guard.checkDelete(path)],
    // Some of its file systems copy a link, and some what the link leads to.
    cp: (from, to) => [guard.checkCopy(from, to, { dereference: true })],
    link: (from, to) => [guard.check('write_file', from), guard.check('write_file', to)],
    mv: (from, to) => [guard.checkMove(from, to)],
    symlink: (target, link) => [guard.check('write_file', link), guard.check('read_file', target)],
  };
}

/**
 * just-bash tells errors apart by how their messages start. When a redirection fails, it turns a `RangeError`
 * into a failed command with that message, and any other error into a rejection of `exec`.
 */
function errorOf(name: string, path: string, { code, message }: Refusal): Error {
  return code === 'ignored' && LOOK_UPS.includes(name)
    ? Object.assign(new Error(`ENOENT: no such file or directory, ${name} '${path}'`), { code: 'ENOENT' })
    : Object.assign(new RangeError(`EACCES: permission denied, ${message}`), { code: 'EACCES' });
}

export function guardedBashFs(fs: BashFs, guard: Guard | AsyncGuard): object {
  const turns = new Turns();
  const absolute = (path: unknown): string => fs.resolvePath('/', path as string);
  const visible = async (directory: unknown): Promise<Entry[]> =>
    guard.filterEntries(directory as string, await entriesOf(fs, directory as string));
  const listings: Record<string, Method> = {
    readdir: async (directory) => (await visible(directory)).map(({ name }) => name),
    readdirWithFileTypes: async (directory) =>
      (await visible(directory)).map(({ name, kind }) => ({
        name,
        isFile: kind === 'file',
        isDirectory: kind === 'directory',
        isSymbolicLink: kind === 'symlink',
      })),
  };

  async function call(name: string, checks: Checks, run: Method, args: unknown[]): Promise<unknown> {
    const paths = args.slice(0, PAIRS.includes(name) ? 2 : 1).map(absolute);
    let first = paths[0] as string;
    const second = paths[1] as string;
    if (name === 'symlink') {
      // A target is stored as it was written, and read from the link's directory.
      const target = (paths[0] = args[0] as string);
      first = target.startsWith('/') ? target : second.replace(/[^/]*$/, () => target);
    }
    const refusal = (await Promise.all(checks(first, second))).find((verdict) => !verdict.allowed);
    if (!refusal) return run(...paths, ...args.slice(paths.length));
    if (name === 'exists') return false;
    throw errorOf(name, first, refusal);
  }

  const guarded: Record<string, unknown> = {
    resolvePath: (base: string, path: string) => fs.resolvePath(base, path),
    // It cannot wait for a verdict, and the interface lets it be empty.
    getAllPaths: () => [],
  };
  for (const [name, checks] of Object.entries(checksOf(guard))) {
    const run = listings[name] ?? (Reflect.get(fs, name) as Method | undefined)?.bind(fs);
    if (run)
      guarded[name] = (...args: unknown[]) =>
        turns.run(PAIRS.includes(name), () => call(name, checks, run, args));
  }
  return guarded;
}
