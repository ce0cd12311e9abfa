// The copy of the rules that goes into the ignore file of an agent that has no hooks.

export const IGNORE_FILES = {
  cursor: '.cursorignore',
  cline: '.clineignore',
  roo: '.rooignore',
  aider: '.aiderignore',
  windsurf: '.codeiumignore',
  jetbrains: '.aiignore',
} as const;

const BEGIN = '# BEGIN agentsignore v1 (written by `agentsignore install`; edit .agentsignore instead)';
const END = '# END agentsignore';
const BLOCK = /(^\r?\n)?^# BEGIN agentsignore.*\r?\n[^]*?^# END agentsignore.*(\r?\n)?/gm;

/** The text with a block of `rules`, or without one. The block goes last, so that no `!` line of the user's undoes it. */
export function withBlock(text: string, rules: string | undefined): string {
  const rest = text.replace(BLOCK, '');
  if (/^# (BEGIN|END) agentsignore/m.test(rest))
    throw new Error('one of its agentsignore markers is missing');
  if (rules === undefined) return rest;
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const block = `${BEGIN}\n${rules}${END}\n`.replaceAll('\n', eol);
  return rest === '' ? block : rest + (rest.endsWith('\n') ? '' : eol) + eol + block;
}
