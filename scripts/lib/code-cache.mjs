// Stores the V8 code cache that pkg/src/cli/load.ts starts from. scripts/bundles/cli.mjs runs it as a process of
// its own, since it changes V8's flags. Its argument is pkg/dist/cjs, and its input is load.ts as CommonJS.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { compileFunction } from 'node:vm';

/** What runs before and after each of an agent's tool calls. */
const BUNDLES = ['shared', 'shell', 'cli-hook', 'cli-check', 'cli-check-command', 'cli-redact', 'cli-ls'];

const loader = { exports: {} };
compileFunction(fs.readFileSync(0, 'utf8'), ['module', 'require'])(loader, createRequire(import.meta.url));
const { cacheFileOf, scriptOf } = loader.exports;

for (const file of BUNDLES.map((name) => path.join(process.argv[2], `${name}.js`))) {
  // V8 would otherwise leave each function to be compiled when it is first called.
  setFlagsFromString('--no-lazy');
  const script = scriptOf(file);
  setFlagsFromString('--lazy');
  fs.writeFileSync(cacheFileOf(file), script.createCachedData());
}
