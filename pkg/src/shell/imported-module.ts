// Takes the place of inline-module.ts where wasm cannot be compiled at run time.
import compiled from '../../wasm/shell_bg.wasm';

export const loadModule = (): WebAssembly.Module => compiled as WebAssembly.Module;
