// What a tool is, and the checking of its arguments against its own schema.
import type { Host, ToolName } from '../api.js';
import { isRecord } from '../validate.js';
import { ToolFailure } from './failure.js';
import type { Workspace } from './workspace.js';

export type Schema = { description?: string } & (
  | { type: 'string'; minLength?: 1 }
  | { type: 'boolean' }
  | { type: 'integer'; minimum: number }
  | { type: 'array'; items: Schema; minItems?: 1; maxItems?: number }
  | ObjectSchema
);

export type ObjectSchema = {
  type: 'object';
  properties: Record<string, Schema>;
  required: string[];
  additionalProperties: false;
};

export interface Tool<Args = never> {
  name: ToolName;
  title: string;
  description: string;
  inputSchema: ObjectSchema;
  /** Set on a tool that changes the disk. */
  change?: { needs: keyof Host; isDestructive: boolean; isIdempotent: boolean };
  /** Gives the result's text. */
  run(workspace: Workspace, args: Args): Promise<string>;
}

export function object(
  required: Record<string, Schema>,
  optional: Record<string, Schema> = {},
): ObjectSchema {
  return {
    type: 'object',
    properties: { ...required, ...optional },
    required: Object.keys(required),
    additionalProperties: false,
  };
}

export function pathOf(what: string): Schema {
  return { type: 'string', description: `${what}, relative to the working directory or absolute.` };
}

export function pathsOf(what: string): Schema {
  return {
    type: 'array',
    items: { type: 'string' },
    minItems: 1,
    maxItems: 100,
    description: `${what}, relative to the working directory or absolute.`,
  };
}

/** Whether a path ends in `/`, `.` or `..`, and so cannot be meant for a file. */
export const namesDirectory = (path: string): boolean => /(^|\/)\.{0,2}$/.test(path);

export const invalid = (message: string): ToolFailure => new ToolFailure(message, 'invalid-arguments');

/** A copy of a value that fits the schema. A null counts as left out, as models often mean it. */
export function checked(value: unknown, schema: Schema, name: string): unknown {
  switch (schema.type) {
    case 'string':
      if (typeof value !== 'string') throw invalid(`${name} must be a string.`);
      if (schema.minLength && value === '') throw invalid(`${name} must not be empty.`);
      if (!value.isWellFormed()) throw invalid(`${name} has half of a surrogate pair, which is not text.`);
      return value;
    case 'boolean':
      if (typeof value !== 'boolean') throw invalid(`${name} must be true or false.`);
      return value;
    case 'integer':
      if (!Number.isSafeInteger(value) || (value as number) < schema.minimum)
        throw invalid(`${name} must be a whole number, ${schema.minimum} or more.`);
      return value;
    case 'array':
      if (!Array.isArray(value)) throw invalid(`${name} must be an array.`);
      if (schema.minItems && value.length === 0) throw invalid(`${name} must not be empty.`);
      if (value.length > (schema.maxItems ?? Infinity))
        throw invalid(`${name} may hold at most ${schema.maxItems}. Make several calls.`);
      return Array.from(value, (item, index) => checked(item, schema.items, `${name}[${index}]`));
    case 'object':
      return checkedObject(value, schema, name);
  }
}

function checkedObject(value: unknown, { properties, required }: ObjectSchema, name: string): unknown {
  const fields = `${name || 'The arguments'} must be an object with ${Object.keys(properties).join(', ')}.`;
  if (!isRecord(value)) throw invalid(fields);
  const unknown = Object.keys(value).find((key) => !Object.hasOwn(properties, key));
  if (unknown !== undefined) throw invalid(`There is no "${unknown}". ${fields}`);
  const copy: Record<string, unknown> = {};
  for (const [key, schema] of Object.entries(properties)) {
    const field = name ? `${name}.${key}` : key;
    if (value[key] !== undefined && value[key] !== null) copy[key] = checked(value[key], schema, field);
    else if (required.includes(key)) throw invalid(`${field} is required.`);
  }
  return copy;
}
