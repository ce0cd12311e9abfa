// Rust → pkg/wasm, which is committed so that installing and running need no Rust.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { digestFile, digestOfInputs } from './lib/digest.mjs';
import { writeNotices } from './lib/notices.mjs';
import { installDevelopmentPackages, runTool } from './lib/packages.mjs';
import { output, root, run } from './lib/shell.mjs';
import { ensureToolchain } from './lib/toolchain.mjs';

ensureToolchain();
installDevelopmentPackages();

// Panic messages hold source paths, which must not be the builder's own.
const registry = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo'), 'registry', 'src');
output('cargo', ['fetch', '--locked']);
const sources = fs.existsSync(registry)
  ? fs.readdirSync(registry).map((name) => path.join(registry, name))
  : [];
const flags = ['-Ctarget-feature=+simd128', ...sources.map((source) => `--remap-path-prefix=${source}=`)];

const staging = path.join(root, 'target/wasm-pack');
const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') };
run(
  'wasm-pack',
  [
    '--quiet',
    'build',
    'binding',
    '--out-name',
    'agentsignore',
    '--mode',
    'no-install',
    '--target',
    'web',
    '--no-pack',
    '--out-dir',
    staging,
    '--',
    '--locked',
  ],
  { env },
);

const wasm = path.join(root, 'pkg/wasm');
fs.mkdirSync(wasm, { recursive: true });
for (const name of ['agentsignore.js', 'agentsignore.d.ts'])
  fs.copyFileSync(path.join(staging, name), path.join(wasm, name));
// With KEEP_NAMES=1 a profile shows the Rust functions' names.
const names = process.env.KEEP_NAMES ? '-g' : '--strip-debug';
const optimise = [
  '-Os',
  '-Os',
  // Only an overflowing stack would reach the first kilobyte, and that traps.
  '--low-memory-unused',
  // Inlining large functions makes the module compress worse; putting like ones side by side, better.
  '--one-caller-inline-max-function-size=30',
  '--reorder-functions-by-name',
  names,
  '--strip-producers',
];
runTool('dev', 'binaryen', 'wasm-opt', [
  ...optimise,
  path.join(staging, 'agentsignore_bg.wasm'),
  '-o',
  path.join(wasm, 'agentsignore_bg.wasm'),
]);
writeNotices();
fs.writeFileSync(digestFile, process.env.KEEP_NAMES ? 'built for profiling\n' : digestOfInputs());
