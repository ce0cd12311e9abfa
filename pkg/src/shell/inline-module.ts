// The shell's wasm as text. scripts/bundles/shell.mjs puts another loader in its place where one is better.
import inline from '../../wasm/shell_bg.wasm';
import { type InlineWasm, compileInline } from '../core/inline-wasm.js';

export const loadModule = (): WebAssembly.Module => compileInline(inline as InlineWasm);
