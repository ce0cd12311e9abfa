// What a user's bundler would make of some imports.
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const resolveDir = fileURLToPath(new URL('.', import.meta.url));

/** One minified script in which `name` is what `source` exports. */
export function bundle(source, name) {
  const options = { bundle: true, minify: true, write: false, globalName: name };
  return buildSync({ ...options, stdin: { contents: source, resolveDir } }).outputFiles[0].text;
}
