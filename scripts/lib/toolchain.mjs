// Puts a Rust with the wasm target, wasm-pack and wasm-bindgen on this process's PATH.
import fs from 'node:fs';
import path from 'node:path';
import { cache, condaCreate, fail, output, prependToPath, root, run } from './shell.mjs';

export const TARGET = 'wasm32-unknown-unknown';
const RUST = '1.96.0';
const WASM_PACK = '0.14.0';

function hasPinnedRust() {
  const directory = output('rustc', ['--print', 'target-libdir', '--target', TARGET]);
  return output('rustc', ['--version'])?.startsWith(`rustc ${RUST} `) && fs.existsSync(directory ?? '');
}

function ensureRust() {
  const prefix = path.join(cache, `rust-${RUST}`);
  prependToPath(path.join(prefix, 'bin'));
  if (hasPinnedRust()) return;
  console.error(`Getting Rust ${RUST} with the ${TARGET} target`);
  if (!condaCreate(prefix, [`rust=${RUST}`, `rust-std-${TARGET}=${RUST}`])) {
    output('rustup', ['toolchain', 'install', RUST, '--target', TARGET, '--component', 'clippy,rustfmt']);
    process.env.RUSTUP_TOOLCHAIN = RUST;
  }
  if (!hasPinnedRust())
    fail(`No Rust ${RUST} with ${TARGET}. Install rustup or micromamba, and run this again.`);
}

/** Says whether `command` is on PATH once `prefix` is, and of this version. */
function hasTool(command, version, prefix) {
  prependToPath(path.join(prefix, 'bin'));
  return output(command, ['--version']) === `${command} ${version}`;
}

const cargoInstall = (crate, version, prefix) =>
  run('cargo', ['install', '--locked', '--root', prefix, `${crate}@${version}`]);

function ensureWasmPack() {
  const prefix = path.join(cache, `wasm-pack-${WASM_PACK}`);
  if (hasTool('wasm-pack', WASM_PACK, prefix)) return;
  // conda-forge has it built, which saves minutes.
  if (!condaCreate(prefix, [`wasm-pack=${WASM_PACK}`])) cargoInstall('wasm-pack', WASM_PACK, prefix);
}

/** The generator must be of the very version that the crate is. */
function ensureWasmBindgen() {
  const lock = fs.readFileSync(path.join(root, 'Cargo.lock'), 'utf8');
  const [, version] = /name = "wasm-bindgen"\nversion = "(.+)"/.exec(lock);
  const prefix = path.join(cache, `wasm-bindgen-${version}`);
  if (!hasTool('wasm-bindgen', version, prefix)) cargoInstall('wasm-bindgen-cli', version, prefix);
}

export function ensureToolchain() {
  ensureRust();
  ensureWasmPack();
  ensureWasmBindgen();
}
