// The `agentsignore` command: a dispatcher, and one bundle for each file in pkg/src/cli/commands.
import fs from 'node:fs';
import path from 'node:path';
import { bundle, dist, redirect, sharedBundle } from '../lib/bundle.mjs';
import { root, run } from '../lib/shell.mjs';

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

const others = fs.readdirSync(path.join(root, 'scripts/bundles')).filter((name) => name !== 'cli.mjs');
await Promise.all(others.map((name) => import(`./${name}`)));
const { outputFiles } = await bundle('cjs', 'cjs', ['cli/load'], [], { write: false });
run(process.execPath, ['scripts/lib/code-cache.mjs', path.join(dist, 'cjs')], {
  input: outputFiles[0].text,
  stdio: ['pipe', 'inherit', 'inherit'],
});
