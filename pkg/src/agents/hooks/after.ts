// After a tool has run: listings and searches are filtered, and all other text is redacted.
import type { Guard } from '../../api.js';
import { from } from './paths.js';
import { type Call, type Shown, type Toolbox, toolOf } from './tool.js';

/** Fields that give a result its shape, or hold a picture. */
const isText = (key: string, holder: object): boolean =>
  !['type', 'mode', 'mimeType', 'media_type', 'base64'].includes(key) &&
  !(key === 'data' && ('mimeType' in holder || 'media_type' in holder));

/** A result of the same shape, with each of its texts changed. */
export function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      key,
      typeof inner === 'string' && !isText(key, value) ? inner : mapTexts(inner, change),
    ]),
  );
}

export function textsOf(value: unknown): string[] {
  const texts: string[] = [];
  mapTexts(value, (text) => (texts.push(text), text));
  return texts;
}

async function redacted(result: unknown, guard: Guard, cwd: string): Promise<unknown> {
  const texts = [...new Set(textsOf(result))].filter(Boolean);
  if (texts.length === 0) return result;
  const { guardShell } = await import('../../shell.js');
  const shell = guardShell(guard);
  const changed = new Map<string, string>();
  // Each call surveys the project, so many texts are tried at once, and halved only if one of them changes.
  const redact = (some: string[]): void => {
    const all = some.join('\n');
    const cleaned = shell.redact(all, { cwd });
    if (cleaned === all) return;
    if (some.length === 1) return void changed.set(all, cleaned);
    redact(some.slice(0, some.length >> 1));
    redact(some.slice(some.length >> 1));
  };
  redact(texts);
  return mapTexts(result, (text) => changed.get(text) ?? text);
}

export const shownBy =
  (guard: Guard, cwd: string): Shown =>
  (paths) => {
    const asked = paths.map((path) => from(cwd, path));
    const kept = new Set(guard.filter(asked));
    return asked.map((path) => kept.has(path));
  };

/** What the model may see in the place of a tool's result, or undefined if it may see that as it is. */
export async function replacementOf(
  result: unknown,
  call: Call,
  toolbox: Toolbox,
  guard: Guard,
): Promise<unknown> {
  const tool = toolOf(toolbox, call);
  if (result === undefined || tool?.writes || tool?.patch) return undefined;
  const directory = tool?.directory && call.input[tool.directory];
  const cwd = typeof directory === 'string' ? from(call.cwd, directory) : call.cwd;
  const filtered = tool?.filter ? tool.filter(result as never, shownBy(guard, cwd), call) : result;
  const cleaned = await redacted(filtered, guard, cwd);
  return JSON.stringify(cleaned) === JSON.stringify(result) ? undefined : cleaned;
}
