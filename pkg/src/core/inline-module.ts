// Bundlers and extension hosts lose a separate .wasm file, so the module travels as base64.
import base64 from '../../wasm/agentsignore_bg.wasm';

function decode(text: string): Uint8Array<ArrayBuffer> {
  // Through `globalThis`, so that no bundler adds a polyfill.
  const { Buffer: NodeBuffer } = globalThis as { Buffer?: typeof Buffer };
  if (NodeBuffer) return NodeBuffer.from(text, 'base64');
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at += 1) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function loadModule(): WebAssembly.Module {
  return new WebAssembly.Module(decode(base64 as string));
}
