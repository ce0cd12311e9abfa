// Answers a job's questions from the guard and its disk. One loop serves both kinds of guard.
import type { AsyncGuard, Entry, Guard, Stat } from '../api.js';
import { internalsOf } from '../guard/internals.js';
import { isThenable } from '../validate.js';
import { codeOf } from './failure.js';
import type { Job, JobHandle } from './instance.js';

export type AnyGuard = Guard | AsyncGuard;

/** Work that yields each value that may be a promise, and is given back what that settles to. */
export type Steps<Result> = Generator<unknown, Result, unknown>;

/** Enough to hide a slow host's latency, and too few to use up file descriptors. */
const MAX_IN_FLIGHT = 64;
/** What is out of reach here is out of a command's reach too. Any other failure leaves the result in doubt. */
const OUT_OF_REACH = new Set([
  ...'ENOENT ENOTDIR EISDIR ENOTFILE EACCES EPERM ELOOP ENAMETOOLONG EINVAL'.split(' '),
  ...'FileNotFound FileNotADirectory NoPermissions'.split(' '),
  // A browser's. The last is for a name that no file can have.
  ...'NotFoundError TypeMismatchError TypeError'.split(' '),
]);

export function runNow<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next(step.value);
  return step.value;
}

export async function runLater<Result>(steps: Steps<Result>): Promise<Result> {
  let step = steps.next();
  while (!step.done)
    step = await Promise.resolve(step.value).then(
      (value) => steps.next(value),
      (error) => steps.throw(error),
    );
  return step.value;
}

function nothingIfAbsent(error: unknown): undefined {
  if (!OUT_OF_REACH.has(codeOf(error))) throw error;
  return undefined;
}

function askHost(guard: AnyGuard, method: 'stat' | 'list' | 'read', path: string): unknown {
  const { host, cwd } = internalsOf(guard);
  try {
    const value = host[method](cwd.startsWith('/') ? path : path.replaceAll('/', '\\'));
    return isThenable(value) ? value.then(undefined, nothingIfAbsent) : value;
  } catch (error) {
    return nothingIfAbsent(error);
  }
}

interface Question {
  put(guard: AnyGuard, path: string, to: string): unknown;
  answer(job: Job, index: number, value: never): void;
}

const verdictOf = (put: Question['put']): Question => ({
  put,
  answer: (job, index, { code }: { code?: string }) => code && job.answerRefusal(index, code),
});

const surveyOf = (which: 'hidden' | 'readable'): Question => ({
  put: (guard) => internalsOf(guard).survey(which),
  answer: (job, index, paths: string[]) => job.answerPaths(index, paths.join('\0')),
});

/** By the names that the binding gives them. */
const QUESTIONS: Readonly<Record<string, Question>> = {
  stat: {
    put: (guard, path) => askHost(guard, 'stat', path),
    answer: (job, index, { kind, size = 0, modified = 0, version = '' }: Stat) =>
      job.answerStat(index, kind, size, modified, String(version)),
  },
  list: {
    put: (guard, path) => askHost(guard, 'list', path),
    answer: (job, index, entries: Entry[]) =>
      job.answerListing(index, entries.map(({ kind, name }) => `${kind}/${name}\0`).join('')),
  },
  contents: {
    put: (guard, path) => askHost(guard, 'read', path),
    answer: (job, index, bytes: Uint8Array) => job.answerContents(index, bytes),
  },
  hidden: surveyOf('hidden'),
  readable: surveyOf('readable'),
  read: verdictOf((guard, path) => guard.check('read_file', path)),
  write: verdictOf((guard, path) => guard.check('write_file', path)),
  delete: verdictOf((guard, path) => guard.checkDelete(path)),
  move: verdictOf((guard, from, to) => guard.checkMove(from, to)),
  copy: verdictOf((guard, from, to) => guard.checkCopy(from, to)),
};

/** Steps the job until it is done. */
export function* drive(handle: JobHandle, guard: AnyGuard): Steps<void> {
  const { isAsync } = internalsOf(guard);
  while (!handle.use((job) => job.step())) {
    const words = handle.use((job) => job.questions());
    const questionAt = (index: number): Question => QUESTIONS[words[3 * index] as string] as Question;
    const put = (index: number): unknown => {
      const [path, to] = words.slice(3 * index + 1, 3 * index + 3) as [string, string];
      // No path holds a NUL, though a line of output may.
      return path.includes('\0') ? undefined : questionAt(index).put(guard, path, to);
    };
    for (let first = 0; 3 * first < words.length; first += MAX_IN_FLIGHT) {
      const indices = Array.from(
        { length: Math.min(MAX_IN_FLIGHT, words.length / 3 - first) },
        (_, at) => first + at,
      );
      const values = (yield isAsync
        ? Promise.all(indices.map(async (index) => put(index)))
        : indices.map(put)) as never[];
      for (const [at, value] of values.entries())
        if (value !== undefined) handle.use((job) => questionAt(first + at).answer(job, first + at, value));
    }
  }
}
