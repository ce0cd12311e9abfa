// The standard streams, by their descriptors. Node's stream objects take milliseconds to load, which each hook
// would pay, so they are used only where a descriptor would block, and for the Windows console's encoding.
import fs from 'node:fs';
import { escapeControls } from '../quoting.js';
import { codeOf } from '../hosts/node-fs.js';

async function write(descriptor: 1 | 2, data: string | Uint8Array): Promise<void> {
  let rest = typeof data === 'string' ? Buffer.from(data) : data;
  try {
    if (process.platform !== 'win32')
      while (rest.length > 0) rest = rest.subarray(fs.writeSync(descriptor, rest));
  } catch (error) {
    if (codeOf(error) !== 'EAGAIN') throw error;
  }
  if (rest.length === 0) return;
  const stream = descriptor === 1 ? process.stdout : process.stderr;
  await new Promise<void>((resolve, reject) => {
    stream.once('error', reject);
    stream.write(rest, (error) => (error ? reject(error) : void (stream.off('error', reject), resolve())));
  });
}

/** Writes to standard output as it is. A reader that has had enough, such as `head`, is no error. */
export async function print(data: string | Uint8Array): Promise<void> {
  await write(1, data).catch((error: Error) => {
    if (codeOf(error) !== 'EPIPE') throw new Error(`cannot write the output: ${error.message}`);
  });
}

/** Writes to standard error as it is. It never fails, since there would be nowhere to say so. */
export const printError = (data: string | Uint8Array): Promise<void> => write(2, data).catch(() => {});

/** One line on standard error, after the program's name. */
export const warn = (message: string): Promise<void> =>
  printError(`agentsignore: ${escapeControls(message)}\n`);

/** All of standard input. */
export async function readInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const length = fs.readSync(0, chunk);
      if (length === 0) break;
      chunks.push(Buffer.from(chunk.subarray(0, length)));
    }
  } catch (error) {
    // Windows reports the end of a pipe as an error.
    if (codeOf(error) === 'EAGAIN') for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
    else if (codeOf(error) !== 'EOF') throw error;
  }
  return Buffer.concat(chunks);
}
