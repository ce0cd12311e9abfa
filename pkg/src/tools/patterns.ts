// The ignore-file lines with which a model narrows a listing or a search.
import { dispose } from '../core/handle.js';
import { AgentsIgnoreError } from '../errors.js';
import { compile } from '../matcher.js';
import { invalid } from './failure.js';

/**
 * The patterns of the argument `name` as one ignore file; undefined if there are none. They are compiled here,
 * so that a fault in them is not taken for one in the project's rules.
 */
export function checkedPatterns(patterns: readonly string[], name: string): string | undefined {
  const text = patterns.join('\n');
  if (text === '') return undefined;
  if (text.includes('\0')) throw invalid(`${name} cannot hold a NUL.`);
  try {
    compile(text)[dispose]();
  } catch (error) {
    throw error instanceof AgentsIgnoreError ? invalid(`${name} cannot be used: ${error.message}`) : error;
  }
  return text;
}
