// One CodeMirror view, with a state (and so an undo history) for each tab.
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { type Diagnostic, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import {
  EditorView,
  type ViewUpdate,
  highlightSpecialChars,
  highlightTrailingWhitespace,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { batch, effect, untracked } from '@preact/signals';
import { isAgentsFile, toEditorText } from '../model/files';
import type { Problem } from '../model/tree';
import { asSentence } from '../model/wording';
import { counts, problems } from '../state/answers';
import { PATHS_TAB, line, openFile, openTab, pathList, sceneNumber, setOpenText, tab } from '../state/inputs';
import { annotate, annotations } from './annotations';
import { pastedListings } from './pasting';
import { colours, pathsLanguage, rulesLanguage } from './syntax';

const MAX_UNDERLINES = 1000;

const view = new EditorView();
const parked = new Map<string, EditorState>();
let shown = { scene: -1, tab: '' };
/** The text that the inputs and the view last agreed on. */
let shownText = '';

function publish({ docChanged, selectionSet, state }: ViewUpdate): void {
  batch(() => {
    if (docChanged) setOpenText((shownText = state.doc.toString()));
    if (docChanged || selectionSet) line.value = state.doc.lineAt(state.selection.main.head).number;
  });
}

function rulesExtensions(name: string): Extension {
  return [
    rulesLanguage,
    annotations(isAgentsFile(name) ? 'hidden' : 'gitignored'),
    // A CR can be part of a rule, so it must not end a line here as it does by default.
    EditorState.lineSeparator.of('\n'),
    EditorView.clipboardInputFilter.of((text) => toEditorText(name, text)),
  ];
}

function createState(name: string, doc: string): EditorState {
  const isPaths = name === PATHS_TAB;
  return EditorState.create({
    doc,
    extensions: [
      EditorView.updateListener.of(publish),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      lineNumbers(),
      highlightSpecialChars(),
      highlightTrailingWhitespace(),
      colours,
      isPaths ? [pathsLanguage, pastedListings] : rulesExtensions(name),
      placeholder(isPaths ? 'One path a line, such as src/app.ts' : 'One pattern a line, such as *.key'),
      EditorView.contentAttributes.of({
        'aria-label': isPaths ? 'Paths' : `Rules of ${name}`,
        tabindex: '0',
      }),
    ],
  });
}

function moveCursorTo(number: number): void {
  const anchor = view.state.doc.line(Math.min(number, view.state.doc.lines)).to;
  view.dispatch({ selection: { anchor }, scrollIntoView: view.dom.isConnected && view.inView });
}

function showTab(next: typeof shown): void {
  if (next.scene === shown.scene) parked.set(shown.tab, view.state);
  else parked.clear();
  shown = next;
  const text = (shownText = openFile.value?.text ?? pathList.value);
  const kept = parked.get(next.tab);
  // A tab may have been removed, and another added under its name.
  view.setState(kept?.doc.toString() === text ? kept : createState(next.tab, text));
  if (line.value !== undefined) moveCursorTo(line.value);
}

/** Puts a problem's fix in its line's place, as one step to undo. */
export function applyFix({ line: number, fix }: Problem): void {
  const { doc } = view.state;
  const { from, to } = doc.line(number);
  view.dispatch({
    changes: { from, to: fix ? to : Math.min(to + 1, doc.length), insert: fix },
    selection: { anchor: from },
    annotations: isolateHistory.of('full'),
  });
  view.focus();
}

/** Opens a tab and adds a line at its end, as one step to undo. */
export function appendLine(name: string, text: string): void {
  openTab(name);
  const { doc } = view.state;
  const insert = `${doc.line(doc.lines).length > 0 ? '\n' : ''}${text}\n`;
  view.dispatch({
    changes: { from: doc.length, insert },
    selection: { anchor: doc.length + insert.length - 1 },
    annotations: isolateHistory.of('full'),
    scrollIntoView: view.inView,
  });
}

function underline(problem: Problem): Diagnostic {
  const { from, to } = view.state.doc.line(Math.min(problem.line, view.state.doc.lines));
  const actions = problem.fix === undefined ? [] : [{ name: 'Fix', apply: () => applyFix(problem) }];
  return { from, to, severity: 'warning', message: asSentence(problem.message), actions };
}

export function goToLine(file: string, number?: number): void {
  openTab(file, number);
  view.focus();
  view.dom.scrollIntoView({ block: 'nearest' });
  if (number !== undefined) moveCursorTo(number);
}

/** The list of problems takes its room from the editor, and must not cover the line being typed. */
function keepCursorInSight(): void {
  if (view.hasFocus) view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
}

export function mountEditor(parent: HTMLElement): void {
  parent.append(view.dom);
  new ResizeObserver(keepCursorInSight).observe(parent);
  let underlined: Problem[] | undefined;
  effect(() => {
    const next = { scene: sceneNumber.value, tab: tab.value };
    const isReplaced = (openFile.value?.text ?? pathList.value) !== shownText;
    if (next.scene !== shown.scene || next.tab !== shown.tab || isReplaced) {
      untracked(() => showTab(next));
      underlined = undefined;
    }
    const specs = [{ effects: annotate.of({ counts: counts.value, pickedLine: line.value }) }];
    const found = problems.value;
    const diagnostics =
      found === underlined ? [] : [setDiagnostics(view.state, found.slice(0, MAX_UNDERLINES).map(underline))];
    underlined = found;
    untracked(() => view.dispatch(...specs, ...diagnostics));
  });
}
