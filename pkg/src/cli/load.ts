// Loads the package's bundles and wasm modules from the compiled forms that the build stores beside them, which
// halves what a hook adds to Node's own start. Where there is none for this engine, they are compiled as usual.
// scripts/lib/precompile.mjs makes them with this file's functions.
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

/** A compiled form serves only the engine that made it. V8 itself checks its flags and the processor's features. */
export const compiledFileOf = (file: string): string =>
  `${file}.v8-${process.versions.v8}-${process.platform}-${process.arch}`;

/** The package's wasm modules are told apart by their lengths. */
export const machineCodeFileOf = (wasm: Uint8Array): string =>
  compiledFileOf(path.join(module.path, `wasm-${wasm.length}`));

/** Evaluates to a bundle as a function of what CommonJS gives a module, and of `WebAssembly`. */
export function scriptOf(filename: string, cachedData?: Buffer): Script {
  const parameters = 'exports, require, module, __filename, __dirname, WebAssembly';
  return new Script(`(function (${parameters}) {${fs.readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData,
  });
}

/**
 * Node has no API for storing a wasm module's machine code, so this reaches V8's own functions for it. The flag
 * is put back at once, since V8 takes no compiled form under other flags than made it.
 */
export function intrinsic(
  call: 'SerializeWasmModule(a)' | 'DeserializeWasmModule(a, b)',
): (...args: unknown[]) => unknown {
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString('--allow-natives-syntax');
  try {
    return new Script(`(function (a, b) { return %${call}; })`).runInThisContext() as () => unknown;
  } finally {
    setFlagsFromString('--no-allow-natives-syntax');
  }
}

const readIfThere = (file: string): Buffer | undefined =>
  fs.existsSync(file) ? fs.readFileSync(file) : undefined;

function wasmModule(_: unknown, [wasm]: [Uint8Array<ArrayBuffer>]): WebAssembly.Module {
  const code = readIfThere(machineCodeFileOf(wasm));
  // A file of this size is read into a buffer of its own.
  const stored = code && intrinsic('DeserializeWasmModule(a, b)')(code.buffer, wasm);
  return (stored as WebAssembly.Module | undefined) ?? new WebAssembly.Module(wasm);
}

/** What the bundles know as `WebAssembly`. */
const webAssembly: unknown = Object.create(WebAssembly, {
  Module: { value: new Proxy(WebAssembly.Module, { construct: wasmModule }) },
});

const loaded = new Map<string, { exports: unknown }>();

/** The `require` of the bundles. A name that starts with `./` is one of them. */
export function load(name: string): unknown {
  if (!name.startsWith('./')) return module.require(name);
  const filename = path.join(module.path, name);
  if (!loaded.has(filename)) {
    const bundle = { exports: {}, filename, path: module.path };
    const run = scriptOf(filename, readIfThere(compiledFileOf(filename))).runInThisContext();
    loaded.set(filename, bundle);
    run(bundle.exports, load, bundle, filename, module.path, webAssembly);
  }
  return loaded.get(filename)?.exports;
}
