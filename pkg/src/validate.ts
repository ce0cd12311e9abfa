// Wrong types and unknown options throw a TypeError here, before anything reaches wasm.

interface Type {
  name: string;
  holds(value: unknown): boolean;
}

type Types = Readonly<Record<string, Type>>;

/** `instanceof` would fail on bytes from another realm, such as a test runner's. */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === 'Uint8Array';
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

const oneOf = (...names: string[]): Type => ({
  name: names.map((name) => `'${name}'`).join(' or '),
  holds: (value) => names.includes(value as string),
});

export const string: Type = { name: 'a string', holds: (value) => typeof value === 'string' };
export const array: Type = { name: 'an array', holds: Array.isArray };
export const record: Type = { name: 'a plain object', holds: isRecord };
export const contents: Type = {
  name: 'a string or a Uint8Array',
  holds: (value) => typeof value === 'string' || isBytes(value),
};
const boolean: Type = { name: 'a boolean', holds: (value) => typeof value === 'boolean' };
const strings: Type = {
  name: 'an array of strings',
  holds: (value) => Array.isArray(value) && Array.from(value).every(string.holds),
};
const someStrings: Type = {
  name: 'an array of one string or more',
  holds: (value) => strings.holds(value) && (value as string[]).length > 0,
};
export const platform = oneOf('posix', 'windows');

export const matcherOptions: Types = {
  syntax: oneOf('agentsignore', 'gitignore'),
  ignoreCase: boolean,
  platform,
  root: string,
};

export const guardOptions: Types = {
  cwd: string,
  ceiling: string,
  ignoreVcs: boolean,
  ignoreCase: boolean,
  platform,
  home: string,
  inherit: boolean,
  fileNames: someStrings,
  extraRules: contents,
  roots: someStrings,
  virtualRoot: boolean,
};

const layout: Types = { files: record, symlinks: record, directories: strings };
export const layoutOptions: Types = { ...guardOptions, ...layout };
export const layoutChange: Types = { ...layout, remove: strings };
export const toolOptions: Types = { ...guardOptions, readOnly: boolean };
export const filterOptions: Types = { base: string, ignoreVcs: boolean };
export const copyOptions: Types = { dereference: boolean };

export function expect(value: unknown, type: Type, name: string): void {
  if (!type.holds(value)) throw new TypeError(`${name} must be ${type.name}`);
}

/** A copy of the options that are set. */
export function checkedOptions<T extends object>(options: T | undefined, types: Types): Partial<T> {
  if (options === undefined) return {};
  expect(options, record, 'options');
  const copy: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(options)) {
    const type = Object.hasOwn(types, name) ? types[name] : undefined;
    if (!type)
      throw new TypeError(`unknown option "${name}"; the options are ${Object.keys(types).join(', ')}`);
    if (value === undefined) continue;
    expect(value, type, name);
    copy[name] = Array.isArray(value) ? [...value] : value;
  }
  return copy as Partial<T>;
}
