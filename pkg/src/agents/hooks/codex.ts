// Codex. It reads and searches through its shell.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { replacementOf, textsOf } from './after.js';
import { holdsPatch, refusalOf } from './before.js';
import type { Project } from './project.js';
import { redactingLines, shellQuoted } from './shell-preamble.js';
import { type Agent, type Answer, type Call, type Toolbox, callOf, unknownEvent } from './tool.js';

const toolbox: Toolbox = {
  tools: {
    Bash: { command: 'command' },
    apply_patch: { patch: 'command' },
    view_image: { reads: 'path' },
  },
};

/** A shell that is given no script waits for `write_stdin`, which reaches no hook. */
const BARE_SHELL =
  /(?:^|&&|;)\s*(?:exec\s+)?(?:\S*\/)?(?:ba|da|z|k|fi)?sh(?:\s+(?!--version|--help)-[\w-]+)*\s*$/;

const ALLOW_RULE = /prefix_rule\(\s*pattern\s*=\s*\[([^\]]*)\]\s*,\s*decision\s*=\s*"allow"/g;

const codexHome = (): string => process.env.CODEX_HOME || path.join(os.homedir(), '.codex');

/** Whether the user has told Codex to run each part of this command without asking. */
function isApproved(command: string, project: Project): boolean {
  const prefixes = [path.join(codexHome(), 'rules'), path.join(project.options.cwd, '.codex/rules')]
    .filter((directory) => fs.existsSync(directory))
    .flatMap((directory) => fs.readdirSync(directory).map((name) => path.join(directory, name)))
    .filter((file) => file.endsWith('.rules'))
    .flatMap((file) => [...fs.readFileSync(file, 'utf8').matchAll(ALLOW_RULE)])
    .map(([, words = '']) => Array.from(words.matchAll(/"([^"]*)"/g), ([, word]) => `${word} `).join(''));
  return command
    .replace(/'[^']*'|"[^"]*"/g, (quoted) => quoted.slice(1, -1).replace(/[;&|\n]/g, ' '))
    .trim()
    .split(/[;&|\n]+/)
    .every((part) => prefixes.some((prefix) => `${part.trim()} `.startsWith(prefix)));
}

/** The user is shown each command, so the lines are in a file. It is where a sandboxed command cannot change it. */
function redactingFile(project: Project): string {
  // In a file, bash's `eval` would put that file's name in the command's errors.
  const lines = redactingLines(project, 'agentsignore-????????.sh*\\;', '"${BASH:-eval}" ${BASH:+-c}');
  const digest = createHash('sha256').update(lines).digest('hex').slice(0, 8);
  const file = path.join(codexHome(), `tmp/agentsignore-${digest}.sh`);
  if (!fs.existsSync(file)) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(`${file}.${process.pid}`, lines);
    fs.renameSync(`${file}.${process.pid}`, file);
  }
  return file;
}

/**
 * Puts a command before this one that redacts its output while it runs. The rest stays as it was typed, so rules
 * that forbid it still match. A standing approval would not, and Codex finds a patch only at the start.
 */
function redacting(command: string, project: Project): Answer {
  if (process.platform === 'win32' || holdsPatch(command) || isApproved(command, project)) return undefined;
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      // Codex takes a new input only with this word, and then applies its approvals and its sandbox as ever.
      permissionDecision: 'allow',
      updatedInput: { command: `. ${shellQuoted(redactingFile(project))}; ${command}` },
    },
  };
}

const block = (reason: string): Answer => ({ decision: 'block', reason });

async function before(call: Call, project: Project): Promise<Answer> {
  const refusal = await refusalOf(call, toolbox, project);
  if (refusal !== undefined) return block(refusal);
  const { command } = call.input;
  if (call.tool !== 'Bash' || typeof command !== 'string') return undefined;
  if (BARE_SHELL.test(command.slice(-256)))
    return block('agentsignore cannot check what is typed into a shell. Run each command by itself');
  return redacting(command, project);
}

export const codex: Agent = {
  async answer(event, project) {
    const call = callOf(event, project);
    if (event.hook_event_name === 'PreToolUse') return before(call, project);
    if (event.hook_event_name !== 'PostToolUse') throw unknownEvent(event);
    const result = await replacementOf(event.tool_response, call, toolbox, project.guard);
    return result === undefined ? undefined : block(textsOf(result).join('\n'));
  },
};
