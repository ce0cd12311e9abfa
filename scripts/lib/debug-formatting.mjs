// Takes `Debug` formatting out of a wasm module. The regex crates' vtables keep 16 KB of it, gzipped, but only a
// panic's message would call it, and that is never worded (binding/src/fault.rs).
import fs from 'node:fs';
import binaryen from 'binaryen';

/** The module must still have its functions' names. wasm-opt then drops what only those functions called. */
export function removeDebugFormatting(file) {
  const module = binaryen.readBinary(fs.readFileSync(file));
  for (let index = 0; index < module.getNumFunctions(); index += 1) {
    const found = module.getFunctionByIndex(index);
    if (binaryen.getFunctionInfo(found).name.includes(' as core::fmt::Debug>::fmt'))
      binaryen.Function.setBody(found, module.unreachable());
  }
  binaryen.setDebugInfo(true);
  fs.writeFileSync(file, module.emitBinary());
}
