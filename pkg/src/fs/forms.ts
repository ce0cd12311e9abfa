// The synchronous, callback and promise forms of a guarded function.
import { isThenable } from '../validate.js';
import { Call, optionsOf } from './call.js';
import { argumentError } from './errors.js';
import type { Form, Signature } from './functions.js';
import type { Gate } from './gate.js';
import { isDescriptor } from './locations.js';
import { Turns } from './turns.js';

export type AnyFunction = (...args: unknown[]) => unknown;
type Callback = (error: unknown, result?: unknown) => void;

/** What a function needs besides the verdict on its paths. */
export interface Hooks {
  /** Runs before the verdict, and may change the call's locations and other arguments. */
  before?(call: Call): void;
  /** Gives the caller's result. Unless the form is synchronous, that may be a promise. */
  after?(result: never, call: Call): unknown;
}

export interface Guarded {
  gate: Gate;
  name: string;
  signature: Signature;
  hooks: Hooks;
}

/** One for the process, since two guarded modules may serve one tree. */
let turns: Turns | undefined;

function prepare({ hooks }: Guarded, call: Call): unknown[] {
  hooks.before?.(call);
  call.judge();
  return call.args;
}

const finish = ({ hooks }: Guarded, call: Call, result: unknown): unknown =>
  hooks.after ? hooks.after(result as never, call) : result;

/** A `filter` of `cp` may wait on other calls. */
const runsAlone = ({ signature }: Guarded, call: Call): boolean =>
  signature.reroutes === true && !optionsOf(call.given[2]).filter;

function callSync(guarded: Guarded, call: Call, run: AnyFunction): unknown {
  const args = prepare(guarded, call);
  let result: unknown;
  try {
    result = run(...args);
  } catch (error) {
    throw call.respell(error);
  }
  return finish(guarded, call, result);
}

async function callPromise(guarded: Guarded, call: Call, run: AnyFunction): Promise<unknown> {
  const result = await (turns ??= new Turns()).run(runsAlone(guarded, call), async () => {
    const args = prepare(guarded, call);
    try {
      return await run(...args);
    } catch (error) {
      throw call.respell(error);
    }
  });
  return finish(guarded, call, result);
}

function callBack(guarded: Guarded, call: Call, run: AnyFunction, callback: Callback): void {
  const deliver = (error: unknown, ...results: unknown[]): void => {
    if (error) return callback(call.respell(error));
    if (!guarded.hooks.after) return callback(error, ...results);
    let result: unknown;
    try {
      result = finish(guarded, call, results[0]);
    } catch (failure) {
      return callback(failure);
    }
    if (!isThenable(result)) return callback(error, result);
    // What the callback throws must not become a rejection.
    result.then(
      (value) => process.nextTick(callback, null, value),
      (failure) => process.nextTick(callback, failure),
    );
  };
  let isDeferred = false;
  (turns ??= new Turns()).take(runsAlone(guarded, call), (end) => {
    let args: unknown[] | undefined;
    try {
      args = prepare(guarded, call);
      run(...args, (error: unknown, ...results: unknown[]) => {
        end();
        if (guarded.name === 'readdir') guarded.gate.walks.runCallback(() => deliver(error, ...results));
        else deliver(error, ...results);
      });
    } catch (error) {
      end();
      // Node throws at once for a wrong argument, which a call that had to wait no longer can.
      if (args && !isDeferred) throw error;
      process.nextTick(callback, error);
    }
  });
  isDeferred = true;
}

export function guardFunction(guarded: Guarded, form: Form, run: AnyFunction): AnyFunction {
  const { gate, name, signature } = guarded;
  const callOf = (args: unknown[]): Call => new Call(gate, name, signature, form, args);
  const byPath: Record<Form, (args: unknown[]) => unknown> = {
    sync: (args) => callSync(guarded, callOf(args), run),
    promise: async (args) => callPromise(guarded, callOf(args), run),
    callback(args) {
      const at = args.findIndex((arg) => typeof arg === 'function');
      if (at < 0) throw argumentError('ERR_INVALID_ARG_TYPE', 'The last argument must be a callback');
      callBack(guarded, callOf(args.slice(0, at)), run, args[at] as Callback);
    },
  };
  const guardedRun = byPath[form];
  return (...args) => (signature.takesDescriptor && isDescriptor(args[0]) ? run(...args) : guardedRun(args));
}
