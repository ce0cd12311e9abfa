// Reads a command's arguments: its own options, and those that every command takes.
import { parseArgs } from 'node:util';

export const COMMON_OPTIONS = {
  directory: { type: 'string', short: 'C' },
  'file-name': { type: 'string', multiple: true },
  inherit: { type: 'boolean' },
  json: { type: 'boolean' },
} as const;

type Options = Record<string, { type: 'string' | 'boolean'; short?: string; multiple?: boolean }>;

type Values<Given extends Options> = {
  [Name in keyof Given]?: Given[Name] extends { type: 'boolean' }
    ? boolean
    : Given[Name] extends { multiple: true }
      ? string[]
      : string;
};

export type CommonFlags = Values<typeof COMMON_OPTIONS>;

export const usageError = (cause: string): Error => new Error(`${cause}; see agentsignore --help`);

/** Throws a usage error for an unknown option, or for more operands than `maxOperands`, which is 0 by default. */
export function parseArguments<const Own extends Options = Record<never, never>>(
  args: string[],
  { options, maxOperands = 0 }: { options?: Own; maxOperands?: number } = {},
): { flags: CommonFlags & Values<Own>; operands: string[] } {
  let parsed;
  try {
    parsed = parseArgs({ args, options: { ...COMMON_OPTIONS, ...options }, allowPositionals: true });
  } catch (error) {
    throw usageError((error as Error).message.split(/\.\s/)[0] as string);
  }
  const extra = parsed.positionals[maxOperands];
  if (extra !== undefined) throw usageError(`unexpected argument "${extra}"`);
  return { flags: parsed.values as CommonFlags & Values<Own>, operands: parsed.positionals };
}
