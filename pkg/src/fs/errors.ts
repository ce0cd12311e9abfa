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

/** Rewrites the paths in an error of Node's. `spell` is told which of the call's paths each came from. */
export function respellError(error: unknown, spell: (path: string, argument: number) => string): unknown {
  const fields = error as Record<string, unknown> | null | undefined;
  if (typeof fields?.message !== 'string') return error;
  for (const [argument, key] of ['path', 'dest'].entries()) {
    const path = fields[key];
    if (typeof path !== 'string') continue;
    const spelled = spell(path, argument);
    if (spelled === path) continue;
    fields[key] = spelled;
    if (fields.filename === path) fields.filename = spelled;
    for (const text of ['message', 'stack']) {
      const old = fields[text];
      if (typeof old === 'string') fields[text] = old.replace(path, () => spelled);
    }
  }
  return error;
}
