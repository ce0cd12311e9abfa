// Small parts that several panels use.
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { legible } from '../model/wording';

/** A name, path or pattern. */
export function Code({ text }: { text: string }): VNode {
  return <code>{legible(text)}</code>;
}

interface ChoiceProps<T> {
  label: string;
  hidesLabel?: boolean;
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  onChange(value: T): void;
}

/** Radio buttons, drawn as one switch. */
export function Choice<T>({ label, hidesLabel, value, options, onChange }: ChoiceProps<T>): VNode {
  const id = useId();
  return (
    <div class="choice" role="radiogroup" aria-labelledby={id}>
      <span id={id} class={hidesLabel ? 'offscreen' : 'label'}>
        {label}
      </span>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={String(option)}>
            <input type="radio" name={id} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </div>
  );
}

/** For inputs that take paths, which a phone must not correct. */
export const VERBATIM = { spellcheck: false, autocapitalize: 'off', autocomplete: 'off' } as const;

/** For a button that gives way to the next of its kind, which the second half of a double click would hit. */
export function onSingleClick(run: () => void): (event: MouseEvent) => void {
  return (event) => {
    event.stopPropagation();
    if (event.detail <= 1) run();
  };
}
