import { setFlagsFromString } from 'node:v8';

/**
 * Tunes V8 for a process that answers one question. It then validates only the wasm functions that are called, and
 * does not start optimising what will end before that pays. Call it before the wasm is used, and after the bundles
 * are loaded, since their code cache is good only under the usual flags.
 */
export function tuneForShortRun(): void {
  setFlagsFromString('--wasm-lazy-validation');
  setFlagsFromString('--wasm-tiering-budget=100000000');
}
