// Changes to the real disk that are all or nothing.
import type { Stats, promises } from 'node:fs';
import path from 'node:path';
import { isRespelling } from './case.js';
import { hostError } from './conventions.js';
import { type Fs, lstat } from './node-fs.js';

/** Writes a sibling and renames it over the file, so that a kill or a full disk leaves the old one whole. */
export async function writeFile(fs: Fs, file: string, bytes: Uint8Array): Promise<void> {
  const old = lstat(fs, file);
  if (old && !old.isFile()) throw hostError(old.isDirectory() ? 'EISDIR' : 'ENOTFILE');
  // A rename would replace a read-only file without asking.
  if (old) fs.accessSync(file, fs.constants.W_OK);
  const temporary = path.join(path.dirname(file), `.${crypto.randomUUID()}.tmp`);
  const handle = await fs.promises.open(temporary, 'wx', old ? 0o600 : 0o666);
  try {
    try {
      await handle.writeFile(bytes);
      if (old) await copyOwnership(handle, old);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await fs.promises.rename(temporary, file);
  } catch (error) {
    await fs.promises.rm(temporary, { force: true });
    throw error;
  }
}

async function copyOwnership(handle: promises.FileHandle, old: Stats): Promise<void> {
  const now = await handle.stat();
  if (now.uid !== old.uid || now.gid !== old.gid) {
    // Only root may give a file away; anyone else keeps at least its group, if they are in it.
    await handle.chown(old.uid, old.gid).catch(() => handle.chown(now.uid, old.gid).catch(() => undefined));
  }
  // After the owner, since changing that clears the setuid bit.
  if (now.mode !== old.mode) await handle.chmod(old.mode & 0o7777);
}

export function renameWithoutReplacing(fs: Fs, from: string, to: string): void {
  const directory = path.dirname(to);
  const isSameEntry = (): boolean =>
    path.dirname(from) === directory &&
    isRespelling(path.basename(from), path.basename(to), fs.readdirSync(directory));
  if (lstat(fs, to) && !isSameEntry()) throw hostError('EEXIST');
  fs.renameSync(from, to);
}
