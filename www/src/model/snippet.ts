// The page's state as a program that gives the same answers.
import type { Contents } from 'agentsignore';
import { guardOptions, layoutOf } from './layout';
import { type RuleLinks, placeRules } from './linked-rules';
import type { Scene, Trial } from './scene';
import type { Tree } from './tree';

const quote = (text: string): string => JSON.stringify(text);

/** A plain `"__proto__":` would set the object's prototype. */
const key = (name: string): string => (name === '__proto__' ? `[${quote(name)}]` : quote(name));

function contents(text: Contents): string {
  if (typeof text !== 'string') return `new Uint8Array([${text.join(', ')}])`;
  if (!text.trimEnd().includes('\n')) return quote(text);
  const lines = text.split('\n').map((line) => `      ${quote(line)},\n`);
  return `[\n${lines.join('')}    ].join("\\n")`;
}

function record(name: string, values: Readonly<Record<string, Contents>>): string {
  const lines = Object.entries(values).map(([path, value]) => `    ${key(path)}: ${contents(value)},\n`);
  return lines.length > 0 ? `  ${name}: {\n${lines.join('')}  },\n` : '';
}

function call({ action, path, to }: Trial): string {
  if (action === 'move') return `checkMove(${quote(path)}, ${quote(to)})`;
  if (action === 'copy') return `checkCopy(${quote(path)}, ${quote(to)})`;
  return action === 'delete' ? `checkDelete(${quote(path)})` : `check(${quote(action)}, ${quote(path)})`;
}

export function toJavaScript(
  { files, settings, trial, command }: Scene,
  tree: Tree,
  links: RuleLinks,
): string {
  // The other directories follow from what is inside them.
  const entries = tree.entries.filter(({ kind, index, end }) => kind !== 'directory' || end === index + 1);
  const layout = layoutOf(entries, placeRules(files, links));
  const options = Object.entries(guardOptions(settings)).filter(([, value]) => value !== undefined);
  return [
    'import { createGuard } from "agentsignore";\n',
    command === '' ? '' : 'import { guardShell } from "agentsignore/shell";\n',
    '\nconst guard = createGuard({\n',
    ...options.map(([name, value]) => `  ${name}: ${JSON.stringify(value)},\n`),
    record('files', layout.files),
    record('symlinks', layout.symlinks),
    layout.directories.length > 0 ? `  directories: [${layout.directories.map(quote).join(', ')}],\n` : '',
    '});\n\nfor (const path of guard.walk()) console.log(path);\n',
    trial.path === '' ? '' : `console.log(guard.${call(trial)});\n`,
    command === '' ? '' : `console.log(guardShell(guard).check(${quote(command)}));\n`,
  ].join('');
}
