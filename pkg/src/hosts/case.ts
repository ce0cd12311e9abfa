// What hosts share about disks that ignore case.

/** Whether a name can serve to find out how its directory takes case. */
export const hasCase = (name: string): boolean => /[a-z]/i.test(name) && !name.includes('\ufffd');

export const swapCase = (name: string): string =>
  name.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) ^ 32));

/** Whether renaming `from` to a name that the disk already answers to only respells it, among the `listed`. */
export function isRespelling(from: string, to: string, listed: readonly string[]): boolean {
  return from !== to && folded(from) === folded(to) && !(listed.includes(from) && listed.includes(to));
}

/** The same for the spellings that a disk may take as one name. */
export const folded = (name: string): string => name.normalize().toUpperCase();
