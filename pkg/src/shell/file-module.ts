// Takes the place of inline-module.ts in the CommonJS build, as core/file-module.ts does for the core.
import type * as inline from './inline-module.js';

export function loadModule(): WebAssembly.Module {
  const fs = globalThis.process?.getBuiltinModule?.('node:fs');
  const file = `${OWN_DIRECTORY}/../workerd/shell.wasm`;
  if (OWN_DIRECTORY && fs?.existsSync(file)) return new WebAssembly.Module(fs.readFileSync(file));
  return (require('./inline-module.js') as typeof inline).loadModule();
}
