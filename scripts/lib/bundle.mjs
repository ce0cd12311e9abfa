// What the modules in scripts/bundles build with.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { inlineWasm } from './inline-wasm.mjs';
import { noteBundled } from './licences.mjs';
import { root } from './shell.mjs';

export const dist = path.join(root, 'pkg/dist');
const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

export const redirect = (filter, to) => ({
  name: 'redirect',
  setup: (builder) => builder.onResolve({ filter }, to),
});

/** The entry points share one bundle, and so one wasm instance. */
export const sharedBundle = redirect(/\/shared\.js$/, ({ importer }) =>
  importer.includes('node_modules') ? undefined : { path: './shared.js', external: true },
);

/** Bundles each of `entries`, which are below pkg/src, into a folder of pkg/dist. */
export const bundle = (folder, format, entries, plugins, options) =>
  build({
    entryPoints: entries.map((entry) => path.join(root, `pkg/src/${entry}.ts`)),
    outdir: path.join(dist, folder),
    format,
    plugins: [...plugins, inlineWasm(/agentsignore_bg\.wasm$/)],
    absWorkingDir: root,
    metafile: true,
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
    ...options,
  }).then((built) => {
    noteBundled(built.metafile);
    return built;
  });
