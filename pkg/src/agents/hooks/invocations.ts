// Finds where a command line runs git or agentsignore, whose subcommands the hooks judge themselves. Paths are the
// shell's `check` to judge, so no variable or glob is expanded here.
import { from } from './paths.js';

export interface Invocation {
  program: 'git' | 'agentsignore';
  args: string[];
  /** Where it runs, after any `cd` before it. */
  cwd: string;
}

const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*['"\\]?(\w+)['"]?(.*)\n[^]*?^\t*\1$/gm;
const WORD = String.raw`(?:[^\s;&|()<>\x60'"\\]|\\[^]|'[^']*'|"(?:[^"\\]|\\[^])*")+`;
/** A comment, a redirection, a word (the first group) or an operator (the second). */
const TOKEN = new RegExp(String.raw`#.*|\d?[<>]+&?[ \t]*(?:${WORD})?|(${WORD})|([;&|()\x60\n])`, 'g');
const QUOTING = /\\([^])|'([^']*)'|"((?:[^"\\]|\\[^])*)"/g;
const SUBSTITUTION = /\$\(([^()]*)\)/g;

const AGENTSIGNORE = /(?:^|\/)agentsignore(?:@[^/]+|\.cmd|\/pkg\/dist\/cjs\/cli\.js)?$/;
/** What may stand before a program's name: a keyword, a variable, or another program that runs it. */
const PREFIX =
  /^(?:[!{]|if|then|elif|else|while|until|do|\w+=[^]*|\d+[smh]?|(?:.*\/)?(?:env|sudo|time|timeout|nice|nohup|command|eval|exec|xargs|node|npx|npm|pnpm|pnpx|yarn|bunx?|dlx|run|x|(?:ba|z|da)?sh))$/;

function programOf(word = ''): Invocation['program'] | undefined {
  if (/(?:^|\/)git(?:\.exe)?$/.test(word)) return 'git';
  return AGENTSIGNORE.test(word) ? 'agentsignore' : undefined;
}

function invokedBy(words: string[], cwd: string): Invocation[] {
  for (const [at, word] of words.entries()) {
    const previous = words[at - 1] ?? '';
    const program = programOf(word);
    if (program && !/^(-p|--package)$/.test(previous)) return [{ program, args: words.slice(at + 1), cwd }];
    if (/^(eval|-[a-z]*c)$/.test(previous) && /\s/.test(word)) return invocationsIn(word, cwd);
    if (!PREFIX.test(word) && !word.startsWith('-') && !previous.startsWith('-')) break;
  }
  return [];
}

export function invocationsIn(command: string, start: string): Invocation[] {
  const found: Invocation[] = [];
  const outerDirectories: string[] = [];
  let cwd = start;
  let words: string[] = [];
  const script = `${command.replace(HERE_DOCUMENT, '$2').replaceAll('\\\n', '')}\n`;
  for (const [, word, operator] of script.matchAll(TOKEN)) {
    if (word) {
      words.push(word.replace(QUOTING, '$1$2$3'));
      if (!word.startsWith("'"))
        for (const [, inner = ''] of word.matchAll(SUBSTITUTION)) found.push(...invocationsIn(inner, cwd));
    }
    if (!operator) continue;
    // A directory that depends on a variable is taken to be the one where the command started.
    if (words[0] === 'cd') cwd = /^[^$-][^$]*$/.test(words[1] ?? '') ? from(cwd, words[1] as string) : start;
    found.push(...invokedBy(words, cwd));
    words = [];
    if (operator === '(') outerDirectories.push(cwd);
    if (operator === ')') cwd = outerDirectories.pop() ?? cwd;
  }
  return found;
}
