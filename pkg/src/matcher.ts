import { Matcher as WasmMatcher } from '../wasm/agentsignore.js';
import type { Contents, Diagnostic, Explanation, Matcher, MatcherOptions } from './api.js';
import { Handle, dispose } from './core/handle.js';
import { sendInBatches, sendString, toBytes } from './core/inbox.js';
import { inWasm } from './core/instance.js';
import * as validate from './validate.js';

const KEPT = 0;
const IGNORED = 1;

export function compile(rules: Contents, options?: MatcherOptions): Matcher {
  validate.expect(rules, validate.contents, 'rules');
  const settings =
    options === undefined ? undefined : validate.checkedOptions(options, validate.matcherOptions);
  const bytes = toBytes(rules);
  const handle = new Handle(() => new WasmMatcher(bytes, settings));

  function explain(path: string): Explanation {
    validate.expect(path, validate.string, 'path');
    return inWasm(() => handle.get().explain(path));
  }

  /** An invalid path is explained, which throws the error that says why. */
  const isIgnored = (answer: number | undefined, path: string): boolean =>
    answer === IGNORED || (answer !== KEPT && explain(path).ignored);

  /** Puts the paths from `start` that `answers` keeps in `kept` from `count` on, and gives the new count. */
  function keep(
    paths: readonly string[],
    start: number,
    answers: Uint8Array,
    kept: string[],
    count: number,
  ): number {
    for (let at = 0; at < answers.length; at += 1) {
      const path = paths[start + at] as string;
      if (answers[at] === KEPT || !isIgnored(answers[at], path)) kept[count++] = path;
    }
    return count;
  }

  const ignoresOne = (path: string): boolean => isIgnored(handle.get().ignores(sendString(path)), path);

  return {
    ignores(path: string): boolean {
      if (typeof path !== 'string') return explain(path).ignored;
      return inWasm(ignoresOne, path);
    },
    filter(paths: readonly string[]): string[] {
      validate.expect(paths, validate.array, 'paths');
      return inWasm(() => {
        const matcher = handle.get();
        const kept = paths.slice();
        let count = 0;
        sendInBatches(paths, (start, end) => {
          count = keep(paths, start, matcher.ignoresEach(end - start), kept, count);
        });
        kept.length = count;
        return kept;
      });
    },
    explain,
    diagnostics: (): Diagnostic[] => inWasm(() => handle.get().diagnostics()),
    [dispose]: (): void => handle.free(),
  };
}
