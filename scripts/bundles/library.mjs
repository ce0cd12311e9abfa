// `agentsignore`, `agentsignore/node` and `agentsignore/web`.
import fs from 'node:fs';
import path from 'node:path';
import { bundle, dist, redirect, sharedBundle } from '../lib/bundle.mjs';
import { root } from '../lib/shell.mjs';

const loadingBy = (name) =>
  redirect(/\/inline-module\.js$/, ({ importer }) =>
    importer.endsWith('instance.ts')
      ? { path: path.join(root, `pkg/src/core/${name}.ts`) }
      : { path: './inline-module.js', external: true },
  );
/** workerd compiles no wasm at run time, so there the module is imported. */
const importedModule = [
  loadingBy('imported-module'),
  redirect(/\.wasm$/, () => ({ path: './agentsignore.wasm', external: true })),
];

/** In a file of their own, which a bundler drops whole from a program that does not call `createTools`. */
const toolsApart = redirect(/\/tools\/toolset\.js$/, () => ({ path: './toolset.js', external: true }));

await Promise.all([
  bundle('esm', 'esm', ['shared', 'tools/toolset'], [toolsApart], {
    splitting: true,
    entryNames: '[name]',
    chunkNames: 'core',
  }),
  bundle('cjs', 'cjs', ['shared'], [loadingBy('file-module')]),
  bundle('cjs', 'cjs', ['core/inline-module'], []),
  bundle('esm', 'esm', ['index', 'node', 'web'], [sharedBundle]),
  bundle('cjs', 'cjs', ['index', 'node', 'web'], [sharedBundle]),
  bundle('workerd', 'esm', ['index'], importedModule),
]);
fs.copyFileSync(
  path.join(root, 'pkg/wasm/agentsignore_bg.wasm'),
  path.join(dist, 'workerd/agentsignore.wasm'),
);
