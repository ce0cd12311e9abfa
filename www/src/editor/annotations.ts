// What the editor shows beside the rules: each line's count, and the picked line.
import { type Extension, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, gutter } from '@codemirror/view';
import { countOf, formatNumber } from '../model/wording';
import { isRuleLine } from './syntax';

export interface Annotations {
  counts?: ReadonlyMap<number, number>;
  pickedLine?: number;
}

export const annotate = StateEffect.define<Annotations>();

const current = StateField.define<Annotations>({
  create: () => ({}),
  update: (value, { effects }) => effects.find((effect) => effect.is(annotate))?.value ?? value,
});

class CountMarker extends GutterMarker {
  constructor(
    readonly count: number,
    readonly tone: string,
  ) {
    super();
  }

  override eq(other: CountMarker): boolean {
    return other.count === this.count && other.tone === this.tone;
  }

  override toDOM(): Node {
    return Object.assign(document.createElement('span'), {
      className: `count ${this.count === 0 ? 'idle' : this.tone}`,
      textContent: formatNumber(this.count),
      title: `This line decides ${countOf(this.count, 'path')}`,
    });
  }
}

const pickedLineMark = EditorView.decorations.compute([current, 'doc'], (state) => {
  const { pickedLine } = state.field(current);
  if (pickedLine === undefined || pickedLine > state.doc.lines) return Decoration.none;
  return Decoration.set(Decoration.line({ class: 'picked-line' }).range(state.doc.line(pickedLine).from));
});

/** `tone` is the class of a count whose line excludes. */
export function annotations(tone: 'hidden' | 'gitignored'): Extension {
  const countGutter = gutter({
    class: 'count-gutter',
    side: 'after',
    lineMarker({ state }, { from }) {
      const { counts } = state.field(current);
      const { number, text } = state.doc.lineAt(from);
      const count = counts?.get(number);
      if (!counts || (count === undefined && !isRuleLine(text))) return null;
      return new CountMarker(count ?? 0, text.trimStart().startsWith('!') ? 'visible' : tone);
    },
    lineMarkerChange: ({ startState, state }) => startState.field(current) !== state.field(current),
    domEventHandlers: {
      click(view, { from }) {
        view.dispatch({ selection: { anchor: from } });
        return true;
      },
    },
  });
  return [current, countGutter, pickedLineMark];
}
