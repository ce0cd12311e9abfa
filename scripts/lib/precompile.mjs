// Stores the compiled forms that pkg/src/cli/load.ts starts from. scripts/bundles/cli.mjs runs it as a process of
// its own, since it changes V8's flags. Its argument is pkg/dist/cjs, and its input is load.ts as CommonJS.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { compileFunction } from 'node:vm';

const directory = process.argv[2];
const require = createRequire(import.meta.url);

/** Each wasm module that the bundles compile, by its bytes. */
const modules = new Map();
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Module, [wasm]) => modules.set(wasm, new Module(wasm)).get(wasm),
});

const loader = { exports: {}, path: directory, require };
compileFunction(fs.readFileSync(0, 'utf8'), ['module', 'require'])(loader, require);
const { compiledFileOf, intrinsic, load, machineCodeFileOf, scriptOf } = loader.exports;

/** What runs before and after each of an agent's tool calls. */
const BUNDLES = ['shared', 'shell', 'cli-hook', 'cli-check', 'cli-check-command', 'cli-redact', 'cli-ls'];

const PROJECT = {
  '.agentsignore': '# Secrets\n.env\n.env.*\n!.env.example\n*.key # why\nvault/\n/config/*.json\n',
  '.gitignore': 'node_modules/\n*.log\n*.o.*\n/build\n*.[oa]\n',
  '.git/HEAD': '',
  '.env': 'PASSWORD=not-a-real-one\n',
  'src/.gitignore': '!a.log\n',
  'src/a.js': 'export {};\n',
  'src/a.o': '',
  'vault/a': '',
};

function storeScripts() {
  for (const file of BUNDLES.map((name) => path.join(directory, `${name}.js`))) {
    // V8 would otherwise leave each function to be compiled when it is first called.
    setFlagsFromString('--no-lazy');
    const script = scriptOf(file);
    setFlagsFromString('--lazy');
    fs.writeFileSync(compiledFileOf(file), script.createCachedData());
  }
}

/** Does what hooks and `ls` do. Only the wasm functions that this calls are stored, which keeps loading quick. */
function exercise(cwd) {
  for (const [name, text] of Object.entries(PROJECT)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), text);
  }
  const guard = load('./node.js').openGuard({ cwd });
  for (const name of ['src/a.js', path.join(cwd, '.env')]) {
    guard.explain(name);
    guard.check('read_file', name);
  }
  guard.filter(guard.walk());
  const shell = load('./shell.js').guardShell(guard);
  for (const command of ['cd src && grep -rn "a b" . | head -5 > out 2>&1', 'cat $PWD/.env *.js'])
    shell.check(command);
  shell.redact(`src/a.js:1:export {};\n.env:1:${PROJECT['.env']}${PROJECT['.env']}`);
}

function storeMachineCode() {
  const serialize = intrinsic('SerializeWasmModule(a)');
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-'));
  // Only the optimising compiler's code can be stored. Turning the other one off turns two more flags off.
  setFlagsFromString('--no-liftoff');
  try {
    exercise(cwd);
  } finally {
    setFlagsFromString('--liftoff --wasm-tier-up --wasm-dynamic-tiering');
    fs.rmSync(cwd, { recursive: true });
  }
  if (new Set([...modules.keys()].map((wasm) => wasm.length)).size < modules.size)
    throw new Error('two wasm modules have one length');
  for (const [wasm, module] of modules)
    fs.writeFileSync(machineCodeFileOf(wasm), new Uint8Array(serialize(module)));
}

storeScripts();
storeMachineCode();
