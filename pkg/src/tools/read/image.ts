// The images that models take, told by their first bytes.
import type { ImageContent } from '../../api.js';

/** In base64 this is 5 MB, the most that Anthropic's API takes. */
export const MAX_IMAGE_BYTES = 3_750_000;

/** Each is matched against the first bytes, read as Latin-1. */
const SIGNATURES = [
  ['image/png', /^\x89PNG\r\n/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF.{4}WEBP/s],
] as const;

export const SIGNATURE_BYTES = 12;

function latin1(bytes: Uint8Array): string {
  const argumentsAtOnce = 1 << 13;
  let text = '';
  for (let at = 0; at < bytes.length; at += argumentsAtOnce)
    text += String.fromCharCode(...bytes.subarray(at, at + argumentsAtOnce));
  return text;
}

/** Undefined if a file that starts so is no such image. */
export function imageTypeOf(start: Uint8Array): ImageContent['mimeType'] | undefined {
  const text = latin1(start.subarray(0, SIGNATURE_BYTES));
  return SIGNATURES.find(([, signature]) => signature.test(text))?.[0];
}

export const base64Of = (bytes: Uint8Array): string => btoa(latin1(bytes));
