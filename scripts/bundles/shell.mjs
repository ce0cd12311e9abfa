// `agentsignore/shell`, whose wasm module is found in the same three ways as the core's.
import fs from 'node:fs';
import path from 'node:path';
import { bundle, dist, redirect } from '../lib/bundle.mjs';
import { inlineWasm } from '../lib/inline-wasm.mjs';
import { root } from '../lib/shell.mjs';

const loadingBy = (name) =>
  redirect(/\/inline-module\.js$/, ({ importer }) =>
    importer.endsWith('instance.ts')
      ? { path: path.join(root, `pkg/src/shell/${name}.ts`) }
      : { path: './shell-inline-module.js', external: true },
  );
const inlined = inlineWasm(/shell_bg\.wasm$/);
const importedWasm = redirect(/\.wasm$/, () => ({ path: './shell.wasm', external: true }));

await Promise.all([
  bundle('esm', 'esm', ['shell'], [inlined]),
  bundle('cjs', 'cjs', ['shell'], [loadingBy('file-module')]),
  bundle('cjs', 'cjs', ['shell/inline-module'], [inlined], { entryNames: 'shell-[name]' }),
  bundle('workerd', 'esm', ['shell'], [loadingBy('imported-module'), importedWasm]),
]);
fs.copyFileSync(path.join(root, 'pkg/wasm/shell_bg.wasm'), path.join(dist, 'workerd/shell.wasm'));
