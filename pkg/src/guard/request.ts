import type { Call, Guard as WasmGuard } from '../../wasm/agentsignore.js';
import type { AgentsIgnoreError } from '../errors.js';

/** A query of the core and the shaping of its result, whichever way it is run. */
export interface Request<Result> {
  start(guard: WasmGuard, now: number): Call;
  /** For a query that asks for a list of paths. */
  paths?: readonly string[];
  finish(value: never): Result;
  /** The result for a method that refuses where others throw. */
  refuse?(error: AgentsIgnoreError): Result;
}

/** For a query whose result needs no shaping. */
export const plainRequest = <Result>(start: Request<Result>['start']): Request<Result> => ({
  start,
  finish: (value: Result) => value,
});
