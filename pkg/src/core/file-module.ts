// Takes the place of inline-module.ts in the CommonJS build. Reading the file is 4 ms quicker than parsing it
// as a string, and a bundler, which leaves the file behind, still finds the `require`.
import type * as inline from './inline-module.js';

export function loadModule(): WebAssembly.Module {
  const fs = globalThis.process?.getBuiltinModule?.('node:fs');
  const file = `${OWN_DIRECTORY}/../workerd/agentsignore.wasm`;
  if (OWN_DIRECTORY && fs?.existsSync(file)) return new WebAssembly.Module(fs.readFileSync(file));
  return (require('./inline-module.js') as typeof inline).loadModule();
}
