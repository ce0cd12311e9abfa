// Loads the package's bundles with the V8 code cache that the build stores beside them, since each hook pays for
// parsing them. Where there is none for this version of V8, they are compiled as usual.
// scripts/lib/code-cache.mjs makes the cache with this file's functions.
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

export const cacheFileOf = (file: string): string => `${file}.v8-${process.versions.v8}`;

/** Evaluates to a bundle as a function of what CommonJS gives a module. */
export function scriptOf(filename: string, cachedData?: Buffer): Script {
  const parameters = 'exports, require, module, __filename, __dirname';
  return new Script(`(function (${parameters}) {${fs.readFileSync(filename, 'utf8')}\n})`, {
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
    const run = scriptOf(
      filename,
      fs.existsSync(cache) ? fs.readFileSync(cache) : undefined,
    ).runInThisContext();
    loaded.set(filename, bundle);
    run(bundle.exports, load, bundle, filename, module.path);
  }
  return loaded.get(filename)?.exports;
}
