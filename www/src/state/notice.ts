// The one message on show.
import { signal } from '@preact/signals';

const BRIEF_MS = 4000;

export interface Notice {
  message: string;
  isError?: boolean;
  action?: { label: string; run(): void };
  /** Text for the user to copy, where the page may not. */
  text?: string;
}

export const notice = signal<Notice | undefined>(undefined);

export function complain(message: string): void {
  notice.value = { message, isError: true };
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    notice.value = { message: `The browser would not copy ${what}, so here it is.`, text };
    return;
  }
  const done = (notice.value = { message: `Copied ${what}.` });
  setTimeout(() => {
    if (notice.value === done) notice.value = undefined;
  }, BRIEF_MS);
}
