// Builds from source and runs every test, getting the toolchain first if it is missing.
import fs from 'node:fs';
import path from 'node:path';
import { isWasmCurrent } from './lib/digest.mjs';
import { installDevelopmentPackages } from './lib/packages.mjs';
import { fail, root, run } from './lib/shell.mjs';
import { ensureToolchain } from './lib/toolchain.mjs';

if (!isWasmCurrent()) {
  const message = 'pkg/wasm was not built from this Rust source.';
  if (process.env.CI) fail(`${message} Run \`npm run build\` and commit it.`);
  console.error(`${message} It is rebuilt now; commit it with the source.`);
}
ensureToolchain();
run(process.execPath, ['scripts/build.mjs', '--all']);
run('cargo', ['test', '--workspace', '--locked', '--quiet']);
run('wasm-pack', ['test', '--mode', 'no-install', '--node', 'binding']);

installDevelopmentPackages();
const suites = ['node', 'recipes', 'packaging', 'browser']
  .map((suite) => path.join('tests', suite))
  .filter((suite) => fs.existsSync(path.join(root, suite)));
const files = suites.flatMap((suite) =>
  fs
    .readdirSync(path.join(root, suite))
    .filter((name) => name.endsWith('.test.mjs'))
    .map((name) => path.join(suite, name)),
);
run(process.execPath, ['--test', '--test-reporter=spec', '--test-concurrency=1', ...files]);
