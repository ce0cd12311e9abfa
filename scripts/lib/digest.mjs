// Ties pkg/wasm to what it was built from. Two toolchains give different bytes, so the inputs are compared.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { root } from './shell.mjs';

export const digestFile = path.join(root, 'pkg/wasm/inputs.sha256');

export function digestOfInputs() {
  const sources = ['src', 'binding/src'].flatMap((folder) =>
    fs
      .readdirSync(path.join(root, folder), { recursive: true })
      .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
  );
  const settings = ['Cargo.toml', 'Cargo.lock', 'binding/Cargo.toml', 'scripts/build-wasm.mjs'];
  const inputs = [
    ...settings,
    ...sources.filter((name) => name.endsWith('.rs') && !name.endsWith('/tests.rs')),
  ];
  const hash = createHash('sha256');
  for (const name of inputs.toSorted())
    hash
      .update(`${name}\0`)
      .update(fs.readFileSync(path.join(root, name)))
      .update('\0');
  return `${hash.digest('hex')}\n`;
}

export function isWasmCurrent() {
  return fs.existsSync(digestFile) && fs.readFileSync(digestFile, 'utf8') === digestOfInputs();
}
