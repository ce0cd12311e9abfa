// Turns a listing that is pasted in the Paths tab into its lines, and says how it was read.
import { isolateHistory } from '@codemirror/commands';
import {
  EditorState,
  type Extension,
  StateEffect,
  Transaction,
  type TransactionSpec,
} from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { type Listing, readListing } from '../model/listings';
import { legible, messageOf } from '../model/wording';
import { setTitle } from '../state/documents';
import { type Notice, complain, notice } from '../state/notice';

interface Paste {
  listing: Listing;
  /** Where its lines are in the document. */
  from: number;
  to: number;
  /** It replaced all that the tab held. */
  isWhole: boolean;
  /** The directory that holds all its paths was taken for the project's top. */
  isBelowTop: boolean;
}

const pasted = StateEffect.define<Paste>();
const refused = StateEffect.define<string>();

/** Text of several lines that goes in at one place, by paste, drop or an input method. */
function insertionOf(transaction: Transaction): { from: number; to: number; text: string } | undefined {
  if (!transaction.isUserEvent('input')) return undefined;
  const insertions: { from: number; to: number; text: string }[] = [];
  transaction.changes.iterChanges((from, to, _from, _to, text) =>
    insertions.push({ from, to, text: String(text) }),
  );
  const [only, second] = insertions;
  return only && !second && /[\n\0]/.test(only.text.trim()) ? only : undefined;
}

function convert(transaction: Transaction): TransactionSpec {
  const insertion = insertionOf(transaction);
  if (!insertion) return transaction;
  const { from, to, text } = insertion;
  const { doc } = transaction.startState;
  let listing: Listing;
  try {
    listing = readListing(text);
  } catch (error) {
    return { effects: refused.of(messageOf(error)) };
  }
  const { top } = listing;
  const isWhole = (doc.sliceString(0, from) + doc.sliceString(to)).trim() === '';
  const isBelowTop = top?.kind === 'outside' || (top?.kind === 'named' && isWhole);
  const lines = top && isBelowTop ? top.text : listing.text;
  // The list must not run into a path that is there already.
  const before = from > doc.lineAt(from).from ? '\n' : '';
  const after = to < doc.lineAt(to).to || text.endsWith('\n') ? '\n' : '';
  const start = from + before.length;
  return {
    changes: { from, to, insert: before + lines + after },
    selection: { anchor: start + lines.length + after.length },
    effects: pasted.of({ listing, from: start, to: start + lines.length, isWhole, isBelowTop }),
    annotations: [isolateHistory.of('full'), Transaction.userEvent.of('input.paste')],
    scrollIntoView: true,
  };
}

function describe({ listing: { format, top, text }, isBelowTop }: Paste): string {
  const lacksDotfiles = format !== undefined && !/(^|\/)\.[^./\n]/m.test(text);
  return [
    format && `Read as the output of ${format}.`,
    top && isBelowTop && `${legible(top.path)} is taken as the project’s top.`,
    top &&
      !isBelowTop &&
      `Every path is inside ${legible(top.path)}, so rules that start at the top need that name.`,
    lacksDotfiles && `It has no names such as .env, which ${format} lists only with -a.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The other reading of the top directory, for as long as the lines stay as they were pasted. */
function alternativeTo(
  { listing: { top, text }, from, to, isBelowTop }: Paste,
  { view, state }: ViewUpdate,
): Notice['action'] {
  if (!top || top.kind === 'outside') return undefined;
  return {
    label: isBelowTop ? 'Keep it as a directory' : 'Make it the top',
    run(): void {
      notice.value = undefined;
      if (view.state.doc === state.doc)
        view.dispatch({ changes: { from, to, insert: isBelowTop ? text : top.text } });
      else complain('Open the Paths tab and paste the list again, since the editor has moved on.');
    },
  };
}

function report(update: ViewUpdate): void {
  for (const effect of update.transactions.flatMap(({ effects }) => effects)) {
    if (effect.is(refused)) complain(effect.value);
    if (!effect.is(pasted)) continue;
    const { listing, isWhole, isBelowTop } = effect.value;
    const topName = isBelowTop ? listing.top?.path.split('/').at(-2) : undefined;
    if (isWhole) setTitle(topName && !/[.:]$/.test(topName) ? topName : 'Pasted paths');
    const message = describe(effect.value);
    notice.value = message ? { message, action: alternativeTo(effect.value, update) } : undefined;
  }
}

export const pastedListings: Extension = [
  EditorState.transactionFilter.of(convert),
  EditorView.updateListener.of(report),
];
