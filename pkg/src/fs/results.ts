// The functions that hand paths back, which must be spelled as the caller spells them.
import path from 'node:path';
import { type Call, optionsOf } from './call.js';
import type { Hooks } from './forms.js';
import type { Location } from './locations.js';

export type Encoded = string | Buffer;

/** Text in the encoding that a call's options ask for. */
export function encode(name: Encoded, encoding: unknown): Encoded {
  const bytes = typeof name === 'string' ? Buffer.from(name) : name;
  return encoding === 'buffer' ? bytes : bytes.toString((encoding || 'utf8') as BufferEncoding);
}

export function decode(name: Encoded, encoding: unknown): string {
  return (
    typeof name === 'string' ? Buffer.from(name, (encoding || 'utf8') as BufferEncoding) : name
  ).toString();
}

function respellResult(result: Encoded, call: Call, spell: (real: string) => string): Encoded {
  const { encoding } = optionsOf(call.given[1]);
  return encode(spell(decode(result, encoding)), encoding);
}

/** Under a virtual root, an absolute path is told from that root. */
function belowRoot(result: Encoded, call: Call): Encoded {
  const { gate } = call;
  if (!gate.locations.isVirtual) return result;
  return respellResult(result, call, (real) =>
    path.isAbsolute(real) ? gate.locations.absolute(real) : real,
  );
}

export const belowRootHooks: Hooks = { after: belowRoot };

/** Unlike `realpath.native`, this one makes its path absolute first, and its errors show that. */
export const realpathHooks: Hooks = {
  before(call) {
    const { locations } = call.gate;
    const { asked, real, isText } = call.location;
    const absolute = path.resolve(real || locations.of('.').real);
    call.locations[0] = { ...locations.at(absolute, locations.absolute(absolute)), asked, isText };
  },
  after: belowRoot,
};

export const mkdirHooks: Hooks = {
  after(first: string | undefined, { location, gate }: Call) {
    // Under a virtual root, this keeps the `/` of `/made`.
    const added = location.real.length - location.text.length;
    if (first === undefined || location.base === undefined) return first;
    return location.real.startsWith(first) && path.sep === '/'
      ? first.slice(added)
      : gate.locations.absolute(first);
  },
};

const temporaryName = (made: Encoded, call: Call): Encoded =>
  respellResult(made, call, (real) => call.location.text + real.slice(-'XXXXXX'.length));

export const mkdtempHooks: Hooks = { after: temporaryName };

export const mkdtempDisposableHooks: Hooks = {
  after(made: { path: Encoded; remove(): unknown }, call: Call) {
    const name = temporaryName(made.path, call);
    const { encoding } = optionsOf(call.given[1]);
    const location = call.gate.locations.at(decode(made.path, encoding), decode(name, encoding));
    const remove = (): unknown => {
      call.require(call.gate.refusal('delete', location));
      return made.remove();
    };
    if (call.form === 'sync') return { path: name, remove, [Symbol.dispose]: remove };
    const removeLater = async (): Promise<unknown> => remove();
    return { path: name, remove: removeLater, [Symbol.asyncDispose]: removeLater };
  },
};

export const cpHooks: Hooks = {
  before(call) {
    const { gate } = call;
    // It makes the directories above the destination.
    const parent = gate.locations.of(path.dirname((call.locations[1] as Location).text));
    const refusal = gate.refusal('make-directory', parent);
    if (refusal?.code === 'ignored' && !gate.refusal('write', call.locations[1] as Location))
      call.require(refusal);

    const options = optionsOf(call.given[2]);
    const { filter } = options;
    if (typeof filter !== 'function') return;
    call.args[2] = {
      ...options,
      filter: (from: string, to: string) => filter(call.spell(from, 0), call.spell(to, 1)),
    };
  },
};
