// The copy of the rules that goes into the ignore file of an agent that has no hooks.
import { BLOCK_MARKERS, RULE_COPY_AGENTS, RULE_COPY_FILES, type RuleCopyAgent } from '../api/enums.js';

export const ignoreFileOf = (agent: RuleCopyAgent): string =>
  RULE_COPY_FILES[RULE_COPY_AGENTS.indexOf(agent)] as string;

const [BEGIN, END] = BLOCK_MARKERS;
/** With the blank line before it. */
const BLOCK = new RegExp(String.raw`((?<=^|\n)\r?\n)?(?<=^|\n)${BEGIN}[^]*?\n${END}.*(\r?\n)?`, 'g');
/** These follow the end marker, so that `uninstall` can put the file back as it was. */
const WAS_EMPTY = ' (the file was empty)';
const HAD_NO_NEWLINE = ' (the file had no final newline)';

/** Undefined stands for no file. */
export function withoutBlock(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  // A block that has lost its end would take the user's lines up to the next one with it.
  const rest = text.replace(BLOCK, (block) => (block.lastIndexOf(BEGIN) > block.indexOf(BEGIN) ? block : ''));
  if (rest.split('\n').some((line) => line.startsWith(BEGIN) || line.startsWith(END)))
    throw new Error('one of its agentsignore markers is missing');
  if (rest === text) return text;
  if (rest === '') return text.includes(END + WAS_EMPTY) ? '' : undefined;
  return text.trimEnd().endsWith(END + HAD_NO_NEWLINE) ? rest.replace(/\r?\n$/, '') : rest;
}

/** The block goes last, so that no `!` line of the user's undoes it. `hint` ends its first line. */
export function withBlock(text: string | undefined, rules: string, hint: string): string {
  const rest = withoutBlock(text);
  const eol = text?.includes('\r\n') ? '\r\n' : '\n';
  const block = (note = ''): string =>
    `${BEGIN} v1 (written by \`agentsignore install\`; ${hint})\n${rules}${END}${note}\n`.replaceAll(
      '\n',
      eol,
    );
  if (rest === undefined) return block();
  if (rest === '') return block(WAS_EMPTY);
  return rest.endsWith('\n') ? rest + eol + block() : rest + eol + eol + block(HAD_NO_NEWLINE);
}
