// Finds out whether a directory ignores case, without writing to it.
import path from 'node:path';
import { hasCase, swapCase } from './case.js';
import { type Fs, lstat } from './node-fs.js';

function firstNameWithLetters(fs: Fs, directory: string): string | undefined {
  const entries = fs.opendirSync(directory, { bufferSize: 1 });
  try {
    for (let entry = entries.readSync(); entry; entry = entries.readSync()) {
      if (hasCase(entry.name)) return entry.name;
    }
    return undefined;
  } finally {
    entries.closeSync();
  }
}

export function ignoresCase(fs: Fs, directory: string): boolean | undefined {
  const name = firstNameWithLetters(fs, directory);
  if (name === undefined) {
    // An empty directory is taken to be as its parent is, unless it is a mount.
    const parent = path.dirname(directory);
    return parent !== directory && fs.statSync(parent).dev === fs.statSync(directory).dev
      ? ignoresCase(fs, parent)
      : undefined;
  }
  const exists = (entry: string): boolean => lstat(fs, path.join(directory, entry)) !== undefined;
  const swapped = swapCase(name);
  // An entry that vanished meanwhile proves nothing.
  if (!exists(swapped)) return exists(name) ? false : undefined;
  return !fs.readdirSync(directory).includes(swapped);
}
