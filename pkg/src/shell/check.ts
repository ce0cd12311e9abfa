// The verdict on a command.
import type { ErrorCode, Refusal, Verdict } from '../api.js';
import type { CommandVerdict } from '../api/shell.js';
import { internalsOf } from '../guard/internals.js';
import { type AnyGuard, type Steps, drive } from './driver.js';
import { reasonFor } from './failure.js';
import { JobHandle } from './instance.js';

function unchecked(code: ErrorCode, reason: string): Refusal {
  const message = `The command was not run, since it could not be checked: ${reason}. Tell the user.`;
  return { allowed: false, code, path: '', message };
}

export function* checkCommand(guard: AnyGuard, command: string, cwd: string): Steps<CommandVerdict> {
  let handle: JobHandle | undefined;
  try {
    // Without the rules even a command that names no path is refused, since its output could not be redacted.
    const here = (yield guard.check('list_directory', '.')) as Verdict;
    if (!here.allowed && here.code === 'rules-unreadable') return unchecked(here.code, here.message);
    handle = new JobHandle(internalsOf(guard), cwd, command);
    yield* drive(handle, guard);
    const [code, path, message] = handle.use((job) => job.refusal());
    return code ? ({ allowed: false, code, path, message } as Refusal) : { allowed: true };
  } catch (error) {
    return unchecked('unresolvable', reasonFor(error));
  } finally {
    handle?.free();
  }
}
