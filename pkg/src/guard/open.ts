// The three ways to get a guard.
import { Guard as WasmGuard, firstRules, open, survey } from '../../wasm/agentsignore.js';
import type { AsyncGuard, Guard, GuardOptions, Host, Layout, LayoutChange, LayoutGuard } from '../api.js';
import { Handle, dispose } from '../core/handle.js';
import { toBytes } from '../core/inbox.js';
import { IS_REAL, type OwnHost } from '../hosts/conventions.js';
import * as validate from '../validate.js';
import { descentOn } from './descent.js';
import { INTERNALS, type Internals } from './internals.js';
import { SuppliedLayout } from './layout.js';
import { type Request, plainRequest } from './request.js';
import { requests } from './requests.js';
import { Runner } from './runner.js';

type Opened = [hasIgnoreFile: boolean, cwd: string];
type Method = (...args: never[]) => Request<unknown>;

const openRequest = plainRequest<Opened>(open);

/** The methods are bound, so they can be passed around on their own. */
function guardOver(runner: Runner, [hasIgnoreFile, cwd]: Opened, host: Host, isAsync: boolean): unknown {
  const bind = (method: Method): unknown =>
    isAsync
      ? async (...args: never[]) => runner.later(method(...args))
      : (...args: never[]) => runner.now(method(...args));
  const { home, virtualRoot = false } = runner.settings;
  const internals: Internals = {
    isAsync,
    host,
    cwd,
    home,
    virtualRoot,
    hasIgnoreFile,
    firstRules: bind(() => plainRequest(firstRules)) as never,
    descent: () => descentOn(runner),
    survey: bind((which: string) =>
      plainRequest((guard, now) => survey(guard, now, which === 'hidden')),
    ) as never,
  };
  const guard: Record<PropertyKey, unknown> = {
    get root(): string {
      return runner.root;
    },
    [dispose]: (): void => runner.handle.free(),
    [INTERNALS]: internals,
  };
  for (const [name, method] of Object.entries(requests)) guard[name] = bind(method);
  return guard;
}

export async function asyncGuard(runner: Runner): Promise<AsyncGuard> {
  return guardOver(runner, await runner.later(openRequest), runner.host as Host, true) as AsyncGuard;
}

export function hostRunner(host: OwnHost, options: GuardOptions): Runner {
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
  return new Runner(new Handle(build, (guard) => (lastContents = guard.lastContents())), settings, host);
}

export function openGuardOn(host: OwnHost, options?: GuardOptions): Guard {
  const runner = hostRunner(host, validate.checkedOptions(options, validate.guardOptions));
  return guardOver(runner, runner.now(openRequest), host, false) as Guard;
}

export async function connectGuard(host: Host, options?: GuardOptions): Promise<AsyncGuard> {
  return asyncGuard(hostRunner(host, validate.checkedOptions(options, validate.guardOptions)));
}

export function createGuard(options: Layout & GuardOptions): LayoutGuard {
  const { files, symlinks, directories, ...settings } = validate.checkedOptions(
    options,
    validate.layoutOptions,
  );
  if (!files) throw new TypeError('files must be a plain object of paths and contents');
  const layout = new SuppliedLayout({ files, symlinks, directories }, settings);
  const { runner } = layout;
  const opened = runner.now(openRequest);
  const guard = guardOver(runner, opened, layout.host(opened[1]), false) as LayoutGuard;
  guard.update = (change: LayoutChange): void => {
    validate.expect(change, validate.record, 'change');
    layout.update(validate.checkedOptions(change, validate.layoutChange));
    // This brings `root` up to date. Rules that cannot be read are for the next call to report.
    runner.now({ ...openRequest, refuse: () => opened });
  };
  return guard;
}
