// Changes the agents' files. All are read and edited before any is written, so an error leaves each as it was.
import fs from 'node:fs';
import path from 'node:path';
import { createOwnHost } from '../../hosts/node.js';
import type { Target } from './targets.js';

export interface Change {
  target: Target;
  outcome: 'created' | 'updated' | 'removed' | 'unchanged';
  /** What the file now holds. */
  text: string;
}

const BOM = '\ufeff';

function readText(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  const bytes = fs.readFileSync(file);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8');
  }
}

/** Also removes the directories between the file and the project that are left empty. */
function removeFile(project: string, file: string): void {
  fs.rmSync(path.join(project, file));
  for (let above = path.dirname(file); above !== '.'; above = path.dirname(above)) {
    const directory = path.join(project, above);
    if (!fs.lstatSync(directory).isDirectory() || fs.readdirSync(directory).length > 0) return;
    fs.rmdirSync(directory);
  }
}

export async function applyChanges(
  project: string,
  targets: readonly Target[],
  edit: (target: Target, text: string | undefined) => string | undefined,
): Promise<Change[]> {
  const planned = targets.map((target) => {
    try {
      const stored = readText(path.join(project, target.file));
      const mark = stored?.startsWith(BOM) ? BOM : '';
      const old = stored?.slice(mark.length);
      let text = edit(target, old);
      // To remove a link would leave what it points to as it was.
      const isLink = stored !== undefined && fs.lstatSync(path.join(project, target.file)).isSymbolicLink();
      if (text === undefined && isLink) text = target.file.endsWith('.json') ? '{}\n' : '\n';
      let outcome: Change['outcome'] = stored === undefined ? 'created' : 'updated';
      if (text === undefined) outcome = 'removed';
      if (text === old) outcome = 'unchanged';
      return { target, outcome, text: mark + (text ?? '') };
    } catch (error) {
      throw new Error(`${target.file}: ${(error as Error).message}. Nothing was changed`, { cause: error });
    }
  });
  for (const change of planned) {
    const file = path.join(project, change.target.file);
    if (change.outcome === 'removed') removeFile(project, change.target.file);
    else if (change.outcome !== 'unchanged') {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      // Settings that are a link, as into a repository of dotfiles, stay one.
      const real = change.outcome === 'created' ? file : fs.realpathSync(file);
      await createOwnHost().write?.(real, Buffer.from(change.text));
    }
  }
  return planned;
}
