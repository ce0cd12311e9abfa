// A scene in a URL fragment: `v1=`, then its JSON, compressed with zlib, in base64url.
import { fromBase64, toBase64 } from './base64';
import { type Scene, toScene, toStored } from './scene';
import { formatNumber } from './wording';

const VERSION = '1';
const MAX_CHARACTERS = 100_000;
const MAX_BYTES = 2 << 20;
/** Deflate expands at most about a thousandfold, so a slice overshoots the limit by a megabyte at worst. */
const SLICE_BYTES = 1024;
const LIMITS = `a link holds up to ${formatNumber(MAX_CHARACTERS)} characters, which unpack to at most 2 MiB`;

class LinkError extends Error {}

async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller): void {
      if (offset >= packed.length) controller.close();
      else controller.enqueue(packed.subarray(offset, (offset += SLICE_BYTES)));
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [text, size] = ['', 0];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > MAX_BYTES) {
      await reader.cancel();
      throw new LinkError(`This link is too large: ${LIMITS}.`);
    }
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text + decoder.decode();
}

/** Throws an error for the user to read if no link can hold the scene. */
export async function toFragment(scene: Scene): Promise<string> {
  const tooLarge = new LinkError(`This is too large to share: ${LIMITS}. Keep only the paths that matter.`);
  const json = new Blob([JSON.stringify(toStored(scene))]);
  if (json.size > MAX_BYTES) throw tooLarge;
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const fragment = `v${VERSION}=${toBase64(new Uint8Array(packed))}`;
  if (fragment.length > MAX_CHARACTERS) throw tooLarge;
  return fragment;
}

/** Throws an error for the user to read if the fragment holds no scene. */
export async function fromFragment(fragment: string): Promise<Scene> {
  if (fragment.length > MAX_CHARACTERS) throw new LinkError(`This link is too large: ${LIMITS}.`);
  const [, version, base64 = ''] = /^v(\d{1,6})=(.*)$/.exec(fragment) ?? [];
  if (version !== undefined && version !== VERSION)
    throw new LinkError(`This link is in format ${version}, and this playground reads format ${VERSION}.`);
  try {
    return toScene(JSON.parse(await inflate(fromBase64(base64))));
  } catch (error) {
    throw error instanceof LinkError
      ? error
      : new LinkError('This link is damaged; it may have been cut short.');
  }
}
