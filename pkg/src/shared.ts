// The one bundle behind the entry points, so that they share a wasm instance.
export { AgentsIgnoreError } from './errors.js';
export { connectGuard, createGuard, openGuardOn } from './guard/open.js';
export { compile } from './matcher.js';
export { createTools } from './tools/toolset.js';
