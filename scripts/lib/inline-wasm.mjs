// Writes a wasm module as printable ASCII, for pkg/src/core/inline-module.ts to decode.
//
// Base64 spells the same bytes in three ways, by their position, so it gzips a third larger than the module.
// Here each byte always has one spelling: one character if it is common, and else an escape and a character.
import fs from 'node:fs';

/** Each stands for one page of 128 entries in the table, after the page of the single characters. */
const ESCAPES = ['}', '~'];
/** Those that no bundler escapes, in any kind of quotes or in a script element. */
const CHARACTERS = Array.from({ length: 93 }, (_, at) => String.fromCharCode(32 + at)).filter(
  (character) => !'"\'`\\$<'.includes(character),
);

function encode(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte] += 1;
  const commonestFirst = [...counts.keys()].toSorted((one, other) => counts[other] - counts[one]);
  const table = Array(128 * (1 + ESCAPES.length)).fill(0);
  const spellings = [];
  for (const [rank, byte] of commonestFirst.entries()) {
    const [page, character] = [Math.floor(rank / CHARACTERS.length), CHARACTERS[rank % CHARACTERS.length]];
    spellings[byte] = (ESCAPES[page - 1] ?? '') + character;
    table[128 * page + character.charCodeAt(0)] = byte;
  }
  return { table, text: Array.from(bytes, (byte) => spellings[byte]).join('') };
}

/** An esbuild plugin that makes `{ table, text }` the default export of each module that `filter` matches. */
export const inlineWasm = (filter) => ({
  name: 'inline-wasm',
  setup: (builder) =>
    builder.onLoad({ filter }, ({ path }) => ({
      contents: `export default ${JSON.stringify(encode(fs.readFileSync(path)))}`,
    })),
});
