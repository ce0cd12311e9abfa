// Rust → pkg/wasm, which is committed so that installing and running need no Rust.
// It builds the modules whose inputs have changed or, with --all, every one.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { MODULES, digestOfInputs, isModuleCurrent } from './lib/digest.mjs';
import { withOrderingNames } from './lib/function-order.mjs';
import { writeNotices } from './lib/notices.mjs';
import { installDevelopmentPackages, runTool } from './lib/packages.mjs';
import { output, root, run } from './lib/shell.mjs';
import { ensureToolchain } from './lib/toolchain.mjs';

ensureToolchain();
installDevelopmentPackages();
const { removeDebugFormatting } = await import('./lib/debug-formatting.mjs');

// Panic messages hold source paths, which must not be the builder's own.
const registry = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo'), 'registry', 'src');
output('cargo', ['fetch', '--locked']);
const sources = fs.existsSync(registry)
  ? fs.readdirSync(registry).map((name) => path.join(registry, name))
  : [];
const flags = ['-Ctarget-feature=+simd128', ...sources.map((source) => `--remap-path-prefix=${source}=`)];

const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') };
const staging = path.join(root, 'target/wasm-pack');
const wasm = path.join(root, 'pkg/wasm');

// With KEEP_NAMES=1 a profile shows the Rust functions' names.
const names = process.env.KEEP_NAMES ? '-g' : '--strip-debug';
const optimise = [
  '-Os',
  '-Os',
  // Only an overflowing stack would reach the first kilobyte, and that traps.
  '--low-memory-unused',
  // Inlining large functions makes the module compress worse.
  '--one-caller-inline-max-function-size=30',
  '--reorder-functions',
  names,
  '--strip-producers',
];

/** The bindings for a page's script keep their instance in a closure, so each call of this gives a new one. */
const asFactory = {
  js: (script) => `export function newBindings() {\n${script}\nreturn wasm_bindgen;\n}\n`,
  'd.ts': (types) => `${types}
export type { wasm_bindgen as Bindings };
export function newBindings(): typeof wasm_bindgen & {
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
};
`,
};

function orderFunctions(file) {
  fs.writeFileSync(file, withOrderingNames(fs.readFileSync(file)));
  runTool('dev', 'binaryen', 'wasm-opt', [file, '--reorder-functions-by-name', '--strip-debug', '-o', file]);
}

function build(module) {
  const { name, folder, isRestartable, digestFile } = module;
  const digest = process.env.KEEP_NAMES ? 'built for profiling\n' : digestOfInputs(module);
  const target = ['--target', isRestartable ? 'no-modules' : 'web'];
  const options = ['--mode', 'no-install', '--no-pack', '--out-name', name, '--out-dir', staging];
  run('wasm-pack', ['--quiet', 'build', folder, ...target, ...options, '--', '--locked'], { env });
  for (const [extension, wrap] of Object.entries(asFactory)) {
    const text = fs.readFileSync(path.join(staging, `${name}.${extension}`), 'utf8');
    fs.writeFileSync(path.join(wasm, `${name}.${extension}`), isRestartable ? wrap(text) : text);
  }
  const binary = `${name}_bg.wasm`;
  // The shell's parser words its errors with `Debug`.
  if (name === 'agentsignore') removeDebugFormatting(path.join(staging, binary));
  runTool('dev', 'binaryen', 'wasm-opt', [
    ...optimise,
    path.join(staging, binary),
    '-o',
    path.join(wasm, binary),
  ]);
  if (!process.env.KEEP_NAMES) orderFunctions(path.join(wasm, binary));
  fs.writeFileSync(digestFile, digest);
}

fs.mkdirSync(wasm, { recursive: true });
const buildsAll = process.argv.includes('--all') || process.env.KEEP_NAMES;
for (const module of MODULES) if (buildsAll || !isModuleCurrent(module)) build(module);
writeNotices();
