// Ties pkg/wasm to what it was built from. Two toolchains give different bytes, so the inputs are compared.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { root } from './shell.mjs';

/** The wasm modules. `crate` is the package in `folder`, and `inputs` are its files and folders of source. */
export const MODULES = [
  {
    name: 'agentsignore',
    crate: 'agentsignore-binding',
    folder: 'binding',
    inputs: ['src', 'reports/src', 'reports/Cargo.toml', 'binding/src', 'binding/Cargo.toml'],
    digestFile: path.join(root, 'pkg/wasm/inputs.sha256'),
  },
  {
    name: 'shell',
    crate: 'agentsignore-shell-binding',
    folder: 'shell/binding',
    inputs: [
      'shell/src',
      'shell/Cargo.toml',
      'shell/binding/src',
      'shell/binding/Cargo.toml',
      'src/catalog/generated.rs',
    ],
    digestFile: path.join(root, 'pkg/wasm/shell-inputs.sha256'),
    isRestartable: true,
  },
];

const read = (name) => fs.readFileSync(path.join(root, name), 'utf8');

function sourceFiles(input) {
  if (path.extname(input)) return [input];
  return fs
    .readdirSync(path.join(root, input), { recursive: true })
    .map((name) => `${input}/${name.replaceAll('\\', '/')}`)
    .filter((name) => name.endsWith('.rs') && !name.endsWith('/tests.rs'));
}

/** The entries of Cargo.lock for a crate and all that it depends on. */
function lockedPackages(crate) {
  const entries = read('Cargo.lock').split('[[package]]\n');
  const names = new Set([crate]);
  const used = [];
  for (const name of names) {
    for (const entry of entries.filter((text) => text.startsWith(`name = "${name}"\n`))) {
      used.push(entry.trim());
      for (const [, dependency] of entry.matchAll(/^ "([^ "]+)/gm)) names.add(dependency);
    }
  }
  return used.join('\n');
}

export function digestOfInputs({ crate, inputs }) {
  const hash = createHash('sha256').update(lockedPackages(crate));
  for (const name of [
    'Cargo.toml',
    'scripts/build-wasm.mjs',
    'scripts/lib/debug-formatting.mjs',
    'scripts/lib/function-order.mjs',
    ...inputs.flatMap(sourceFiles),
  ].toSorted())
    hash.update(`\0${name}\0${read(name)}`);
  return `${hash.digest('hex')}\n`;
}

export function isModuleCurrent(module) {
  const { digestFile } = module;
  return fs.existsSync(digestFile) && fs.readFileSync(digestFile, 'utf8') === digestOfInputs(module);
}

export const isWasmCurrent = () => MODULES.every(isModuleCurrent);
