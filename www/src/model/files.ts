// Ignore files, between the bytes on a disk and the text in the editor.
import type { Contents } from 'agentsignore';

export const MAIN_FILE = '.agentsignore';
export const MAX_IGNORE_FILES = 5000;

export interface IgnoreFile {
  name: string;
  /** Its lines end in LF alone, so any CR is part of a line. */
  text: string;
  /** What the disk held, until the text is edited. */
  bytes?: Uint8Array<ArrayBuffer>;
}

/** What the guard is given. */
export const contentsOf = ({ text, bytes }: IgnoreFile): Contents => bytes ?? text;

export const isAgentsFile = (name: string): boolean => name.endsWith(MAIN_FILE);

/** Whether a file can have a tab. It must be spelled as the guard spells it, or its lines would get no counts. */
export const isTabName = (path: string): boolean =>
  /(^|\/)(\.agentsignore|\.gitignore|\.git\/info\/exclude)$/.test(path) &&
  path.length <= 1024 &&
  !/(^|\/)\.{0,2}\/|[\\\0]/.test(path);

/** Such a file applies like any other, but it is not the user's to edit, so it is not put forward. */
export const isInDependency = (path: string): boolean => /(^|\/)node_modules\//.test(path);

/** Changes line ends to LF only where that changes no rule: macOS's `Icon\r\r\n` names `Icon\r`, and stays. */
export function toEditorText(name: string, text: string): string {
  if (isAgentsFile(name) && !text.includes('\n')) return text.replaceAll('\r', '\n');
  return text.replaceAll(/(?<!\r)\r\n/g, '\n');
}

export function fileOfBytes(name: string, bytes: Uint8Array<ArrayBuffer>): IgnoreFile {
  const mark = `${bytes[0]} ${bytes[1]}`;
  const encoding = mark === '255 254' ? 'utf-16le' : mark === '254 255' ? 'utf-16be' : 'utf-8';
  const text = toEditorText(name, new TextDecoder(encoding).decode(bytes));
  const encoded = new TextEncoder().encode(text);
  const isSame = encoded.length === bytes.length && encoded.every((byte, at) => byte === bytes[at]);
  return isSame ? { name, text } : { name, text, bytes };
}
