// Carries the core's questions to a host until a call has its result. One loop serves both kinds of host.
import type { Call } from '../../wasm/agentsignore.js';
import type { Host } from '../api.js';
import { inWasm } from '../core/instance.js';
import type { Pace } from '../core/pace.js';
import { isThenable } from '../validate.js';
import { QUESTIONS, type Question, causeOf } from './answers.js';

/** Enough to hide a slow host's latency, and too few to use up file descriptors. */
const MAX_IN_FLIGHT = 64;

type Delivery = (call: Call, ask: number) => void;

const failure =
  (cause: string): Delivery =>
  (call, ask) =>
    call.answerFailure(ask, cause);

function consult(host: Host, text: string): Delivery | Promise<Delivery> {
  const question = QUESTIONS[text.charCodeAt(0) - 48] as Question;
  try {
    const value = question.put(host, text.slice(1));
    if (!isThenable(value)) return taken(question, value);
    return Promise.resolve(value).then(
      (settled) => taken(question, settled),
      (error) => failure(causeOf(error)),
    );
  } catch (error) {
    return failure(causeOf(error));
  }
}

function taken({ take, expected }: Question, value: unknown): Delivery {
  try {
    return take(value);
  } catch {
    return failure(`something other than ${expected}`);
  }
}

/** Yields what it must wait for, which for a synchronous host and no `pace` is nothing. */
export function* drive(
  call: Call,
  host: Host | undefined,
  pace?: Pace,
): Generator<Promise<unknown>, unknown> {
  const arrived: [Delivery, number][] = [];
  let inFlight = 0;
  let wake: (() => void) | undefined;
  const arrival = (): Promise<void> => new Promise((resolve) => (wake = resolve));
  for (;;) {
    const result: unknown = inWasm(() => call.advance());
    if (result !== undefined) return result;
    const questions = inWasm(() => call.questions());
    if (!host || !questions) throw new Error('agentsignore waits for an answer to no question');
    let asked = 0;
    for (const question of questions.split('\0')) {
      const ask = asked++;
      const answer = consult(host, question);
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
      const pause = inFlight < MAX_IN_FLIGHT ? pace?.breathe() : arrival();
      if (pause) yield pause;
    }
    // oxlint-disable-next-line no-unmodified-loop-condition -- the promises above count it down
    while (inFlight > 0) yield arrival();
    for (const [deliver, ask] of arrived.splice(0)) inWasm(() => deliver(call, ask));
  }
}
