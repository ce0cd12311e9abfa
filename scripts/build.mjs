// Rust → pkg/wasm → pkg/dist.
import { buildPackage } from './lib/packages.mjs';
import { run } from './lib/shell.mjs';

run(process.execPath, ['scripts/build-wasm.mjs', ...process.argv.slice(2)]);
buildPackage();
