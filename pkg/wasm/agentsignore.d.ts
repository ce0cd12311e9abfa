/* tslint:disable */
/* eslint-disable */

export class Call {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The result, or `undefined` if [`Self::questions`] must be answered first.
     */
    advance(): any;
    answerContents(place: number, bytes: Uint8Array | number[]): void;
    answerEntry(place: number, kind: number, target?: string | null, stored_name?: string | null, size?: number | null, version?: string | null, modified?: number | null): void;
    /**
     * `cause` comes back in an error that this failure leads to.
     */
    answerFailure(place: number, what: string, cause: number): void;
    answerFlag(place: number, flag?: boolean | null): void;
    /**
     * A number that is no kind means that nothing is there.
     */
    answerKind(place: number, kind: number): void;
    /**
     * The names are in the inbox.
     */
    answerListing(place: number, kinds: Uint8Array | number[]): void;
    /**
     * The paths are in the inbox.
     */
    answerPaths(place: number, count: number): void;
    /**
     * Each is a digit for the question and then a path. NULs part them.
     */
    questions(): string;
    root(): string | undefined;
}

export class Descent {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The names are in the inbox. One call must end before the next starts.
     */
    filterEntries(directory: string, kinds: Uint8Array | number[]): Call;
    /**
     * `now` is in milliseconds since 1970.
     */
    constructor(guard: Guard, now: number);
}

export class Guard {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Paths and contents in turn.
     */
    lastContents(): Array<any>;
    /**
     * Each key of the layout, followed by a file's number, a link's target, or `null` for a directory.
     */
    layoutKeys(): Array<any>;
    /**
     * `last_contents` is what a guard that this one replaces gave, if any.
     */
    static onHost(options: object, extra_rules: Uint8Array | number[] | null | undefined, last_contents: Array<any>): Guard;
    /**
     * Its layout is empty until [`Self::update`]. `read` gives a file's bytes by its number.
     */
    static onLayout(options: object, extra_rules: Uint8Array | number[] | null | undefined, capacity: number, read: Function): Guard;
    /**
     * The inbox has the removed keys, the files, the directories, and then each link followed by its target.
     * The files are numbered from `first_file`.
     */
    update(removed: number, files: number, directories: number, first_file: number): void;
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

export function audit(guard: Guard, now: number): Call;

export function bytesInUse(): number;

/**
 * `tool` is a place in `OPERATIONS`.
 */
export function check(guard: Guard, now: number, tool: number, path: string): Call;

export function checkCopy(guard: Guard, now: number, from: string, to: string, dereference: boolean): Call;

export function checkDelete(guard: Guard, now: number, path: string): Call;

export function checkMove(guard: Guard, now: number, from: string, to: string): Call;

export function checkSee(guard: Guard, now: number, path: string): Call;

/**
 * Gives the visibilities, the number of each path's rule, and the rules.
 */
export function classify(guard: Guard, now: number): Call;

export function diagnostics(guard: Guard, now: number): Call;

export function explain(guard: Guard, now: number, path: string): Call;

/**
 * Asks for the paths, plain_rules, and gives a visibility for each.
 */
export function filter(guard: Guard, now: number, base?: string | null, ignore_vcs?: boolean | null): Call;

/**
 * The names are in the inbox.
 */
export function filterEntries(guard: Guard, now: number, directory: string, kinds: Uint8Array | number[]): Call;

export function firstRules(guard: Guard, now: number): Call;

/**
 * Takes the first `length` bytes as strings that end at these offsets, which count either bytes or UTF-16
 * units. False if an offset is inside a character, as when two lone surrogates have met.
 */
export function frameInbox(length: number, ends: Uint32Array | number[]): boolean;

export function isIgnoreFile(guard: Guard, now: number, path: string): Call;

/**
 * Gives a name and a kind for each entry.
 */
export function layoutList(guard: Guard, now: number, path: string): Call;

/**
 * Gives `null`, or a kind with a link's target or a file's number.
 */
export function layoutStat(guard: Guard, now: number, path: string): Call;

export function missingDirectories(guard: Guard, now: number, resolved: string): Call;

/**
 * Gives whether any ignore file applies, and the real `cwd`.
 */
export function open(guard: Guard, now: number): Call;

export function permissions(guard: Guard, now: number): Call;

/**
 * Makes a panic throw what a trap does, with the place as its message. The panic's own text is left out,
 * since it may quote a rule or a hidden path.
 */
export function report_panics(): void;

/**
 * The address of room for `capacity` bytes. It holds until the next call of this function.
 */
export function reserveInbox(capacity: number): number;

export function ruleFor(guard: Guard, now: number, directory: string, path: string): Call;

/**
 * Makes the next call run on a new instance. It touches no state, so it is safe after a trap.
 */
export function scheduleRestart(): void;

export function spellsDirectory(guard: Guard, now: number, path: string): Call;

export function survey(guard: Guard, now: number, wants_hidden: boolean): Call;

export function toGitignore(guard: Guard, now: number): Call;

/**
 * Gives the fields of a `ShownTree` in their order, and then the separator.
 */
export function walk(guard: Guard, now: number, directory: string, max_depth?: number | null, excludes?: string | null, includes?: string | null): Call;

export function walkHidden(guard: Guard, now: number, directory: string): Call;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_call_free: (a: number, b: number) => void;
    readonly __wbg_descent_free: (a: number, b: number) => void;
    readonly __wbg_guard_free: (a: number, b: number) => void;
    readonly __wbg_matcher_free: (a: number, b: number) => void;
    readonly __wbg_searcher_free: (a: number, b: number) => void;
    readonly audit: (a: number, b: number) => number;
    readonly bytesInUse: () => number;
    readonly call_advance: (a: number) => [number, number, number];
    readonly call_answerContents: (a: number, b: number, c: number, d: number) => void;
    readonly call_answerEntry: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number, l: number, m: number) => void;
    readonly call_answerFailure: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly call_answerFlag: (a: number, b: number, c: number) => void;
    readonly call_answerKind: (a: number, b: number, c: number) => void;
    readonly call_answerListing: (a: number, b: number, c: number, d: number) => void;
    readonly call_answerPaths: (a: number, b: number, c: number) => void;
    readonly call_questions: (a: number) => [number, number];
    readonly call_root: (a: number) => [number, number];
    readonly check: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly checkCopy: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly checkDelete: (a: number, b: number, c: number, d: number) => number;
    readonly checkMove: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly checkSee: (a: number, b: number, c: number, d: number) => number;
    readonly classify: (a: number, b: number) => number;
    readonly descent_filterEntries: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly descent_new: (a: number, b: number) => number;
    readonly diagnostics: (a: number, b: number) => number;
    readonly explain: (a: number, b: number, c: number, d: number) => number;
    readonly filter: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly filterEntries: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly firstRules: (a: number, b: number) => number;
    readonly frameInbox: (a: number, b: number, c: number) => number;
    readonly guard_lastContents: (a: number) => any;
    readonly guard_layoutKeys: (a: number) => any;
    readonly guard_onHost: (a: any, b: number, c: number, d: any) => [number, number, number];
    readonly guard_onLayout: (a: any, b: number, c: number, d: number, e: any) => [number, number, number];
    readonly guard_update: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly isIgnoreFile: (a: number, b: number, c: number, d: number) => number;
    readonly layoutList: (a: number, b: number, c: number, d: number) => number;
    readonly layoutStat: (a: number, b: number, c: number, d: number) => number;
    readonly matcher_diagnostics: (a: number) => any;
    readonly matcher_explain: (a: number, b: number, c: number) => [number, number, number];
    readonly matcher_ignores: (a: number, b: number) => number;
    readonly matcher_ignoresEach: (a: number, b: number) => [number, number];
    readonly matcher_new: (a: number, b: number, c: number) => [number, number, number];
    readonly missingDirectories: (a: number, b: number, c: number, d: number) => number;
    readonly open: (a: number, b: number) => number;
    readonly permissions: (a: number, b: number) => number;
    readonly report_panics: () => void;
    readonly reserveInbox: (a: number) => number;
    readonly ruleFor: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly scheduleRestart: () => void;
    readonly searcher_bytesAtOnce: (a: number) => number;
    readonly searcher_finishFile: (a: number) => any;
    readonly searcher_new: (a: number, b: number, c: number) => [number, number, number];
    readonly searcher_room: (a: number, b: number) => number;
    readonly searcher_search: (a: number, b: number) => number;
    readonly searcher_startFile: (a: number, b: number) => void;
    readonly spellsDirectory: (a: number, b: number, c: number, d: number) => number;
    readonly survey: (a: number, b: number, c: number) => number;
    readonly toGitignore: (a: number, b: number) => number;
    readonly walk: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => number;
    readonly walkHidden: (a: number, b: number, c: number, d: number) => number;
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
