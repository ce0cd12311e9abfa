// The copy of the rules that goes into the ignore file of an agent that has no hooks.
import { BLOCK_MARKERS, RULE_COPY_AGENTS, RULE_COPY_FILES, type RuleCopyAgent } from '../api/enums.js';

export const ignoreFileOf = (agent: RuleCopyAgent): string =>
  RULE_COPY_FILES[RULE_COPY_AGENTS.indexOf(agent)] as string;

const [BEGIN, END] = BLOCK_MARKERS;
const FIRST_LINE = `${BEGIN} v1 (written by \`agentsignore install\`; edit .agentsignore instead)`;
/** With the blank line before it. */
const BLOCK = new RegExp(String.raw`((?<=^|\n)\r?\n)?(?<=^|\n)${BEGIN}[^]*?\n${END}.*(\r?\n)?`, 'g');

/** The text with a block of `rules`, or without one. The block goes last, so that no `!` line of the user's undoes it. */
export function withBlock(text: string, rules: string | undefined): string {
  // A block that has lost its end would take the user's lines up to the next one with it.
  const rest = text.replace(BLOCK, (block) => (block.lastIndexOf(BEGIN) > block.indexOf(BEGIN) ? block : ''));
  if (rest.split('\n').some((line) => line.startsWith(BEGIN) || line.startsWith(END)))
    throw new Error('one of its agentsignore markers is missing');
  if (rules === undefined) return rest;
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const block = `${FIRST_LINE}\n${rules}${END}\n`.replaceAll('\n', eol);
  return rest === '' ? block : rest + (rest.endsWith('\n') ? '' : eol) + eol + block;
}
