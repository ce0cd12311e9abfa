import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A real, empty directory that is removed when the test `t` ends. */
export function temporaryDirectory(t) {
  const directory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-')));
  t.after(() => fs.rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Writes what `createGuard` would take as a layout. */
export function writeLayout(root, { files = {}, symlinks = {}, directories = [] }) {
  const place = (name) => {
    fs.mkdirSync(path.dirname(path.resolve(root, name)), { recursive: true });
    return path.resolve(root, name);
  };
  for (const name of ['.', ...directories]) fs.mkdirSync(place(name), { recursive: true });
  for (const [name, contents] of Object.entries(files)) fs.writeFileSync(place(name), contents);
  for (const [name, target] of Object.entries(symlinks)) fs.symlinkSync(target, place(name));
  return root;
}

/** A project on the real disk, with room beside it for what is outside. */
export function project(t, layout = {}) {
  return writeLayout(path.join(temporaryDirectory(t), 'project'), layout);
}
