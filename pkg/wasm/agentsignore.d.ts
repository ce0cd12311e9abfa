/* tslint:disable */
/* eslint-disable */

export class Call {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Adds the paths in the inbox to the list that the call is about.
     */
    addPaths(): void;
    /**
     * The result, or `undefined` if [`Self::questions`] must be answered first.
     */
    advance(): any;
    answerContents(ask: number, bytes: Uint8Array | number[]): void;
    answerEntry(ask: number, kind: number, target?: string | null, stored_name?: string | null, size?: number | null, version?: string | null, modified?: number | null): void;
    answerFailure(ask: number, cause: string): void;
    answerFlag(ask: number, flag?: boolean | null): void;
    /**
     * A number that is no kind means that nothing is there.
     */
    answerKind(ask: number, kind: number): void;
    /**
     * The names are in the inbox.
     */
    answerListing(ask: number, kinds: Uint8Array | number[]): void;
    /**
     * Each is a digit for the question and then a path. NULs part them.
     */
    questions(): string;
    root(): string | undefined;
}

/**
 * Each method but the constructors starts a [`Call`]. `now` is in milliseconds since 1970.
 */
export class Guard {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    checkDelete(now: number, path: string): Call;
    checkMove(now: number, from: string, to: string): Call;
    check(now: number, operation: number, path: string): Call;
    /**
     * Gives those bytes, the number of each path's rule, and the rules.
     */
    classify(now: number): Call;
    diagnostics(now: number): Call;
    explain(now: number, path: string): Call;
    /**
     * The names are in the inbox.
     */
    filterEntries(now: number, directory: string, kinds: Uint8Array | number[]): Call;
    /**
     * Gives a byte for each path that is added to the call.
     */
    filter(now: number): Call;
    ignores(now: number, path: string): Call;
    /**
     * Paths and contents in turn.
     */
    lastContents(): Array<any>;
    missingDirectories(now: number, resolved: string): Call;
    /**
     * `last_contents` is what a guard that this one replaces gave, if any.
     */
    static onHost(options: object, extra_rules: Uint8Array | number[] | null | undefined, last_contents: Array<any>): Guard;
    /**
     * The inbox has the files, the directories, and then each link followed by its target.
     */
    static onLayout(options: object, extra_rules: Uint8Array | number[] | null | undefined, files: number, directories: number, read: Function): Guard;
    open(now: number): Call;
    permissions(now: number): Call;
    walkHidden(now: number, directory: string): Call;
    walk(now: number, directory: string, max_depth?: number | null, excludes?: string | null): Call;
}

export class Matcher {
    free(): void;
    [Symbol.dispose](): void;
    diagnostics(): any;
    explain(path: string): any;
    /**
     * The same for each path in the inbox.
     */
    ignoresEach(count: number): Uint8Array;
    /**
     * Of the path in the inbox: 0 if it is kept, 1 if it is ignored, 2 if it is invalid.
     */
    ignores(length: number): number;
    constructor(rules: Uint8Array | number[], options?: object | null);
}

export class Searcher {
    free(): void;
    [Symbol.dispose](): void;
    bytesAtOnce(): number;
    /**
     * A `line:text` and a line feed for each hit; `null` if the file is binary.
     */
    finishFile(): string | null | undefined;
    /**
     * Throws a string on a query that cannot be run.
     */
    constructor(query: string, is_regex: boolean);
    /**
     * The address to write the next `length` bytes to.
     */
    room(length: number): number;
    search(length: number): boolean;
    startFile(max_hits: number): void;
}

declare function __wbg_reset_state(): void;

export function bytesInUse(): number;

/**
 * Says whether the first `length` bytes are `count` strings, each ended by `terminator`.
 */
export function frameInbox(length: number, count: number, terminator: number): boolean;

/**
 * Makes a panic throw what a trap does, with the place as its message. The panic's own text is left out,
 * since it may quote a rule or a hidden path.
 */
export function report_panics(): void;

/**
 * The address of room for `capacity` bytes. It holds until the next call of this function.
 */
export function reserveInbox(capacity: number): number;

/**
 * Makes the next call run on a new instance. It touches no state, so it is safe after a trap.
 */
export function scheduleRestart(): void;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_call_free: (a: number, b: number) => void;
    readonly __wbg_guard_free: (a: number, b: number) => void;
    readonly __wbg_matcher_free: (a: number, b: number) => void;
    readonly __wbg_searcher_free: (a: number, b: number) => void;
    readonly bytesInUse: () => number;
    readonly call_addPaths: (a: number) => void;
    readonly call_advance: (a: number) => [number, number, number];
    readonly call_answerContents: (a: number, b: number, c: number, d: number) => void;
    readonly call_answerEntry: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number, l: number, m: number) => void;
    readonly call_answerFailure: (a: number, b: number, c: number, d: number) => void;
    readonly call_answerFlag: (a: number, b: number, c: number) => void;
    readonly call_answerKind: (a: number, b: number, c: number) => void;
    readonly call_answerListing: (a: number, b: number, c: number, d: number) => void;
    readonly call_questions: (a: number) => [number, number];
    readonly call_root: (a: number) => [number, number];
    readonly frameInbox: (a: number, b: number, c: number) => number;
    readonly guard_check: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly guard_checkDelete: (a: number, b: number, c: number, d: number) => number;
    readonly guard_checkMove: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly guard_classify: (a: number, b: number) => number;
    readonly guard_diagnostics: (a: number, b: number) => number;
    readonly guard_explain: (a: number, b: number, c: number, d: number) => number;
    readonly guard_filter: (a: number, b: number) => number;
    readonly guard_filterEntries: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly guard_ignores: (a: number, b: number, c: number, d: number) => number;
    readonly guard_lastContents: (a: number) => any;
    readonly guard_missingDirectories: (a: number, b: number, c: number, d: number) => number;
    readonly guard_onHost: (a: any, b: number, c: number, d: any) => [number, number, number];
    readonly guard_onLayout: (a: any, b: number, c: number, d: number, e: number, f: any) => [number, number, number];
    readonly guard_open: (a: number, b: number) => number;
    readonly guard_permissions: (a: number, b: number) => number;
    readonly guard_walk: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly guard_walkHidden: (a: number, b: number, c: number, d: number) => number;
    readonly matcher_diagnostics: (a: number) => any;
    readonly matcher_explain: (a: number, b: number, c: number) => [number, number, number];
    readonly matcher_ignores: (a: number, b: number) => number;
    readonly matcher_ignoresEach: (a: number, b: number) => [number, number];
    readonly matcher_new: (a: number, b: number, c: number) => [number, number, number];
    readonly report_panics: () => void;
    readonly reserveInbox: (a: number) => number;
    readonly scheduleRestart: () => void;
    readonly searcher_bytesAtOnce: (a: number) => number;
    readonly searcher_finishFile: (a: number) => any;
    readonly searcher_new: (a: number, b: number, c: number) => [number, number, number];
    readonly searcher_room: (a: number, b: number) => number;
    readonly searcher_search: (a: number, b: number) => number;
    readonly searcher_startFile: (a: number, b: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
