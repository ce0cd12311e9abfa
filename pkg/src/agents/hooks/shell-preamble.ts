// The lines of shell that send the output of all that follows them to command-output.ts.
import path from 'node:path';
import type { Project } from './project.js';

/** Goes down the pipe when the command ends, followed by its exit status and a newline. */
export const STATUS_MARK = '\0agentsignore:';

/**
 * So many spaces go first. They are more than a pipe holds, so the command waits until the redactor has loaded and
 * is reading: it may be `npm ci`, which removes the package. If the redactor fails, the command never runs.
 */
export const PADDING = 1 << 18;

export const shellQuoted = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;

/**
 * For bash and zsh, which keep the script that they were given in a variable. These lines give `runner` the part of
 * that script after the pattern `end`, in a pipeline, and exit. They do nothing in another shell, or if met twice.
 */
export function redactingLines({ options }: Project, end: string, runner: string): string {
  const encoded = Buffer.from(JSON.stringify(options)).toString('base64url');
  const redactor = [process.execPath, path.join(__dirname, 'cli.js'), 'hook', 'output', encoded]
    .map((word) => shellQuoted(word.replaceAll(path.sep, '/')))
    .join(' ');
  return `if [ -z "\${agentsignore_script-}" ]; then
  agentsignore_script=\${BASH_EXECUTION_STRING-}\${ZSH_EXECUTION_STRING-}
  case $agentsignore_script in *${end}*)
    { printf '%${PADDING}s' '' || exit; (${runner} "\${agentsignore_script#*${end}}") 2>&1; printf '\\0${STATUS_MARK.slice(1)}%d\\n' $?; } | ${redactor}
    exit
  esac
fi
`;
}

/** The lines to put into a script itself. The brackets keep the pattern from finding itself. */
export const shellPreamble = (project: Project): string =>
  `${redactingLines(project, 'agentsignore-en[d]', 'eval')}: agentsignore-end\n`;
