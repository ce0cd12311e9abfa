// Takes the place of inline-module.ts where wasm cannot be compiled at run time.
import compiled from '../../wasm/agentsignore_bg.wasm';

export function loadModule(): WebAssembly.Module {
  return compiled as WebAssembly.Module;
}
