declare namespace wasm_bindgen {
    /* tslint:disable */
    /* eslint-disable */

    /**
     * One check or one redaction. After a step that is not done, answer each of `questions()` and step again.
     */
    export class Job {
        free(): void;
        [Symbol.dispose](): void;
        answerContents(index: number, contents: Uint8Array | number[]): void;
        /**
         * Each entry is its kind, a slash and its name, and ends in a NUL.
         */
        answerListing(index: number, entries: string): void;
        /**
         * With a NUL between them.
         */
        answerPaths(index: number, paths: string): void;
        answerRefusal(index: number, code: string): void;
        answerStat(index: number, kind: string, size: number, modified: number, version: string): void;
        feed(chunk: Uint8Array | number[], is_last: boolean, looks_afresh: boolean): void;
        /**
         * The check of `command` or, without one, a redaction. `base` is the guard's working directory.
         */
        constructor(base: string, cwd: string, home: string | null | undefined, has_virtual_root: boolean, command?: string | null);
        /**
         * What a redaction made of the last chunk, unless that is the chunk itself.
         */
        output(): Uint8Array | undefined;
        /**
         * Three strings for each: its name and two paths. One that gets no answer is about nothing, or is allowed.
         */
        questions(): string[];
        /**
         * The code, word and message of a check's refusal, or nothing.
         */
        refusal(): string[];
        /**
         * Whether it is done.
         */
        step(): boolean;
    }

}
declare type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

declare interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_job_free: (a: number, b: number) => void;
    readonly job_answerContents: (a: number, b: number, c: number, d: number) => void;
    readonly job_answerListing: (a: number, b: number, c: number, d: number) => void;
    readonly job_answerPaths: (a: number, b: number, c: number, d: number) => void;
    readonly job_answerRefusal: (a: number, b: number, c: number, d: number) => void;
    readonly job_answerStat: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => void;
    readonly job_feed: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly job_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => number;
    readonly job_output: (a: number) => [number, number];
    readonly job_questions: (a: number) => [number, number];
    readonly job_refusal: (a: number) => [number, number];
    readonly job_step: (a: number) => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_start: () => void;
}

declare type SyncInitInput = BufferSource | WebAssembly.Module;

declare namespace wasm_bindgen {
    /**
     * Instantiates the given `module`, which can either be bytes or
     * a precompiled `WebAssembly.Module`.
     *
     * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
     *
     * @returns {InitOutput}
     */
    export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;
}

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
declare function wasm_bindgen (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;

export type { wasm_bindgen as Bindings };
export function newBindings(): typeof wasm_bindgen & {
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
};
