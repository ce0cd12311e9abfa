// Reads a wasm module from the text that scripts/lib/inline-wasm.mjs writes, which gzips as well as the module.

export interface InlineWasm {
  /** The byte for each character, and then for each character after each of the escapes. */
  table: number[];
  text: string;
}

/** The escapes are the two characters after this one. */
const LAST_PLAIN = 124;

export function compileInline({ table, text }: InlineWasm): WebAssembly.Module {
  const bytesByCode = new Uint8Array(table);
  // Decoded in place, since the output never overtakes the input.
  const bytes = new TextEncoder().encode(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at += 1) {
    let code = bytes[at] as number;
    if (code > LAST_PLAIN) code = 128 * (code - LAST_PLAIN) + (bytes[++at] as number);
    bytes[length++] = bytesByCode[code] as number;
  }
  return new WebAssembly.Module(bytes.subarray(0, length));
}
