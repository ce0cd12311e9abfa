// The three ways to get a guard.
import { Guard as WasmGuard } from '../../wasm/agentsignore.js';
import type { AsyncGuard, Contents, Entry, Guard, GuardOptions, Host, Layout } from '../api.js';
import { Handle, dispose } from '../core/handle.js';
import { sendStrings, toBytes } from '../core/inbox.js';
import { IS_REAL, type OwnHost } from '../hosts/conventions.js';
import * as validate from '../validate.js';
import { INTERNALS } from './internals.js';
import { type Request, openRequest, requests } from './requests.js';
import { Runner } from './runner.js';

type Method = (...args: never[]) => Request<unknown>;

/** The methods are bound, so they can be passed around on their own. */
function guardOver(runner: Runner, bind: (method: Method) => unknown): unknown {
  const guard: Record<PropertyKey, unknown> = {
    get root(): string {
      return runner.root;
    },
    [dispose]: (): void => runner.handle.free(),
  };
  for (const [name, method] of Object.entries(requests)) guard[name] = bind(method);
  return guard;
}

function syncGuard(runner: Runner): Guard {
  runner.now(openRequest);
  return guardOver(
    runner,
    (method) =>
      (...args: never[]) =>
        runner.now(method(...args)),
  ) as Guard;
}

export async function asyncGuard(runner: Runner): Promise<AsyncGuard> {
  await runner.later(openRequest);
  return guardOver(
    runner,
    (method) =>
      async (...args: never[]) =>
        runner.later(method(...args)),
  ) as AsyncGuard;
}

export function hostRunner(host: OwnHost, options: GuardOptions & { roots?: readonly string[] }): Runner {
  for (const name of ['stat', 'list', 'read'] as const) {
    if (typeof host?.[name] !== 'function') throw new TypeError(`host.${name} must be a function`);
  }
  validate.expect(host.cwd, validate.string, 'host.cwd');
  const { platform, home } = validate.checkedOptions(
    { platform: host.platform, home: host.home },
    validate.guardOptions,
  );
  const { extraRules, ...rest } = options;
  const settings = {
    platform,
    home,
    ...rest,
    hostCwd: host.cwd,
    hostProbesCase: typeof host.ignoresCase === 'function',
    hostTellsReal: IS_REAL in host,
  };
  const extra = extraRules === undefined ? undefined : toBytes(extraRules);
  // A guard that is built again must still know the rules of a file that is just being saved.
  let lastContents: unknown[] = [];
  const build = (): WasmGuard => WasmGuard.onHost(settings, extra, lastContents);
  return new Runner(new Handle(build, (guard) => (lastContents = guard.lastContents())), host);
}

export function openGuardOn(host: OwnHost, options?: GuardOptions): Guard {
  const guard = syncGuard(hostRunner(host, validate.checkedOptions(options, validate.guardOptions)));
  const cwd = (guard.check('list_directory', '.') as { resolved: string }).resolved;
  const below = (path: string): string[] => {
    const kind = (host.stat(path) as Entry | undefined)?.kind;
    if (/\/(node_modules|build|dist|\.git|\.agentsignore|[^/]*\.log)$/.test(path)) return [];
    if (kind !== 'directory') return kind === 'file' ? [path] : [];
    return (host.list(path) as Entry[]).flatMap(({ name }) => below(`${path}/${name}`));
  };
  const survey = (which: string): string[] =>
    below(guard.root).filter((path) => guard.ignores(path) === (which === 'hidden'));
  return Object.assign(guard, { [INTERNALS]: { isAsync: false, host, cwd, home: host.home, survey } });
}

export async function connectGuard(host: Host, options?: GuardOptions): Promise<AsyncGuard> {
  return asyncGuard(hostRunner(host, validate.checkedOptions(options, validate.guardOptions)));
}

export function createGuard(options: Layout & GuardOptions): Guard {
  const {
    files,
    symlinks = {},
    directories = [],
    extraRules,
    ...settings
  } = validate.checkedOptions(options, validate.layoutOptions);
  if (!files) throw new TypeError('files must be a plain object of paths and contents');
  const names = Object.keys(files);
  const links = Object.entries(symlinks);
  for (const name of names)
    if (typeof files[name] !== 'string') validate.expect(files[name], validate.contents, `files["${name}"]`);
  for (const [name, target] of links) validate.expect(target, validate.string, `symlinks["${name}"]`);
  const keys = names.concat(directories, links.flat());
  const extra = extraRules === undefined ? undefined : toBytes(extraRules);

  // The core asks for the same few files each time it is built, and is given what they held at first.
  const contents = new Map<number, Uint8Array>();
  const read = (file: number): Uint8Array | undefined => {
    if (!contents.has(file)) contents.set(file, toBytes(files[keys[file] as string] as Contents));
    return contents.get(file);
  };
  const build = (): WasmGuard => {
    sendStrings(keys);
    return WasmGuard.onLayout(settings, extra, names.length, directories.length, read);
  };
  return syncGuard(new Runner(new Handle(build)));
}
