// Finds out whether a directory ignores case, without writing to it.
import fs from 'node:fs';
import path from 'node:path';

const swapCase = (name: string): string =>
  name.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) ^ 32));

function firstNameWithLetters(directory: string): string | undefined {
  const entries = fs.opendirSync(directory, { bufferSize: 1 });
  try {
    for (let entry = entries.readSync(); entry; entry = entries.readSync()) {
      if (/[a-z]/i.test(entry.name) && !entry.name.includes('\ufffd')) return entry.name;
    }
    return undefined;
  } finally {
    entries.closeSync();
  }
}

export function ignoresCase(directory: string): boolean | undefined {
  const name = firstNameWithLetters(directory);
  if (name === undefined) {
    // An empty directory is taken to be as its parent is, unless it is a mount.
    const parent = path.dirname(directory);
    return parent !== directory && fs.statSync(parent).dev === fs.statSync(directory).dev
      ? ignoresCase(parent)
      : undefined;
  }
  const exists = (entry: string): boolean =>
    fs.lstatSync(path.join(directory, entry), { throwIfNoEntry: false }) !== undefined;
  const swapped = swapCase(name);
  // An entry that vanished meanwhile proves nothing.
  if (!exists(swapped)) return exists(name) ? false : undefined;
  return !fs.readdirSync(directory).includes(swapped);
}
