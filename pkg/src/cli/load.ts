// Loads the package's bundles from the compiled form that the build stores beside them, which spares a hook
// most of what it would spend on JavaScript. scripts/bundles/cli.mjs runs this file too.
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

/** A cache serves only the engine that made it. Without one, the source is compiled. */
export const cacheFileOf = (file: string): string =>
  `${file}.v8-${process.versions.v8}-${process.platform}-${process.arch}`;

/** Evaluates to the bundle as a function of what CommonJS gives a module. */
export function scriptOf(filename: string, cachedData?: Buffer): Script {
  const source = fs.readFileSync(filename, 'utf8');
  return new Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
    filename,
    cachedData,
  });
}

const loaded = new Map<string, { exports: unknown }>();

/** The `require` of the bundles. A name that starts with `./` is one of them. */
export function load(name: string): unknown {
  if (!name.startsWith('./')) return module.require(name);
  const filename = path.join(module.path, name);
  if (!loaded.has(filename)) {
    const bundle = { exports: {}, filename, path: module.path };
    const cache = cacheFileOf(filename);
    const script = scriptOf(filename, fs.existsSync(cache) ? fs.readFileSync(cache) : undefined);
    loaded.set(filename, bundle);
    script.runInThisContext()(bundle.exports, load, bundle, filename, module.path);
  }
  return loaded.get(filename)?.exports;
}
