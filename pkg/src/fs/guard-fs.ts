// Builds a module in the shape of `node:fs` from the table in functions.ts.
import type { Guard, GuardOptions } from '../api.js';
import { internalsOf } from '../guard/internals.js';
import { type AnyFunction, type Hooks, guardFunction } from './forms.js';
import { CONSTANTS, FUNCTIONS, type Form, type Signature } from './functions.js';
import { type Disk, Gate } from './gate.js';
import { guardGlob } from './glob.js';
import { opendirHooks, readdirHooks } from './listing.js';
import { Locations } from './locations.js';
import * as results from './results.js';
import { RuleFiles } from './rule-files.js';
import { guardFileStream, guardUtf8Stream } from './streams.js';
import { Walks } from './walks.js';
import { unwatchFile, watch, watchEvents, watchFile } from './watch.js';

type Module = Record<string, unknown>;

const HOOKS: Readonly<Record<string, Hooks>> = {
  cp: results.cpHooks,
  mkdir: results.mkdirHooks,
  mkdtemp: results.mkdtempHooks,
  mkdtempDisposable: results.mkdtempDisposableHooks,
  opendir: opendirHooks,
  readdir: readdirHooks,
  readlink: results.belowRootHooks,
  realpath: results.realpathHooks,
};

/** `exists` and `existsSync`, which answer false where others fail. */
function guardExists(access: AnyFunction, form: Form): AnyFunction {
  const attempt = (...args: unknown[]): boolean => {
    try {
      access(...args);
      return true;
    } catch {
      return false;
    }
  };
  if (form === 'sync') return (path) => attempt(path);
  const exists = (path: unknown, callback: (exists: boolean) => void): void => {
    if (typeof callback !== 'function') access(path);
    if (!attempt(path, (error: unknown) => callback(!error))) callback(false);
  };
  const promisified = (path: unknown): Promise<boolean> => new Promise((resolve) => exists(path, resolve));
  return Object.assign(exists as AnyFunction, { [Symbol.for('nodejs.util.promisify.custom')]: promisified });
}

function guardMember(gate: Gate, module: Module, name: string, form: Form, run: AnyFunction): AnyFunction {
  const signature = FUNCTIONS[name] as Signature;
  if (signature.paths.length === 0) return run;
  const plain = (as: Form, original: AnyFunction, hooks: Hooks = HOOKS[name] ?? {}): AnyFunction =>
    guardFunction({ gate, name, signature, hooks }, as, original);
  switch (name) {
    case 'exists':
      return guardExists(
        plain(form, gate.disk[form === 'sync' ? 'accessSync' : 'access'] as AnyFunction),
        form,
      );
    case 'glob':
      return guardGlob(gate, form, run);
    case 'openAsBlob':
      return plain(form === 'sync' ? 'sync' : 'promise', run);
    case 'realpath': {
      if (form === 'promise') return plain(form, run, results.belowRootHooks);
      const native = (Reflect.get(run, 'native') ?? run) as AnyFunction;
      return Object.assign(plain(form, run), { native: plain(form, native, results.belowRootHooks) });
    }
    case 'unwatchFile':
      return (path, listener) => unwatchFile(gate, path, listener);
    case 'watch':
      return (path, ...rest) => (form === 'promise' ? watchEvents : watch)(gate, path, ...rest);
    case 'watchFile':
      return (path, ...rest) => watchFile(gate, path, ...rest);
    case 'Utf8Stream':
      return guardUtf8Stream(gate, module, run);
    default:
      return name.endsWith('Stream') ? guardFileStream(gate, module, run, signature) : plain(form, run);
  }
}

function guardMembers(gate: Gate, source: object, usual: Form): Module {
  const module: Module = {};
  for (const name of Object.keys(FUNCTIONS)) {
    for (const [key, form] of [[name, usual] as const, [`${name}Sync`, 'sync'] as const]) {
      const run: unknown = Reflect.get(source, key);
      if (typeof run === 'function') module[key] = guardMember(gate, module, name, form, run as AnyFunction);
    }
  }
  // Newer Nodes warn when the old ones are read, and no longer list them.
  for (const key of CONSTANTS.filter((name) => Object.keys(source).includes(name)))
    module[key] = Reflect.get(source, key);
  return module;
}

/** `guard` is on `disk`, and was opened with `options`. */
export function guardModule(guard: Guard, disk: Disk, options: GuardOptions): Disk {
  const isVirtual = options.virtualRoot === true;
  const followsProcess = options.cwd === undefined && !isVirtual;
  const { cwd } = internalsOf(guard);
  const gate = new Gate(
    guard,
    disk,
    new Locations(cwd, { followsProcess, isVirtual }),
    new Walks(
      guard,
      options.ignoreVcs ? undefined : new RuleFiles(disk, options.fileNames ?? ['.agentsignore']),
    ),
  );
  const module = guardMembers(gate, disk, 'callback');
  module.promises = guardMembers(gate, disk.promises, 'promise');
  return module as unknown as Disk;
}
