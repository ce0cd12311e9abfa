// Errors in the shape of Node's.
import os from 'node:os';
import type { Refusal } from '../api.js';
import { AgentsIgnoreError } from '../shared.js';

export function argumentError(
  code: 'ERR_INVALID_ARG_TYPE' | 'ERR_INVALID_ARG_VALUE',
  message: string,
): Error {
  return Object.assign(new TypeError(message), { code });
}

/** Its `cause` tells it from an `EACCES` of the system's. */
export function accessError(
  refusal: Pick<Refusal, 'code' | 'message'>,
  syscall: string,
  [path, dest]: readonly string[],
): Error {
  const error = new Error(refusal.message, { cause: new AgentsIgnoreError(refusal.code, refusal.message) });
  const fields = { errno: -os.constants.errno.EACCES, code: 'EACCES', syscall, path };
  return Object.assign(error, fields, dest === undefined ? {} : { dest });
}

/**
 * Rewrites the paths in an error of Node's. `spell` is told which of the call's paths each came from.
 * `mentioned` are paths that the message may name besides those in the error's fields.
 */
export function respellError(
  error: unknown,
  spell: (path: string, argument: number) => string,
  mentioned: readonly string[] = [],
): unknown {
  const fields = error as Record<string, unknown> | null | undefined;
  if (typeof fields?.message !== 'string') return error;
  const { path, dest, message, stack } = fields;
  const changes = new Map(mentioned.map((real, argument) => [real, spell(real, argument)]));
  if (typeof path === 'string') {
    changes.set(path, (fields.path = spell(path, 0)));
    if (fields.filename === path) fields.filename = fields.path;
  }
  if (typeof dest === 'string') {
    fields.dest = spell(dest, 1);
    // As one, since the two may be the same path in different spellings.
    changes.set(`${path}' -> '${dest}`, `${fields.path}' -> '${fields.dest}`);
  }
  const reals = [...changes.keys()].filter(Boolean).toSorted((one, other) => other.length - one.length);
  if (reals.length === 0) return error;
  const anyReal = new RegExp(reals.map((real) => real.replace(/[^\w/]/g, '\\$&')).join('|'), 'g');
  const respelled = message.replace(anyReal, (real) => changes.get(real) as string);
  // Assigning would fail on the errors whose message is a getter.
  Object.defineProperty(fields, 'message', { value: respelled, writable: true, configurable: true });
  if (typeof stack === 'string') fields.stack = stack.replace(message, () => respelled);
  return error;
}
