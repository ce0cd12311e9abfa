// The `agentsignore` command: a dispatcher, and one bundle for each file in pkg/src/cli/commands.
import fs from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { bundle, dist, redirect, sharedBundle } from '../lib/bundle.mjs';
import { root } from '../lib/shell.mjs';

const sources = path.join(root, 'pkg/src');
const names = fs.readdirSync(path.join(sources, 'cli/commands')).map((file) => path.basename(file, '.ts'));

/** `agentsignore/shell` is loaded from its own bundle, which knows where its wasm is. */
const shellBundle = redirect(/\/shell\.js$/, ({ resolveDir, path: imported }) =>
  path.join(resolveDir, imported) === path.join(sources, 'shell.js')
    ? { path: './shell.js', external: true }
    : undefined,
);

await Promise.all([
  bundle('cjs', 'cjs', ['cli'], [], {
    banner: { js: `'use strict';\nconst COMMAND_NAMES = ${JSON.stringify(names)};` },
  }),
  bundle(
    'cjs',
    'cjs',
    names.map((name) => `cli/commands/${name}`),
    [sharedBundle, shellBundle],
    // `import()` becomes a `require` when it is reached, which spares the start of Node's ES module loader.
    { entryNames: 'cli-[name]', supported: { 'dynamic-import': false } },
  ),
]);
fs.chmodSync(path.join(dist, 'cjs/cli.js'), 0o755);

/** What runs before and after each of an agent's tool calls. */
const CACHED = [
  'shared',
  'shell',
  ...['hook', 'check', 'check-command', 'redact', 'ls'].map((name) => `cli-${name}`),
];

const others = fs.readdirSync(path.join(root, 'scripts/bundles')).filter((name) => name !== 'cli.mjs');
await Promise.all(others.map((name) => import(`./${name}`)));
const { outputFiles } = await bundle('esm', 'esm', ['cli/load'], [], { write: false });
const { cacheFileOf, scriptOf } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);
for (const file of CACHED.map((name) => path.join(dist, `cjs/${name}.js`)).filter(fs.existsSync)) {
  // V8 would otherwise leave each function to be compiled when it is first called.
  setFlagsFromString('--no-lazy');
  const script = scriptOf(file);
  setFlagsFromString('--lazy');
  fs.writeFileSync(cacheFileOf(file), script.createCachedData());
}
