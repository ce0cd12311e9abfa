// `agentsignore/hooks`.
import { bundle, redirect, sharedBundle } from '../lib/bundle.mjs';

const plugins = [sharedBundle, redirect(/\/shell\.js$/, () => ({ path: './shell.js', external: true }))];

/** Both builds name the `agentsignore` command, which is in the CommonJS one. */
const commandDirectory = `import { fileURLToPath as pathOfUrl } from 'node:url';
const __dirname = pathOfUrl(new URL('../cjs', import.meta.url));`;

await Promise.all([
  bundle('esm', 'esm', ['hooks'], plugins, { banner: { js: commandDirectory } }),
  bundle('cjs', 'cjs', ['hooks'], plugins, { supported: { 'dynamic-import': false } }),
]);
