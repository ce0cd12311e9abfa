import type { VNode } from 'preact';
import { BLANK, type Example, TOUR, TRAPS, findExample } from '../model/examples';
import { toJavaScript } from '../model/snippet';
import { ruleLinks, tree } from '../state/answers';
import { openDraft, openExample, origin, share } from '../state/documents';
import { drafts, nameOf } from '../state/drafts';
import { currentScene } from '../state/inputs';
import { complain, copy } from '../state/notice';
import { switchTheme } from '../state/theme';
import { Icon } from './icon';

function choose(value: string): void {
  const example = findExample(value);
  const draft = drafts.value.find(({ id }) => id === value);
  if (example) openExample(example);
  else if (draft) void openDraft(draft);
}

const exampleOption = ({ id, title }: Example): VNode => (
  <option key={id} value={id}>
    {title}
  </option>
);

function ExampleMenu(): VNode {
  const { example, title, draft } = origin.value;
  const current = draft?.id ?? (title === example?.title ? example.id : undefined);
  return (
    <label class="examples">
      <span class="label">Examples</span>
      <select value={current ?? 'current'} onChange={(event) => choose(event.currentTarget.value)}>
        {!current && <option value="current">{title}</option>}
        {[TOUR, BLANK].map(exampleOption)}
        <optgroup label="Well-known traps">{TRAPS.map(exampleOption)}</optgroup>
        {drafts.value.length > 0 && (
          <optgroup label="Your edits">
            {drafts.value.map((saved) => (
              <option key={saved.id} value={saved.id}>
                {nameOf(saved)}
              </option>
            ))}
          </optgroup>
        )}
      </select>
    </label>
  );
}

function copyAsJavaScript(): void {
  if (tree.value.refusal) complain(tree.value.refusal);
  else void copy(toJavaScript(currentScene(), tree.value, ruleLinks.value), 'the JavaScript');
}

export function Header(): VNode {
  return (
    <header class="masthead">
      <p class="brand">
        <img src="icon.svg" alt="" width="26" height="26" />
        <strong>agentsignore</strong> playground
      </p>
      <p class="promise">Runs in this tab and sends nothing anywhere</p>
      <ExampleMenu />
      <button class="copy" onClick={copyAsJavaScript}>
        <Icon name="code" /> Copy as JavaScript
      </button>
      <button class="primary" onClick={share}>
        <Icon name="share" /> Share link
      </button>
      <button
        class="quiet theme"
        aria-label="Switch between light and dark"
        title="Light or dark"
        onClick={switchTheme}
      >
        <Icon name="theme" />
      </button>
    </header>
  );
}
