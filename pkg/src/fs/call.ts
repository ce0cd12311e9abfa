// One call of a function that takes paths: its verdict, the arguments for Node, and the paths in Node's errors.
import fs from 'node:fs';
import path from 'node:path';
import type { Refusal } from '../api.js';
import { accessError, respellError } from './errors.js';
import type { Form, Signature, Use } from './functions.js';
import type { Gate, PlainUse } from './gate.js';
import type { Location } from './locations.js';

export type Options = Record<string, unknown>;

const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_APPEND } = fs.constants;
const WRITING_FLAGS = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC | O_APPEND;

let absentName: string | undefined;

/** A path where nothing is. Node is given it for a hidden one, and so answers just as for any that is absent. */
export function absentPath({ real, base }: Location): string {
  absentName ??= `.absent-${crypto.randomUUID()}`;
  return path.join(base ?? path.parse(real).root, absentName, real.replaceAll(':', ''));
}

/** `flags` are those of `open`, or the options of `readFile`. */
export function useOfFlags(flags: unknown): 'read' | 'write' {
  const flag = typeof flags === 'object' ? (flags as Options | null)?.flag : flags;
  const writes = typeof flag === 'number' ? (flag & WRITING_FLAGS) !== 0 : /^s?[wax]|\+/.test(String(flag));
  return writes ? 'write' : 'read';
}

/** The options argument as an object. A string stands for the encoding. */
export function optionsOf(value: unknown): Options {
  return typeof value === 'string' ? { encoding: value } : ((value ?? {}) as Options);
}

export class Call {
  readonly gate: Gate;
  readonly form: Form;
  /** As the caller gave them, without the callback. */
  readonly given: readonly unknown[];
  /** For Node, once `judge` has run. */
  readonly args: unknown[];
  readonly locations: Location[];
  readonly #name: string;
  readonly #signature: Signature;

  /** Throws for an argument that is no path. */
  constructor(gate: Gate, name: string, signature: Signature, form: Form, given: readonly unknown[]) {
    this.gate = gate;
    this.form = form;
    this.given = given;
    this.args = given.slice();
    this.locations = signature.paths.map((_, at) => gate.locations.of(given[at]));
    this.#name = name;
    this.#signature = signature;
  }

  get location(): Location {
    return this.locations[0] as Location;
  }

  /** Throws `EACCES` for a refusal, except that what is hidden is absent to a look-up or a listing. */
  judge(): void {
    const { paths, carries } = this.#signature;
    for (let at = 0; at < paths.length; at += 1)
      this.args[at] = this.#judgePath(paths[at] as Use, this.locations[at] as Location);
    if (!carries) return;
    const [from, to] = this.locations as [Location, Location];
    const dereference = Boolean(optionsOf(this.given[2]).dereference);
    this.require(this.gate.carryRefusal(carries, from, to, dereference));
  }

  require(refusal: Refusal | undefined): void {
    if (!refusal) return;
    const texts = this.locations.map(({ text }) => text);
    throw accessError(refusal, this.#signature.syscall ?? this.#name, texts);
  }

  /** A path that Node has made from the call's arguments, as the caller would spell it. */
  spell(real: string, argument = 0): string {
    if (absentName && real.includes(absentName)) return this.location.text;
    const order = argument === 0 ? [0, 1] : [1, 0];
    const exact = order.find((at) => at < this.locations.length && this.args[at] === real);
    if (exact !== undefined) return (this.locations[exact] as Location).text;
    const holder = this.locations.find((location) => real.startsWith(path.resolve(location.real)));
    return this.gate.locations.spell(real, holder ?? (this.locations.at(-1) as Location));
  }

  respell(error: unknown): unknown {
    if (this.#signature.carries !== 'copy') return respellError(error, (real, at) => this.spell(real, at));
    // The errors of `cp` itself are about the destination. One from making a link is about its absolute target.
    const { syscall } = (error ?? {}) as NodeJS.ErrnoException;
    const spell = (real: string, at: number): string =>
      syscall === 'symlink' && at === 0 && path.isAbsolute(real)
        ? this.gate.locations.absolute(real)
        : this.spell(real, syscall === 'cp' ? 1 : at);
    return respellError(error, spell, this.args.slice(0, 2) as string[]);
  }

  #judgePath(use: Use, location: Location): string {
    const { gate } = this;
    if (use === 'link-target') return this.#judgeTarget(location, this.locations[1] as Location);
    if (use === 'name-prefix') {
      const example = { ...gate.locations.of(`${location.text}XXXXXX`), isText: location.isText };
      this.require(gate.refusal('make-directory', example));
      return gate.pathToOpen(example).slice(0, -'XXXXXX'.length);
    }
    const plain: PlainUse = use === 'open' ? this.#useOfOpen() : use;
    const refusal = gate.refusal(plain, location, this.form);
    if (refusal?.code === 'ignored' && (use === 'look-up' || use === 'list')) return absentPath(location);
    this.require(refusal);
    return gate.pathToOpen(location);
  }

  #useOfOpen(): 'read' | 'write' {
    return useOfFlags(this.#name === 'open' ? this.given[1] : optionsOf(this.given[1]));
  }

  /** A relative target is stored as it was written. */
  #judgeTarget(target: Location, link: Location): string {
    const { gate } = this;
    if (path.isAbsolute(target.text)) {
      this.require(gate.refusal('read', target));
      return target.base === undefined ? target.text : path.normalize(target.real);
    }
    const directory = gate.below(gate.locations.of(path.dirname(link.text)), target.text);
    this.require(gate.refusal('write', link));
    this.require(gate.refusal('read', { ...directory, text: target.text, isText: target.isText }));
    return target.text;
  }
}
