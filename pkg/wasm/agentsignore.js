/* @ts-self-types="./agentsignore.d.ts" */

export class Call {
    static __wrap(ptr) {
        const obj = Object.create(Call.prototype);
        obj.__wbg_ptr = ptr;
        Object.defineProperty(obj, '__wbg_inst', { value: __wbg_instance_id, writable: true });

        CallFinalization.register(obj, { ptr, instance: __wbg_instance_id }, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        CallFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        __wbg_call_guard();
        wasm.__wbg_call_free(ptr, 0);

    }
    /**
     * The result, or `undefined` if [`Self::questions`] must be answered first.
     * @returns {any}
     */
    advance() {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.call_advance(this.__wbg_ptr);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    /**
     * @param {number} place
     * @param {Uint8Array | number[]} bytes
     */
    answerContents(place, bytes) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        const val2 = +place;
        const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        __wbg_call_guard();
        wasm.call_answerContents(this.__wbg_ptr, val2, ptr0, len0);
    }
    /**
     * @param {number} place
     * @param {number} kind
     * @param {string | null} [target]
     * @param {string | null} [stored_name]
     * @param {number | null} [size]
     * @param {string | null} [version]
     * @param {number | null} [modified]
     */
    answerEntry(place, kind, target, stored_name, size, version, modified) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        const val4 = +place;
        const val5 = +kind;
        const val6 = +(isLikeNone(size) ? 0 : size);
        const val7 = +(isLikeNone(modified) ? 0 : modified);
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = isLikeNone(target) ? 0 : passStringToWasm0(target, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(stored_name) ? 0 : passStringToWasm0(stored_name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = isLikeNone(version) ? 0 : passStringToWasm0(version, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        __wbg_call_guard();
        wasm.call_answerEntry(this.__wbg_ptr, val4, val5, ptr0, len0, ptr1, len1, !isLikeNone(size), val6, ptr2, len2, !isLikeNone(modified), val7);
    }
    /**
     * `cause` comes back in an error that this failure leads to.
     * @param {number} place
     * @param {string} what
     * @param {number} cause
     */
    answerFailure(place, what, cause) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        const val2 = +place;
        const val3 = +cause;
        const ptr0 = passStringToWasm0(what, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        __wbg_call_guard();
        wasm.call_answerFailure(this.__wbg_ptr, val2, ptr0, len0, val3);
    }
    /**
     * @param {number} place
     * @param {boolean | null} [flag]
     */
    answerFlag(place, flag) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        __wbg_call_guard();
        wasm.call_answerFlag(this.__wbg_ptr, place, isLikeNone(flag) ? 0xFFFFFF : flag ? 1 : 0);
    }
    /**
     * A number that is no kind means that nothing is there.
     * @param {number} place
     * @param {number} kind
     */
    answerKind(place, kind) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        __wbg_call_guard();
        wasm.call_answerKind(this.__wbg_ptr, place, kind);
    }
    /**
     * The names are in the inbox.
     * @param {number} place
     * @param {Uint8Array | number[]} kinds
     */
    answerListing(place, kinds) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        const val2 = +place;
        const ptr0 = passArray8ToWasm0(kinds, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        __wbg_call_guard();
        wasm.call_answerListing(this.__wbg_ptr, val2, ptr0, len0);
    }
    /**
     * The paths are in the inbox.
     * @param {number} place
     * @param {number} count
     */
    answerPaths(place, count) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        __wbg_call_guard();
        wasm.call_answerPaths(this.__wbg_ptr, place, count);
    }
    /**
     * Each is a digit for the question and then a path. NULs part them.
     * @returns {string}
     */
    questions() {
        let deferred1_0;
        let deferred1_1;
        try {
            if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
                throw new Error('Invalid stale object from previous Wasm instance');
            }
            let ret;
            __wbg_call_guard();
            ret = wasm.call_questions(this.__wbg_ptr);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            __wbg_call_guard();
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * @returns {string | undefined}
     */
    root() {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.call_root(this.__wbg_ptr);
        let v1;
        if (ret[0] !== 0) {
            v1 = getStringFromWasm0(ret[0], ret[1]);
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
    }
}
if (Symbol.dispose) Call.prototype[Symbol.dispose] = Call.prototype.free;

export class Descent {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        DescentFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        __wbg_call_guard();
        wasm.__wbg_descent_free(ptr, 0);

    }
    /**
     * The names are in the inbox. One call must end before the next starts.
     * @param {string} directory
     * @param {Uint8Array | number[]} kinds
     * @returns {Call}
     */
    filterEntries(directory, kinds) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(directory, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray8ToWasm0(kinds, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.descent_filterEntries(this.__wbg_ptr, ptr0, len0, ptr1, len1);
        return Call.__wrap(ret);
    }
    /**
     * `now` is in milliseconds since 1970.
     * @param {Guard} guard
     * @param {number} now
     */
    constructor(guard, now) {
        _assertClass(guard, Guard);
        if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.descent_new(guard.__wbg_ptr, now);
        this.__wbg_ptr = ret;
        Object.defineProperty(this, '__wbg_inst', { value: __wbg_instance_id, writable: true });
        DescentFinalization.register(this, { ptr: ret, instance: __wbg_instance_id }, this);
        return this;
    }
}
if (Symbol.dispose) Descent.prototype[Symbol.dispose] = Descent.prototype.free;

export class Guard {
    static __wrap(ptr) {
        const obj = Object.create(Guard.prototype);
        obj.__wbg_ptr = ptr;
        Object.defineProperty(obj, '__wbg_inst', { value: __wbg_instance_id, writable: true });

        GuardFinalization.register(obj, { ptr, instance: __wbg_instance_id }, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        GuardFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        __wbg_call_guard();
        wasm.__wbg_guard_free(ptr, 0);

    }
    /**
     * Paths and contents in turn.
     * @returns {Array<any>}
     */
    lastContents() {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.guard_lastContents(this.__wbg_ptr);
        return ret;
    }
    /**
     * Each key of the layout, followed by a file's number, a link's target, or `null` for a directory.
     * @returns {Array<any>}
     */
    layoutKeys() {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.guard_layoutKeys(this.__wbg_ptr);
        return ret;
    }
    /**
     * `last_contents` is what a guard that this one replaces gave, if any.
     * @param {object} options
     * @param {Uint8Array | number[] | null | undefined} extra_rules
     * @param {Array<any>} last_contents
     * @returns {Guard}
     */
    static onHost(options, extra_rules, last_contents) {
        var ptr0 = isLikeNone(extra_rules) ? 0 : passArray8ToWasm0(extra_rules, wasm.__wbindgen_malloc);
        var len0 = WASM_VECTOR_LEN;
        let ret;
        __wbg_call_guard();
        ret = wasm.guard_onHost(options, ptr0, len0, last_contents);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return Guard.__wrap(ret[0]);
    }
    /**
     * Its layout is empty until [`Self::update`]. `read` gives a file's bytes by its number.
     * @param {object} options
     * @param {Uint8Array | number[] | null | undefined} extra_rules
     * @param {number} capacity
     * @param {Function} read
     * @returns {Guard}
     */
    static onLayout(options, extra_rules, capacity, read) {
        const val2 = +capacity;
        var ptr0 = isLikeNone(extra_rules) ? 0 : passArray8ToWasm0(extra_rules, wasm.__wbindgen_malloc);
        var len0 = WASM_VECTOR_LEN;
        let ret;
        __wbg_call_guard();
        ret = wasm.guard_onLayout(options, ptr0, len0, val2, read);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return Guard.__wrap(ret[0]);
    }
    /**
     * The inbox has the removed keys, the files, the directories, and then each link followed by its target.
     * The files are numbered from `first_file`.
     * @param {number} removed
     * @param {number} files
     * @param {number} directories
     * @param {number} first_file
     */
    update(removed, files, directories, first_file) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.guard_update(this.__wbg_ptr, removed, files, directories, first_file);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
}
if (Symbol.dispose) Guard.prototype[Symbol.dispose] = Guard.prototype.free;

export class Matcher {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        MatcherFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        __wbg_call_guard();
        wasm.__wbg_matcher_free(ptr, 0);

    }
    /**
     * @returns {any}
     */
    diagnostics() {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.matcher_diagnostics(this.__wbg_ptr);
        return ret;
    }
    /**
     * @param {string} path
     * @returns {any}
     */
    explain(path) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        let ret;
        __wbg_call_guard();
        ret = wasm.matcher_explain(this.__wbg_ptr, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    /**
     * The same for each path in the inbox.
     * @param {number} count
     * @returns {Uint8Array}
     */
    ignoresEach(count) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.matcher_ignoresEach(this.__wbg_ptr, count);
        var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v1;
    }
    /**
     * Of the path in the inbox: 0 if it is kept, 1 if it is ignored, 2 if it is invalid.
     * @param {number} length
     * @returns {number}
     */
    ignores(length) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.matcher_ignores(this.__wbg_ptr, length);
        return ret;
    }
    /**
     * @param {Uint8Array | number[]} rules
     * @param {object | null} [options]
     */
    constructor(rules, options) {
        const ptr0 = passArray8ToWasm0(rules, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        let ret;
        __wbg_call_guard();
        ret = wasm.matcher_new(ptr0, len0, isLikeNone(options) ? 0 : addToExternrefTable0(options));
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        Object.defineProperty(this, '__wbg_inst', { value: __wbg_instance_id, writable: true });
        MatcherFinalization.register(this, { ptr: ret[0], instance: __wbg_instance_id }, this);
        return this;
    }
}
if (Symbol.dispose) Matcher.prototype[Symbol.dispose] = Matcher.prototype.free;

export class Searcher {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        SearcherFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        __wbg_call_guard();
        wasm.__wbg_searcher_free(ptr, 0);

    }
    /**
     * @returns {number}
     */
    bytesAtOnce() {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.searcher_bytesAtOnce(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * A `line:text` and a line feed for each hit; `null` if the file is binary.
     * @returns {string | null | undefined}
     */
    finishFile() {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.searcher_finishFile(this.__wbg_ptr);
        return ret;
    }
    /**
     * Throws a string on a query that cannot be run.
     * @param {string} query
     * @param {boolean} is_regex
     */
    constructor(query, is_regex) {
        const val2 = +is_regex;
        const ptr0 = passStringToWasm0(query, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        let ret;
        __wbg_call_guard();
        ret = wasm.searcher_new(ptr0, len0, val2);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        Object.defineProperty(this, '__wbg_inst', { value: __wbg_instance_id, writable: true });
        SearcherFinalization.register(this, { ptr: ret[0], instance: __wbg_instance_id }, this);
        return this;
    }
    /**
     * The address to write the next `length` bytes to.
     * @param {number} length
     * @returns {number}
     */
    room(length) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.searcher_room(this.__wbg_ptr, length);
        return ret >>> 0;
    }
    /**
     * @param {number} length
     * @returns {boolean}
     */
    search(length) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        let ret;
        __wbg_call_guard();
        ret = wasm.searcher_search(this.__wbg_ptr, length);
        return ret !== 0;
    }
    /**
     * @param {number} max_hits
     */
    startFile(max_hits) {
        if (this.__wbg_inst !== undefined && this.__wbg_inst !== __wbg_instance_id) {
            throw new Error('Invalid stale object from previous Wasm instance');
        }
        __wbg_call_guard();
        wasm.searcher_startFile(this.__wbg_ptr, max_hits);
    }
}
if (Symbol.dispose) Searcher.prototype[Symbol.dispose] = Searcher.prototype.free;

function __wbg_reset_state () {
    __wbg_instance_id++;
    cachedDataViewMemory0 = null;
    cachedInt32ArrayMemory0 = null;
    cachedUint32ArrayMemory0 = null;
    cachedUint8ArrayMemory0 = null;
    if (typeof numBytesDecoded !== 'undefined') numBytesDecoded = 0;
    if (typeof WASM_VECTOR_LEN !== 'undefined') WASM_VECTOR_LEN = 0;
    __wbg_reinit_scheduled = false;
    wasmInstance = new WebAssembly.Instance(wasmModule, __wbg_get_imports());
    wasm = wasmInstance.exports;
    wasm.__wbindgen_start();
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @returns {Call}
 */
export function audit(guard, now) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.audit(guard.__wbg_ptr, now);
    return Call.__wrap(ret);
}

/**
 * @returns {number}
 */
export function bytesInUse() {
    let ret;
    __wbg_call_guard();
    ret = wasm.bytesInUse();
    return ret >>> 0;
}

/**
 * `tool` is a place in `OPERATIONS`.
 * @param {Guard} guard
 * @param {number} now
 * @param {number} tool
 * @param {string} path
 * @returns {Call}
 */
export function check(guard, now, tool, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const val3 = +tool;
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.check(guard.__wbg_ptr, val2, val3, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} from
 * @param {string} to
 * @param {boolean} dereference
 * @returns {Call}
 */
export function checkCopy(guard, now, from, to, dereference) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val3 = +now;
    const val4 = +dereference;
    let ptr0, len0, ptr1, len1;
    try {
        ptr0 = passStringToWasm0(from, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len0 = WASM_VECTOR_LEN;
        ptr1 = passStringToWasm0(to, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len1 = WASM_VECTOR_LEN;
    } catch (e) {
        if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
        if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
        throw e;
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.checkCopy(guard.__wbg_ptr, val3, ptr0, len0, ptr1, len1, val4);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} path
 * @returns {Call}
 */
export function checkDelete(guard, now, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.checkDelete(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} from
 * @param {string} to
 * @returns {Call}
 */
export function checkMove(guard, now, from, to) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val3 = +now;
    let ptr0, len0, ptr1, len1;
    try {
        ptr0 = passStringToWasm0(from, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len0 = WASM_VECTOR_LEN;
        ptr1 = passStringToWasm0(to, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len1 = WASM_VECTOR_LEN;
    } catch (e) {
        if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
        if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
        throw e;
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.checkMove(guard.__wbg_ptr, val3, ptr0, len0, ptr1, len1);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} path
 * @returns {Call}
 */
export function checkSee(guard, now, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.checkSee(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * Gives the visibilities, the number of each path's rule, and the rules.
 * @param {Guard} guard
 * @param {number} now
 * @returns {Call}
 */
export function classify(guard, now) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.classify(guard.__wbg_ptr, now);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @returns {Call}
 */
export function diagnostics(guard, now) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.diagnostics(guard.__wbg_ptr, now);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} path
 * @returns {Call}
 */
export function explain(guard, now, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.explain(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * Asks for the paths, plain_rules, and gives a visibility for each.
 * @param {Guard} guard
 * @param {number} now
 * @param {string | null} [base]
 * @param {boolean | null} [ignore_vcs]
 * @returns {Call}
 */
export function filter(guard, now, base, ignore_vcs) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    var ptr0 = isLikeNone(base) ? 0 : passStringToWasm0(base, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    var len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.filter(guard.__wbg_ptr, val2, ptr0, len0, isLikeNone(ignore_vcs) ? 0xFFFFFF : ignore_vcs ? 1 : 0);
    return Call.__wrap(ret);
}

/**
 * The names are in the inbox.
 * @param {Guard} guard
 * @param {number} now
 * @param {string} directory
 * @param {Uint8Array | number[]} kinds
 * @returns {Call}
 */
export function filterEntries(guard, now, directory, kinds) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val3 = +now;
    let ptr0, len0, ptr1, len1;
    try {
        ptr0 = passStringToWasm0(directory, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len0 = WASM_VECTOR_LEN;
        ptr1 = passArray8ToWasm0(kinds, wasm.__wbindgen_malloc);
        len1 = WASM_VECTOR_LEN;
    } catch (e) {
        if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
        if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
        throw e;
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.filterEntries(guard.__wbg_ptr, val3, ptr0, len0, ptr1, len1);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @returns {Call}
 */
export function firstRules(guard, now) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.firstRules(guard.__wbg_ptr, now);
    return Call.__wrap(ret);
}

/**
 * Takes the first `length` bytes as strings that end at these offsets, which count either bytes or UTF-16
 * units. False if an offset is inside a character, as when two lone surrogates have met.
 * @param {number} length
 * @param {Uint32Array | number[]} ends
 * @returns {boolean}
 */
export function frameInbox(length, ends) {
    const val2 = +length;
    const ptr0 = passArray32ToWasm0(ends, wasm.__wbindgen_malloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.frameInbox(val2, ptr0, len0);
    return ret !== 0;
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} path
 * @returns {Call}
 */
export function isIgnoreFile(guard, now, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.isIgnoreFile(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * Gives a name and a kind for each entry.
 * @param {Guard} guard
 * @param {number} now
 * @param {string} path
 * @returns {Call}
 */
export function layoutList(guard, now, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.layoutList(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * Gives `null`, or a kind with a link's target or a file's number.
 * @param {Guard} guard
 * @param {number} now
 * @param {string} path
 * @returns {Call}
 */
export function layoutStat(guard, now, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.layoutStat(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} resolved
 * @returns {Call}
 */
export function missingDirectories(guard, now, resolved) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(resolved, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.missingDirectories(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * Gives whether any ignore file applies, and the real `cwd`.
 * @param {Guard} guard
 * @param {number} now
 * @returns {Call}
 */
export function open(guard, now) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.open(guard.__wbg_ptr, now);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @returns {Call}
 */
export function permissions(guard, now) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.permissions(guard.__wbg_ptr, now);
    return Call.__wrap(ret);
}

/**
 * Makes a panic throw what a trap does, with the place as its message. The panic's own text is left out,
 * since it may quote a rule or a hidden path.
 */
export function report_panics() {
    __wbg_call_guard();
    wasm.report_panics();
}

/**
 * The address of room for `capacity` bytes. It holds until the next call of this function.
 * @param {number} capacity
 * @returns {number}
 */
export function reserveInbox(capacity) {
    let ret;
    __wbg_call_guard();
    ret = wasm.reserveInbox(capacity);
    return ret >>> 0;
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} directory
 * @param {string} path
 * @returns {Call}
 */
export function ruleFor(guard, now, directory, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val3 = +now;
    let ptr0, len0, ptr1, len1;
    try {
        ptr0 = passStringToWasm0(directory, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len0 = WASM_VECTOR_LEN;
        ptr1 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len1 = WASM_VECTOR_LEN;
    } catch (e) {
        if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
        if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
        throw e;
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.ruleFor(guard.__wbg_ptr, val3, ptr0, len0, ptr1, len1);
    return Call.__wrap(ret);
}

/**
 * Makes the next call run on a new instance. It touches no state, so it is safe after a trap.
 */
export function scheduleRestart() {
    __wbg_call_guard();
    wasm.scheduleRestart();
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} path
 * @returns {Call}
 */
export function spellsDirectory(guard, now, path) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.spellsDirectory(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {boolean} wants_hidden
 * @returns {Call}
 */
export function survey(guard, now, wants_hidden) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.survey(guard.__wbg_ptr, now, wants_hidden);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @returns {Call}
 */
export function toGitignore(guard, now) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.toGitignore(guard.__wbg_ptr, now);
    return Call.__wrap(ret);
}

/**
 * Gives the fields of a `ShownTree` in their order, and then the separator.
 * @param {Guard} guard
 * @param {number} now
 * @param {string} directory
 * @param {number | null} [max_depth]
 * @param {string | null} [excludes]
 * @param {string | null} [includes]
 * @returns {Call}
 */
export function walk(guard, now, directory, max_depth, excludes, includes) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val4 = +now;
    const val5 = +(isLikeNone(max_depth) ? Number.MAX_SAFE_INTEGER : (max_depth) >>> 0);
    let ptr0, len0, ptr1, len1, ptr2, len2;
    try {
        ptr0 = passStringToWasm0(directory, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len0 = WASM_VECTOR_LEN;
        ptr1 = isLikeNone(excludes) ? 0 : passStringToWasm0(excludes, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len1 = WASM_VECTOR_LEN;
        ptr2 = isLikeNone(includes) ? 0 : passStringToWasm0(includes, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len2 = WASM_VECTOR_LEN;
    } catch (e) {
        if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
        if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
        if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
        throw e;
    }
    let ret;
    __wbg_call_guard();
    ret = wasm.walk(guard.__wbg_ptr, val4, ptr0, len0, val5, ptr1, len1, ptr2, len2);
    return Call.__wrap(ret);
}

/**
 * @param {Guard} guard
 * @param {number} now
 * @param {string} directory
 * @returns {Call}
 */
export function walkHidden(guard, now, directory) {
    _assertClass(guard, Guard);
    if ((guard).__wbg_inst !== undefined && (guard).__wbg_inst !== __wbg_instance_id) {
        throw new Error('Invalid stale object from previous Wasm instance');
    }
    const val2 = +now;
    const ptr0 = passStringToWasm0(directory, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    let ret;
    __wbg_call_guard();
    ret = wasm.walkHidden(guard.__wbg_ptr, val2, ptr0, len0);
    return Call.__wrap(ret);
}
function __wbg_get_imports() {
    const import0 = {
        __proto__: null,
        __wbg___wbindgen_reinit_113650dc821b6fda: function() {
            __wbg_reinit_scheduled = true;
        },
        __wbg___wbindgen_rethrow_a0e796669af9dabd: function(arg0) {
            throw arg0;
        },
        __wbg___wbindgen_string_get_034cf9622094c65b: function(arg0, arg1) {
            const obj = arg1;
            const ret = typeof(obj) === 'string' ? obj : undefined;
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg___wbindgen_throw_5fdf39e2e70b75b3: function(arg0, arg1) {
            throw new Error(getStringFromWasm0(arg0, arg1));
        },
        __wbg_call_7d3ce3f94da3e920: function() { return handleError(function (arg0, arg1, arg2) {
            const ret = arg0.call(arg1, arg2);
            return ret;
        }, arguments); },
        __wbg_flag_9f46e49256c706fd: function(arg0, arg1, arg2) {
            const ret = arg0[getStringFromWasm0(arg1, arg2)];
            return isLikeNone(ret) ? 0xFFFFFF : ret ? 1 : 0;
        },
        __wbg_get_3cff25fa59904b7a: function(arg0, arg1) {
            const ret = arg0[arg1 >>> 0];
            return ret;
        },
        __wbg_length_3ab5ad809ab3438d: function(arg0) {
            const ret = arg0.length;
            return ret;
        },
        __wbg_length_6113f018ede03ea4: function(arg0) {
            const ret = arg0.length;
            return ret;
        },
        __wbg_new_5c129466051b228f: function() {
            const ret = new Object();
            return ret;
        },
        __wbg_new_60348465cee0d6ac: function() {
            const ret = new Array();
            return ret;
        },
        __wbg_new_ee9d55ad95a2c721: function(arg0, arg1) {
            const ret = new WebAssembly.RuntimeError(getStringFromWasm0(arg0, arg1));
            return ret;
        },
        __wbg_new_from_slice_1abb9b1d00a936ce: function(arg0, arg1) {
            const ret = new Uint8Array(getArrayU8FromWasm0(arg0, arg1));
            return ret;
        },
        __wbg_new_from_slice_5ba774f4ddc2b6f1: function(arg0, arg1) {
            const ret = new Uint32Array(getArrayU32FromWasm0(arg0, arg1));
            return ret;
        },
        __wbg_new_from_slice_fd21df4c08ac59bb: function(arg0, arg1) {
            const ret = new Int32Array(getArrayI32FromWasm0(arg0, arg1));
            return ret;
        },
        __wbg_normalize_655e2c9b12ce9151: function(arg0, arg1, arg2) {
            const ret = arg0.normalize(getStringFromWasm0(arg1, arg2));
            return ret;
        },
        __wbg_prototypesetcall_b166d12b7c89fd45: function(arg0, arg1, arg2) {
            Uint8Array.prototype.set.call(getArrayU8FromWasm0(arg0, arg1), arg2);
        },
        __wbg_push_8026389f4b07dd0c: function(arg0, arg1) {
            const ret = arg0.push(arg1);
            return ret;
        },
        __wbg_set_8d34fee8070a4c9f: function(arg0, arg1, arg2) {
            arg0[arg1 >>> 0] = arg2;
        },
        __wbg_set_e4b9a833d288759a: function(arg0, arg1, arg2) {
            arg0[arg1] = arg2;
        },
        __wbg_text_32797aa952d786e5: function(arg0, arg1, arg2, arg3) {
            const ret = arg1[getStringFromWasm0(arg2, arg3)];
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_texts_e7fd1cf4495acb23: function(arg0, arg1, arg2, arg3) {
            const ret = arg1[getStringFromWasm0(arg2, arg3)];
            var ptr1 = isLikeNone(ret) ? 0 : passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_toLowerCase_b3e6d65ce8d2e4e2: function(arg0) {
            const ret = arg0.toLowerCase();
            return ret;
        },
        __wbg_toUpperCase_fdc4c0601992439d: function(arg0) {
            const ret = arg0.toUpperCase();
            return ret;
        },
        __wbindgen_generic_0000000000000001: function(arg0) {
            // Cast intrinsic for `F64 -> Externref`.
            const ret = arg0;
            return ret;
        },
        __wbindgen_generic_0000000000000002: function(arg0, arg1) {
            // Cast intrinsic for `Ref(String) -> Externref`.
            const ret = getStringFromWasm0(arg0, arg1);
            return ret;
        },
        __wbindgen_init_externref_table: function() {
            const table = wasm.__wbindgen_externrefs;
            table.set(0, undefined);
            table.set(1024, undefined);
            table.set(1025, null);
            table.set(1026, true);
            table.set(1027, false);
        },
    };
    return {
        __proto__: null,
        "./agentsignore_bg.js": import0,
    };
}

function __wbg_call_guard() {
    if (__wbg_reinit_scheduled) {
        __wbg_reset_state();
        return;
    }
}


let __wbg_instance_id = 0;
const CallFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(({ ptr, instance }) => {
    if (instance === __wbg_instance_id) wasm.__wbg_call_free(ptr, 1);
});
const DescentFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(({ ptr, instance }) => {
    if (instance === __wbg_instance_id) wasm.__wbg_descent_free(ptr, 1);
});
const GuardFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(({ ptr, instance }) => {
    if (instance === __wbg_instance_id) wasm.__wbg_guard_free(ptr, 1);
});
const MatcherFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(({ ptr, instance }) => {
    if (instance === __wbg_instance_id) wasm.__wbg_matcher_free(ptr, 1);
});
const SearcherFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(({ ptr, instance }) => {
    if (instance === __wbg_instance_id) wasm.__wbg_searcher_free(ptr, 1);
});

function addToExternrefTable0(obj) {
    const idx = wasm.__externref_table_alloc();
    wasm.__wbindgen_externrefs.set(idx, obj);
    return idx;
}

function _assertClass(instance, klass) {
    if (!(instance instanceof klass)) {
        throw new Error(`expected instance of ${klass.name}`);
    }
}

function getArrayI32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getInt32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
}

function getArrayU32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
}

function getArrayU8FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
}

let cachedDataViewMemory0 = null;
function getDataViewMemory0() {
    if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
        cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
    }
    return cachedDataViewMemory0;
}

let cachedInt32ArrayMemory0 = null;
function getInt32ArrayMemory0() {
    if (cachedInt32ArrayMemory0 === null || cachedInt32ArrayMemory0.byteLength === 0) {
        cachedInt32ArrayMemory0 = new Int32Array(wasm.memory.buffer);
    }
    return cachedInt32ArrayMemory0;
}

function getStringFromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    if (len <= 12) {
        const mem = getUint8ArrayMemory0();
        const end = ptr + len;
        let str = '';
        let i = ptr;
        for (; i + 4 <= end; i += 4) {
            const a = mem[i], b = mem[i + 1], c = mem[i + 2], d = mem[i + 3];
            if ((a | b | c | d) > 0x7F) break;
            str += String.fromCharCode(a, b, c, d);
        }
        for (; i < end; i++) {
            if (mem[i] > 0x7F) break;
            str += String.fromCharCode(mem[i]);
        }
        if (i === end) return str;
    }
    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
}

let cachedUint32ArrayMemory0 = null;
function getUint32ArrayMemory0() {
    if (cachedUint32ArrayMemory0 === null || cachedUint32ArrayMemory0.byteLength === 0) {
        cachedUint32ArrayMemory0 = new Uint32Array(wasm.memory.buffer);
    }
    return cachedUint32ArrayMemory0;
}

let cachedUint8ArrayMemory0 = null;
function getUint8ArrayMemory0() {
    if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
        cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
    }
    return cachedUint8ArrayMemory0;
}

function handleError(f, args) {
    try {
        return f.apply(this, args);
    } catch (e) {
        const idx = addToExternrefTable0(e);
        wasm.__wbindgen_exn_store(idx);
        return null;
    }
}

function isLikeNone(x) {
    return x === undefined || x === null;
}

function passArray32ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 4, 4) >>> 0;
    getUint32ArrayMemory0().set(arg, ptr / 4);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passArray8ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 1, 1) >>> 0;
    getUint8ArrayMemory0().set(arg, ptr / 1);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passArrayJsValueToWasm0(array, malloc) {
    const ptr = malloc(array.length * 4, 4) >>> 0;
    for (let i = 0; i < array.length; i++) {
        const add = addToExternrefTable0(array[i]);
        getDataViewMemory0().setUint32(ptr + 4 * i, add, true);
    }
    WASM_VECTOR_LEN = array.length;
    return ptr;
}

function passStringToWasm0(arg, malloc, realloc) {
    if (realloc === undefined) {
        const buf = cachedTextEncoder.encode(arg);
        const ptr = malloc(buf.length, 1) >>> 0;
        getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
        WASM_VECTOR_LEN = buf.length;
        return ptr;
    }

    let len = arg.length;
    let ptr = malloc(len, 1) >>> 0;

    const mem = getUint8ArrayMemory0();

    let offset = 0;

    for (; offset < len; offset++) {
        const code = arg.charCodeAt(offset);
        if (code > 0x7F) break;
        mem[ptr + offset] = code;
    }
    if (offset !== len) {
        if (offset !== 0) {
            arg = arg.slice(offset);
        }
        ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
        const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
        const ret = cachedTextEncoder.encodeInto(arg, view);

        offset += ret.written;
        ptr = realloc(ptr, len, offset, 1) >>> 0;
    }

    WASM_VECTOR_LEN = offset;
    return ptr;
}

let __wbg_reinit_scheduled = false;

function takeFromExternrefTable0(idx) {
    const value = wasm.__wbindgen_externrefs.get(idx);
    wasm.__externref_table_dealloc(idx);
    return value;
}

let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
cachedTextDecoder.decode();
const MAX_SAFARI_DECODE_BYTES = 2146435072;
let numBytesDecoded = 0;
function decodeText(bytes) {
    numBytesDecoded += bytes.length;
    if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
        cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
        cachedTextDecoder.decode();
        numBytesDecoded = bytes.length;
    }
    return cachedTextDecoder.decode(bytes);
}

const cachedTextEncoder = new TextEncoder();

if (!('encodeInto' in cachedTextEncoder)) {
    cachedTextEncoder.encodeInto = function (arg, view) {
        const buf = cachedTextEncoder.encode(arg);
        view.set(buf);
        return {
            read: arg.length,
            written: buf.length
        };
    };
}

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
function __wbg_finalize_init(instance, module) {
    wasmInstance = instance;
    wasm = instance.exports;
    wasmModule = module;
    cachedDataViewMemory0 = null;
    cachedInt32ArrayMemory0 = null;
    cachedUint32ArrayMemory0 = null;
    cachedUint8ArrayMemory0 = null;
    wasm.__wbindgen_start();
    return wasm;
}

async function __wbg_load(module, imports) {
    if (typeof Response === 'function' && module instanceof Response) {
        if (!module.ok) {
            throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
        }

        if (typeof WebAssembly.instantiateStreaming === 'function') {
            try {
                return await WebAssembly.instantiateStreaming(module, imports);
            } catch (e) {
                const validResponse = expectedResponseType(module.type);

                if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                    console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                } else { throw e; }
            }
        }

        const bytes = await module.arrayBuffer();
        return await WebAssembly.instantiate(bytes, imports);
    } else {
        const instance = await WebAssembly.instantiate(module, imports);

        if (instance instanceof WebAssembly.Instance) {
            return { instance, module };
        } else {
            return instance;
        }
    }

    function expectedResponseType(type) {
        switch (type) {
            case 'basic': case 'cors': case 'default': return true;
        }
        return false;
    }
}

function initSync(module) {
    if (wasm !== undefined) return wasm;


    if (module !== undefined) {
        if (Object.getPrototypeOf(module) === Object.prototype) {
            ({module} = module)
        } else {
            console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
        }
    }

    const imports = __wbg_get_imports();
    if (!(module instanceof WebAssembly.Module)) {
        module = new WebAssembly.Module(module);
    }
    const instance = new WebAssembly.Instance(module, imports);
    return __wbg_finalize_init(instance, module);
}

let __wbg_init_promise;
async function __wbg_init(module_or_path) {
    if (wasm !== undefined) return wasm;
    if (__wbg_init_promise === undefined) {
        __wbg_init_promise = __wbg_init_once(module_or_path);
        __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
    }
    return __wbg_init_promise;
}

async function __wbg_init_once(module_or_path) {

    if (module_or_path !== undefined) {
        if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
            ({module_or_path} = module_or_path)
        } else {
            console.warn('using deprecated parameters for the initialization function; pass a single object instead')
        }
    }

    if (module_or_path === undefined) {
        module_or_path = new URL('agentsignore_bg.wasm', import.meta.url);
    }
    const imports = __wbg_get_imports();

    if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
        module_or_path = fetch(module_or_path);
    }

    const { instance, module } = await __wbg_load(await module_or_path, imports);

    return __wbg_finalize_init(instance, module);
}

export { initSync, __wbg_init as default };
