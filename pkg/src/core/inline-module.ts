// Bundlers and extension hosts lose a separate .wasm file, so the module travels as text.
import inline from '../../wasm/agentsignore_bg.wasm';
import { type InlineWasm, compileInline } from './inline-wasm.js';

export function loadModule(): WebAssembly.Module {
  return compileInline(inline as InlineWasm);
}
