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
          const answers = matcher.ignoresEach(end - start);
          for (let at = start; at < end; at += 1) {
            const path = paths[at] as string;
            if (!isIgnored(answers[at - start], path)) kept[count++] = path;
          }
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
