// Carries the core's questions to a host until a call has its result. One loop serves both kinds of host.
import type { Call } from '../../wasm/agentsignore.js';
import type { Host } from '../api.js';
import { QUESTIONS } from '../api/enums.js';
import { sendStrings } from '../core/inbox.js';
import { inWasm, translate } from '../core/instance.js';
import type { Pace } from '../core/pace.js';
import { sleep } from '../core/timers.js';
import { isThenable } from '../validate.js';
import { type Delivery, HOST_QUESTIONS, type HostQuestion, causeOf } from './answers.js';

/** Enough to hide a slow host's latency, and too few to use up file descriptors. */
const MAX_IN_FLIGHT = 64;
/** Few enough characters of paths to stay in the processor's cache, and enough to spread the cost of a round. */
const BATCH_UNITS = 24_000;
/** The core counts each pause as this long. */
const PAUSE_MS = 10;
const DIGIT_ZERO = 48;

const resume: Delivery = (call, ask) => call.answerFlag(ask, undefined);

/** One call, from its first question to its result. */
export class Driver {
  readonly #call: Call;
  readonly #host: Host | undefined;
  /** Absent for a synchronous guard, which must never be given a promise. */
  readonly #pace: Pace | undefined;
  readonly #paths: readonly string[];
  #pathsSent = 0;
  /** What the host threw, by the number that the core's errors carry. */
  readonly #causes: unknown[] = [];

  constructor(call: Call, host: Host | undefined, pace: Pace | undefined, paths: readonly string[] = []) {
    this.#call = call;
    this.#host = host;
    this.#pace = pace;
    this.#paths = paths;
  }

  /** Yields what it must wait for, which for a synchronous guard is nothing. */
  *run(): Generator<Promise<unknown>, unknown> {
    const call = this.#call;
    const arrived: [Delivery, number][] = [];
    let inFlight = 0;
    let wake: (() => void) | undefined;
    const arrival = (): Promise<void> => new Promise((resolve) => (wake = resolve));
    for (;;) {
      const result: unknown = inWasm(() => this.#advance());
      if (result !== undefined) return result;
      const questions = inWasm(() => call.questions());
      if (!questions) throw new Error('agentsignore waits for an answer to no question');
      let asked = 0;
      for (const question of questions.split('\0')) {
        const ask = asked++;
        const answer = this.#answer(question);
        if (typeof answer === 'function') {
          inWasm(() => answer(call, ask));
        } else {
          inFlight += 1;
          void answer.then((deliver) => {
            arrived.push([deliver, ask]);
            inFlight -= 1;
            wake?.();
          });
        }
        const pause = inFlight < MAX_IN_FLIGHT ? this.#pace?.breathe() : arrival();
        if (pause) yield pause;
      }
      // oxlint-disable-next-line no-unmodified-loop-condition -- the promises above count it down
      while (inFlight > 0) yield arrival();
      for (const [deliver, ask] of arrived.splice(0)) inWasm(() => deliver(call, ask));
    }
  }

  #advance(): unknown {
    try {
      return this.#call.advance();
    } catch (thrown) {
      const number = (thrown as { cause?: unknown } | undefined)?.cause;
      if (typeof number !== 'number') throw thrown;
      const cause = { value: this.#causes[number], configurable: true, writable: true };
      throw Object.defineProperty(translate(thrown), 'cause', cause);
    }
  }

  #answer(text: string): Delivery | Promise<Delivery> {
    const name = QUESTIONS[text.charCodeAt(0) - DIGIT_ZERO] as (typeof QUESTIONS)[number];
    if (name === 'pause') return this.#pause();
    if (name === 'paths') return (call, ask) => call.answerPaths(ask, this.#sendPaths());
    const question = HOST_QUESTIONS[name];
    try {
      const value = question.put(this.#host as Host, text.slice(1));
      if (!isThenable(value)) return this.#take(question, value);
      return Promise.resolve(value).then(
        (settled) => this.#take(question, settled),
        (error) => this.#failure(causeOf(error), error),
      );
    } catch (error) {
      return this.#failure(causeOf(error), error);
    }
  }

  #take({ take, expected }: HostQuestion, value: unknown): Delivery {
    try {
      return take(value);
    } catch (error) {
      return this.#failure(`something other than ${expected}`, error);
    }
  }

  #failure(what: string, error: unknown): Delivery {
    const cause = this.#causes.push(error) - 1;
    return (call, ask) => call.answerFailure(ask, what, cause);
  }

  #pause(): Delivery | Promise<Delivery> {
    if (this.#pace) return sleep(PAUSE_MS).then(() => resume);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    return resume;
  }

  /** Puts the next paths in the inbox, and says how many they are. */
  #sendPaths(): number {
    const start = this.#pathsSent;
    this.#pathsSent = sendStrings(this.#paths, start, BATCH_UNITS);
    return this.#pathsSent - start;
  }
}
