import { guardedBashFs } from './adapters/bash-fs.js';
import { bashHost } from './adapters/bash-host.js';
import type { AsyncGuard, BashFs, BashFsMember, BashFsOptions, Guard } from './api.js';
import { connectGuard } from './shared.js';

/** Without `virtualRoot`, the shell's `/.env` would be judged as the machine's, and allowed. */
async function expectVirtualRoot(guard: Guard | AsyncGuard): Promise<void> {
  const [top, cwd] = [await guard.check('read_file', '/'), await guard.check('read_file', '.')];
  if (!(top.allowed && cwd.allowed && top.resolved === cwd.resolved))
    throw new TypeError("guard must have virtualRoot, with the file system's root as its cwd");
}

/** A just-bash file system in which hidden paths are absent, and cannot be read, written, copied or moved. */
export async function guardBashFs<Fs extends BashFs>(
  fs: Fs,
  options: BashFsOptions = {},
): Promise<Pick<Fs, keyof Fs & BashFsMember>> {
  if (typeof fs?.resolvePath !== 'function') throw new TypeError('fs must be a file system of just-bash');
  const { guard, ...rest } = options;
  if (guard && Object.keys(rest).length > 0)
    throw new TypeError('with guard, give the other options to that guard');
  if (guard) await expectVirtualRoot(guard);
  const used = guard ?? (await connectGuard(bashHost(fs), { ignoreVcs: false, ...rest }));
  return guardedBashFs(fs, used) as Pick<Fs, keyof Fs & BashFsMember>;
}
