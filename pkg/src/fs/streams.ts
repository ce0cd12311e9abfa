// Streams open their files through their `fs` option, which is given guarded functions.
import { absentPath, type Options, optionsOf, useOfFlags } from './call.js';
import { type AnyFunction, guardFunction } from './forms.js';
import { FUNCTIONS, type Signature } from './functions.js';
import type { Gate } from './gate.js';
import { isBytes } from '../validate.js';

/** The caller's `fs` option, or the disk, with a verdict before each function that a stream gives a path. */
function streamFs(gate: Gate, module: object, theirs: unknown): object {
  const source = (theirs && theirs !== module ? theirs : gate.disk) as Record<string, unknown>;
  const guarded: Record<string, unknown> = {};
  for (const key of ['open', 'openSync', 'mkdir', 'mkdirSync']) {
    const name = key.replace('Sync', '');
    const run = (source[key] ?? Reflect.get(gate.disk, key)) as AnyFunction;
    const parts = { gate, name, signature: FUNCTIONS[name] as Signature, hooks: {} };
    guarded[key] = guardFunction(parts, key === name ? 'callback' : 'sync', run.bind(source));
  }
  return source === gate.disk
    ? { ...pick(source), ...guarded }
    : Object.setPrototypeOf({ ...source, ...guarded }, source);
}

const pick = ({ read, write, writev, fsync, close }: Options): Options => ({
  read,
  write,
  writev,
  fsync,
  close,
});

/** Keeps a class usable with `new`, without it, and as a base. */
function intercept(original: AnyFunction, make: (args: unknown[], run: AnyFunction) => unknown): AnyFunction {
  return new Proxy(original, {
    apply: (target, self, args) => make(args, (...own) => Reflect.apply(target, self, own) ?? self),
    construct: (target, args, newTarget) =>
      make(args, (...own) => Reflect.construct(target, own, newTarget)) as object,
  });
}

/** `createReadStream`, `createWriteStream` and their classes. `module` is the guarded module. */
export function guardFileStream(
  gate: Gate,
  module: object,
  original: AnyFunction,
  signature: Signature,
): AnyFunction {
  return intercept(original, ([given, givenOptions], run) => {
    const options = optionsOf(givenOptions);
    if ((options.fd ?? options.windowsHandle ?? null) !== null) return run(given, givenOptions);
    const location = gate.locations.of(given);
    // A runtime that ignores the `fs` option must not open a hidden file either.
    const use = signature.paths[0] === 'write' ? 'write' : useOfFlags(options.flags);
    const first = gate.refusal(use, location) ? absentPath(location) : location.real;
    const stream = run(first, { ...options, fs: streamFs(gate, module, options.fs) }) as { path: unknown };
    stream.path = isBytes(given) ? given : location.text;
    return stream;
  });
}

export function guardUtf8Stream(gate: Gate, module: object, original: AnyFunction): AnyFunction {
  return intercept(original, ([given], run) => {
    const options = optionsOf(given);
    return run({ ...options, fs: streamFs(gate, module, options.fs) });
  });
}
