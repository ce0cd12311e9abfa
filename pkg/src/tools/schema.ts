// A tool's parameters: the JSON Schema that the model is shown, and the checking of its arguments.
import type { InputSchema } from '../api.js';
import { isRecord } from '../validate.js';
import { invalid } from './failure.js';
import { inQuotes } from './output.js';

type Type =
  | { type: 'string'; nonEmpty?: true }
  | { type: 'boolean' }
  | { type: 'integer'; minimum: number; maximum?: number }
  | { type: 'array'; items: Type; nonEmpty?: true; maxItems?: number }
  | { type: 'object'; fields: Fields };

type Field = Type & { description: string; optional?: true };

export type Fields = Readonly<Record<string, Field>>;

type JsonSchema = InputSchema['properties'][string];

/** Anthropic's strict mode refuses every bound but `minItems`, so the others are checked but not published. */
function typeSchema(type: Type): JsonSchema {
  if (type.type === 'object') return jsonSchemaOf(type.fields);
  if (type.type !== 'array') return { type: type.type };
  return { type: 'array', items: typeSchema(type.items), ...(type.nonEmpty && { minItems: 1 }) };
}

/** In OpenAI's strict mode the model gives every field, so an optional one must take `null`. */
function fieldSchema(field: Field): JsonSchema {
  const { description } = field;
  const schema = { ...typeSchema(field), description };
  if (!field.optional) return schema;
  // Anthropic's SDK drops `items` beside a list of types, and Gemini's drops a description beside `anyOf`.
  return field.type === 'array'
    ? { anyOf: [schema, { type: 'null' }], description }
    : { ...schema, type: [field.type, 'null'] };
}

export function jsonSchemaOf(fields: Fields): InputSchema {
  const entries = Object.entries(fields);
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, field]) => [name, fieldSchema(field)])),
    required: entries.filter(([, field]) => !field.optional).map(([name]) => name),
    additionalProperties: false,
  };
}

function checkedValue(value: unknown, type: Type, name: string): unknown {
  switch (type.type) {
    case 'string':
      if (typeof value !== 'string') throw invalid(`${name} must be a string.`);
      if (type.nonEmpty && value === '') throw invalid(`${name} must not be empty.`);
      if (!value.isWellFormed()) throw invalid(`${name} has half of a surrogate pair, which is not text.`);
      return value;
    case 'boolean':
      if (typeof value !== 'boolean') throw invalid(`${name} must be true or false.`);
      return value;
    case 'integer':
      if (!Number.isSafeInteger(value) || (value as number) < type.minimum)
        throw invalid(`${name} must be a whole number, ${type.minimum} or more.`);
      if ((value as number) > (type.maximum ?? Infinity))
        throw invalid(`${name} may be at most ${type.maximum}.`);
      return value;
    case 'array':
      if (!Array.isArray(value)) throw invalid(`${name} must be an array.`);
      if (type.nonEmpty && value.length === 0) throw invalid(`${name} must not be empty.`);
      if (value.length > (type.maxItems ?? Infinity))
        throw invalid(`${name} may hold at most ${type.maxItems}. Make several calls.`);
      return Array.from(value, (item, index) => checkedValue(item, type.items, `${name}[${index}]`));
    case 'object':
      return checkedArguments(value, type.fields, name);
  }
}

/** A copy of arguments that fit `fields`, without those that are `null`. `name` is that of a nested object. */
export function checkedArguments(value: unknown, fields: Fields, name?: string): unknown {
  const expected = `${name ?? 'The arguments'} must be an object with ${Object.keys(fields).join(', ')}.`;
  if (!isRecord(value)) throw invalid(expected);
  const unknown = Object.keys(value).find((key) => !Object.hasOwn(fields, key));
  if (unknown !== undefined) throw invalid(`There is no ${inQuotes(unknown)}. ${expected}`);
  const copy: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(fields)) {
    const fullName = name ? `${name}.${key}` : key;
    if (value[key] !== undefined && value[key] !== null)
      copy[key] = checkedValue(value[key], field, fullName);
    else if (!field.optional) throw invalid(`${fullName} is required.`);
  }
  return copy;
}
