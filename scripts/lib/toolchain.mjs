// Puts a Rust with the wasm target, wasm-pack and wasm-bindgen on this process's PATH.
import fs from 'node:fs';
import path from 'node:path';
import { cache, condaCreate, fail, output, prependToPath, root, run } from './shell.mjs';

export const TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = '1.96.0';

function hasTarget() {
  const directory = output('rustc', ['--print', 'target-libdir', '--target', TARGET]);
  return directory !== undefined && fs.existsSync(directory);
}

function ensureRust() {
  if (hasTarget()) return;
  const prefix = path.join(cache, 'rust');
  prependToPath(path.join(prefix, 'bin'));
  if (hasTarget()) return;
  console.error(`Getting Rust's ${TARGET} target`);
  output('rustup', ['target', 'add', TARGET], { timeout: 300_000 });
  if (hasTarget()) return;
  condaCreate(prefix, [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, 'wasm-pack']);
  if (!hasTarget())
    fail(`No Rust with the ${TARGET} target. Install rustup or micromamba, and run this again.`);
}

function ensureCargoTool(command, crate, version) {
  const prefix = path.join(cache, version ? `${command}-${version}` : command);
  prependToPath(path.join(prefix, 'bin'));
  if (output(command, ['--version'])?.includes(version ?? command)) return;
  run('cargo', ['install', '--locked', '--root', prefix, version ? `${crate}@${version}` : crate]);
}

export function ensureToolchain() {
  ensureRust();
  ensureCargoTool('wasm-pack', 'wasm-pack');
  // The generator must be of the very version that the crate is.
  const [, version] = /name = "wasm-bindgen"\nversion = "(.+)"/.exec(
    fs.readFileSync(path.join(root, 'Cargo.lock'), 'utf8'),
  );
  ensureCargoTool('wasm-bindgen', 'wasm-bindgen-cli', version);
}
