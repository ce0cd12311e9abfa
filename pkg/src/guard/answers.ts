// Puts one of the core's questions to a host, and hands the answer back. Nonsense counts as a failure.
import type { Call } from '../../wasm/agentsignore.js';
import type { DirentLike, Entry, Kind, Stat } from '../api.js';
import { KINDS, type Question as QuestionName } from '../api/enums.js';
import { sendStrings } from '../core/inbox.js';
import { IS_REAL, type OwnHost, kindOf } from '../hosts/conventions.js';
import { isBytes } from '../validate.js';

const NOTHING = KINDS.length;
/** One byte past the limit on an ignore file is enough for the core to refuse it. */
export const MAX_READ_BYTES = (8 << 20) + 1;
const STAT = '{ kind, … } or undefined';

/** Hands an answer to the question at a place among those asked. */
export type Delivery = (call: Call, ask: number) => void;

/** Checks what the host gave, and returns what passes it on to wasm. */
type Take = (value: unknown) => Delivery;

export interface HostQuestion {
  put(host: OwnHost, path: string): unknown;
  take: Take;
  expected: string;
}

function kindNumber(kind: unknown): number {
  const number = KINDS.indexOf(kind as Kind);
  if (number < 0) throw new TypeError(`kind must be one of ${KINDS.join(', ')}`);
  return number;
}

function optional<T>(value: T | undefined, type: 'string' | 'number' | 'boolean'): T | undefined {
  if (value !== undefined && (typeof value !== type || Number.isNaN(value)))
    throw new TypeError(`not a ${type}`);
  return value;
}

const answerNothing: Delivery = (call, ask) => call.answerKind(ask, NOTHING);

function takeStat(withVersion: boolean): Take {
  return (value) => {
    if (value === undefined) return answerNothing;
    const stat = value as Stat;
    const kind = kindNumber(stat.kind);
    const target = optional(stat.target, 'string');
    const storedName = optional(stat.storedName, 'string');
    if (!withVersion && target === undefined && storedName === undefined)
      return (call, ask) => call.answerKind(ask, kind);
    const size = optional(stat.size, 'number');
    const modified = optional(stat.modified, 'number');
    // An object's text need not change when it does, so such a version is not relied on.
    const version = ['string', 'number', 'bigint'].includes(typeof stat.version)
      ? String(stat.version)
      : undefined;
    return (call, ask) => call.answerEntry(ask, kind, target, storedName, size, version, modified);
  };
}

const takeFlag: Take = (value) => {
  const flag = optional(value as boolean | undefined, 'boolean');
  return (call, ask) => call.answerFlag(ask, flag);
};

const reading = (mostBytes: number): HostQuestion => ({
  put: (host, path) => host.read(path),
  expected: 'a Uint8Array',
  take(value) {
    if (!isBytes(value)) throw new TypeError('not bytes');
    return (call, ask) => call.answerContents(ask, value.subarray(0, mostBytes));
  },
});

export function splitEntries(entries: readonly (Entry | DirentLike)[]): {
  names: string[];
  kinds: Uint8Array;
} {
  if (!Array.isArray(entries)) throw new TypeError('entries must be an array');
  const kinds = new Uint8Array(entries.length);
  const names: string[] = [];
  for (const entry of entries as (Entry & DirentLike)[]) {
    if (typeof entry?.name !== 'string') throw new TypeError('each entry must have a name');
    kinds[names.length] = kindNumber(typeof entry.isSymbolicLink === 'function' ? kindOf(entry) : entry.kind);
    names.push(entry.name);
  }
  return { names, kinds };
}

export const HOST_QUESTIONS: Readonly<Record<Exclude<QuestionName, 'pause' | 'paths'>, HostQuestion>> = {
  stat: { put: (host, path) => host.stat(path), take: takeStat(false), expected: STAT },
  version: { put: (host, path) => host.stat(path), take: takeStat(true), expected: STAT },
  list: {
    put: (host, path) => host.list(path),
    expected: 'an array of { name, kind }',
    take(value) {
      const { names, kinds } = splitEntries(value as Entry[]);
      return (call, ask) => {
        sendStrings(names);
        call.answerListing(ask, kinds);
      };
    },
  },
  read: reading(MAX_READ_BYTES),
  readAll: reading(Infinity),
  ignoresCase: { put: (host, path) => host.ignoresCase?.(path), take: takeFlag, expected: 'a boolean' },
  isReal: { put: (host, path) => host[IS_REAL]?.(path), take: takeFlag, expected: 'a boolean' },
};

/** An error's code or name. Its message is left out, since that may hold a link's target. */
export function causeOf(error: unknown): string {
  const { code, name } = (error ?? {}) as { code?: unknown; name?: unknown };
  const word = [code, name].find((text) => typeof text === 'string' && /^\w{1,40}$/.test(text));
  return (word as string | undefined) ?? 'an error';
}
