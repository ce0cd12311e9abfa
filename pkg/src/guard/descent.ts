// `filterEntries` for the directories of one walk, on a synchronous guard.
import { Descent as WasmDescent } from '../../wasm/agentsignore.js';
import type { DirentLike } from '../api.js';
import { Handle } from '../core/handle.js';
import { sendStrings } from '../core/inbox.js';
import { splitEntries } from './answers.js';
import type { Descent } from './internals.js';
import { keepVisible } from './requests.js';
import type { Runner } from './runner.js';

export function descentOn(runner: Runner): Descent {
  const handle = new Handle(() => new WasmDescent(runner.handle.get(), Date.now()));
  return {
    forget: () => handle.free(),
    filterEntries<T extends DirentLike>(directory: string, entries: readonly T[]): T[] {
      const { names, kinds } = splitEntries(entries);
      return runner.now({
        start() {
          const descent = handle.get();
          sendStrings(names);
          return descent.filterEntries(directory, kinds);
        },
        finish: (visibilities: Uint8Array) => keepVisible(visibilities, entries.slice()),
      });
    },
  };
}
