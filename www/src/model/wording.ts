// Small helpers for text that a person reads.

export const formatNumber = (count: number): string => count.toLocaleString('en');

export const countOf = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const asSentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** Spells out the characters that would be invisible, or would reorder the text around them. */
export const legible = (text: string): string =>
  text.replaceAll(
    /[\p{Cc}\p{Bidi_Control}\u200b\ufeff]/gu,
    (odd) => `\\u{${odd.charCodeAt(0).toString(16)}}`,
  );
