// `agentsignore/shell`.
import type { AsyncGuard, Guard } from './api.js';
import type { AsyncShell, Shell, ShellOptions } from './api/shell.js';
import { internalsOf } from './guard/internals.js';
import { checkCommand } from './shell/check.js';
import { type Steps, runLater, runNow } from './shell/driver.js';
import { redactChunks, redactText } from './shell/redact.js';
import { REDACT_STREAM, type RedactStream } from './shell/stream.js';
import * as validate from './validate.js';

export type * from './api/shell.js';

function cwdOf(options: ShellOptions | undefined): string {
  return validate.checkedOptions(options, { cwd: validate.string }).cwd ?? '.';
}

/** Guards a runtime's shell tool: programs may use hidden files, and the agent neither sees nor changes them. */
export function guardShell(guard: Guard): Shell;
export function guardShell(guard: AsyncGuard): AsyncShell;
export function guardShell(guard: Guard | AsyncGuard): Shell | AsyncShell;
export function guardShell(guard: Guard | AsyncGuard): Shell | AsyncShell {
  const run = internalsOf(guard).isAsync ? runLater : runNow;
  function* call<T>(
    work: (of: typeof guard, text: string, cwd: string) => Steps<T>,
    name: string,
    text: string,
    options?: ShellOptions,
  ): Steps<T> {
    validate.expect(text, validate.string, name);
    return yield* work(guard, text, cwdOf(options));
  }
  const shell = {
    check: (command: string, options?: ShellOptions) => run(call(checkCommand, 'command', command, options)),
    redact: (output: string, options?: ShellOptions) => run(call(redactText, 'output', output, options)),
  };
  const stream: RedactStream = (source, options) => redactChunks(guard, source, cwdOf(options));
  return Object.defineProperty(shell, REDACT_STREAM, { value: stream }) as Shell | AsyncShell;
}
