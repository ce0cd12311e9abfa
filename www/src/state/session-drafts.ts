// Takes over the drafts that are in the tab's sessionStorage, where the first release kept them.
import * as v from 'valibot';
import { sceneSchema } from '../model/scene';
import { newDraft, saveDraft, unsaved } from './drafts';

const KEY = 'agentsignore-drafts-v1';

const draftSchema = v.object({ title: v.string(), example: v.optional(v.string()), scene: sceneSchema });

type SessionDraft = v.InferOutput<typeof draftSchema>;

/** The oldest first. */
function readSessionDrafts(): SessionDraft[] {
  try {
    const stored: unknown[] = JSON.parse(sessionStorage.getItem(KEY) ?? '[]');
    return stored.flatMap((data) => {
      const parsed = v.safeParse(draftSchema, data);
      return parsed.success ? [parsed.output] : [];
    });
  } catch {
    // Storage may be switched off.
    return [];
  }
}

/** Makes a draft of each. One that cannot be saved stays in the session, for the next visit to try again. */
export async function adoptSessionDrafts(): Promise<void> {
  const found = readSessionDrafts();
  if (found.length === 0) return;
  const left: SessionDraft[] = [];
  for (const stored of found) {
    const draft = newDraft(stored.title, stored.example);
    await saveDraft(draft, stored.scene);
    if (unsaved.peek().has(draft.id)) left.push(stored);
  }
  if (left.length === 0) sessionStorage.removeItem(KEY);
  else sessionStorage.setItem(KEY, JSON.stringify(left));
}
