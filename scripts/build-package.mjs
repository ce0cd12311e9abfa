// pkg/src and pkg/wasm → pkg/dist: the bundles and their types. It needs no Rust.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { runTool } from './lib/packages.mjs';
import { root } from './lib/shell.mjs';

const dist = path.join(root, 'pkg/dist');
const wasm = path.join(root, 'pkg/wasm/agentsignore_bg.wasm');
const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

const redirect = (filter, to) => ({
  name: 'redirect',
  setup: (builder) => builder.onResolve({ filter }, to),
});
/** The entry points share one bundle, and so one wasm instance. */
const sharedBundle = redirect(/\/shared\.js$/, () => ({ path: './shared.js', external: true }));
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

const bundle = (folder, format, entries, plugins) =>
  build({
    entryPoints: entries.map((entry) => path.join(root, `pkg/src/${entry}.ts`)),
    outdir: path.join(dist, folder),
    format,
    plugins,
    bundle: true,
    platform: 'node',
    target: 'es2022',
    loader: { '.wasm': 'base64' },
    define: {
      PACKAGE_VERSION: JSON.stringify(version),
      OWN_DIRECTORY: 'module.path',
      // Each wasm object is freed by its owner, so the generated code need not register it.
      FinalizationRegistry: 'undefined',
    },
    // Only the generated loader uses it, and that is left out of the bundle.
    logOverride: { 'empty-import-meta': 'silent' },
  });

fs.rmSync(dist, { recursive: true, force: true });
await Promise.all([
  bundle('esm', 'esm', ['shared'], []),
  bundle('cjs', 'cjs', ['shared'], [loadingBy('file-module')]),
  bundle('cjs', 'cjs', ['core/inline-module'], []),
  bundle('esm', 'esm', ['index', 'node', 'web'], [sharedBundle]),
  bundle('cjs', 'cjs', ['index', 'node', 'web', 'cli'], [sharedBundle]),
  bundle('workerd', 'esm', ['index'], importedModule),
]);
fs.copyFileSync(wasm, path.join(dist, 'workerd/agentsignore.wasm'));
fs.writeFileSync(path.join(dist, 'cjs/package.json'), '{ "type": "commonjs" }\n');
fs.chmodSync(path.join(dist, 'cjs/cli.js'), 0o755);

const types = path.join(dist, 'types');
runTool('.', 'typescript', 'tsc', ['--outDir', types]);
const publicTypes = ['index', 'node', 'web', 'api', 'errors'].map((name) => `${name}.d.ts`);
for (const format of ['esm', 'cjs']) {
  for (const name of publicTypes) fs.copyFileSync(path.join(types, name), path.join(dist, format, name));
}
fs.rmSync(types, { recursive: true });
