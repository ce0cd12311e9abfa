// Redacts a command's output as it is written. Claude Code and Codex show no hook the output of a command that
// fails or is still running, so there the shell itself is made to pipe it through `agentsignore hook output`.
import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { guardShell } from '../../shell.js';
import { redactStream } from '../../shell/stream.js';
import type { Project } from './project.js';
import { PADDING, STATUS_MARK } from './shell-preamble.js';

/** How long the output may be silent before a prompt is shown, or a background job is taken to hold the pipe. */
const QUIET_MS = 150;
const NEWLINE = 10;
/** The argument of a redactor that takes over from another, after the padding. */
const FOLLOWS = 'follow';

/** What the lines of shell-preamble.ts write to standard input, without their padding and their mark. */
class CommandPipe {
  /** A shell that is killed sends none. */
  status: number | undefined;
  /** A job that the command left running may still write. */
  isHeld = false;
  /** The last chunk is an unfinished line, with a newline added so that it is redacted now. */
  isPrompt = false;
  #padding = process.argv.includes(FOLLOWS) ? 0 : PADDING;
  #unfinished: Buffer[] = [];

  /** The lines that a chunk completes. */
  #take(read: Buffer): Buffer {
    const chunk = read.subarray(this.#padding);
    this.#padding = Math.max(0, this.#padding - read.length);
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    const lines = Buffer.concat(end > 0 ? [...this.#unfinished.splice(0), chunk.subarray(0, end)] : []);
    if (end < chunk.length) this.#unfinished.push(chunk.subarray(end));
    const mark = lines.lastIndexOf(STATUS_MARK);
    if (mark < 0) return lines;
    const markEnd = lines.indexOf(NEWLINE, mark);
    this.status = Number(lines.toString('latin1', mark + STATUS_MARK.length, markEnd));
    return Buffer.concat([lines.subarray(0, mark), lines.subarray(markEnd + 1)]);
  }

  /** Ends when the command does. */
  async *chunks(): AsyncGenerator<Uint8Array> {
    const input = process.stdin[Symbol.asyncIterator]() as AsyncIterator<Buffer>;
    let next = input.next();
    for (;;) {
      const hasEnded = this.status !== undefined;
      // Only a program at a terminal waits for an answer. Any other may pause in the middle of a secret.
      const mayPrompt = this.#unfinished.length > 0 && isatty(1);
      const read = await (hasEnded || mayPrompt ? Promise.race([next, delay(QUIET_MS)]) : next);
      this.isPrompt = !read && !hasEnded;
      if (this.isPrompt) {
        yield Buffer.concat([...this.#unfinished.splice(0), Buffer.of(NEWLINE)]);
        continue;
      }
      const lines = read && !read.done ? this.#take(read.value) : undefined;
      if (lines?.length) yield lines;
      this.isHeld = !read?.done;
      if (hasEnded || !this.isHeld) break;
      next = input.next();
    }
    if (this.#unfinished.length > 0) yield Buffer.concat(this.#unfinished);
  }
}

/** Gives the command's exit status. A new process takes over what a job that is left running writes. */
export async function redactCommandOutput(
  { guard }: Project,
  write: (bytes: Uint8Array) => Promise<void>,
): Promise<number> {
  // An interrupt is for the command, whose last words are still to come.
  process.on('SIGINT', () => {});
  const shell = guardShell(guard);
  // This loads the shell's wasm, while the padding still holds the command back.
  const verdict = shell.check(':');
  if (!verdict.allowed) throw new Error(verdict.message);
  const pipe = new CommandPipe();
  for await (const bytes of redactStream(shell, pipe.chunks(), { cwd: process.cwd() }))
    await write(pipe.isPrompt && bytes.at(-1) === NEWLINE ? bytes.subarray(0, -1) : bytes);
  if (pipe.isHeld) spawn(process.execPath, [...process.argv.slice(1), FOLLOWS], { stdio: 'inherit' }).unref();
  return pipe.status ?? 130;
}
