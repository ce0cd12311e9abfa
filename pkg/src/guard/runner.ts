// Runs requests on one guard, at once or as promises.
import type { Call, Guard as WasmGuard } from '../../wasm/agentsignore.js';
import type { Host } from '../api.js';
import type { Handle } from '../core/handle.js';
import { generation, inWasm, release } from '../core/instance.js';
import { Pace } from '../core/pace.js';
import { AgentsIgnoreError } from '../errors.js';
import { Driver } from './driver.js';
import type { Request } from './request.js';

export class Runner {
  /** As of the last call that got as far as finding it. */
  root = '';
  readonly handle: Handle<WasmGuard>;
  /** Absent for a layout. */
  readonly host: Host | undefined;
  readonly settings: { home?: string; virtualRoot?: boolean };

  constructor(handle: Handle<WasmGuard>, settings: Runner['settings'], host?: Host) {
    this.handle = handle;
    this.settings = settings;
    this.host = host;
  }

  now<Result>(request: Request<Result>): Result {
    const step = this.#run(request).next();
    if (!step.done) throw new TypeError('a synchronous guard needs a synchronous host');
    return step.value;
  }

  async later<Result>(request: Request<Result>, pace = new Pace()): Promise<Result> {
    const steps = this.#run(request, pace);
    let step = steps.next();
    while (!step.done)
      step = await pace.unlessAborted(step.value).then(
        () => steps.next(),
        (reason) => steps.throw(reason),
      );
    return step.value;
  }

  *#run<Result>(request: Request<Result>, pace?: Pace): Generator<Promise<unknown>, Result> {
    try {
      const call: Call = inWasm(() => request.start(this.handle.get(), Date.now()));
      const born = generation;
      try {
        const value = yield* new Driver(call, this.host, pace, request.paths).run();
        this.root = inWasm(() => call.root()) ?? this.root;
        return request.finish(value as never);
      } finally {
        release(call, born);
      }
    } catch (error) {
      if (request.refuse && error instanceof AgentsIgnoreError) return request.refuse(error);
      throw error;
    }
  }
}
