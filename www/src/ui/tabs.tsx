// The editor's tabs, and adding ignore files.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { goToLine } from '../editor/editor';
import { MAX_IGNORE_FILES, isInDependency, isTabName } from '../model/files';
import { formatNumber, legible } from '../model/wording';
import { PATHS_TAB, addFile, fileNames, files, openTab, tab } from '../state/inputs';
import { complain } from '../state/notice';
import { removedFiles, restoreFile } from '../state/removed-files';
import { VERBATIM } from './controls';
import { Icon } from './icon';

/** Paths and the main file never scroll out of sight. */
const PINNED_TABS = 2;

/** Opens an ignore file's tab, which starts empty if there is none yet. */
export function editFile(name: string): void {
  const isNew = !files.value.some((file) => file.name === name);
  if (isNew && files.value.length >= MAX_IGNORE_FILES) {
    complain(`The playground takes up to ${formatNumber(MAX_IGNORE_FILES)} ignore files.`);
    return;
  }
  addFile({ name, text: '' });
  goToLine(name);
}

function NewFileForm({ onDone }: { onDone(): void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const isWrong = useSignal(false);
  useLayoutEffect(() => input.current?.select(), []);
  function submit(event: Event): void {
    event.preventDefault();
    const name = input.current?.value.trim() ?? '';
    isWrong.value = !isTabName(name);
    if (isWrong.value) return;
    onDone();
    editFile(name);
  }
  const hasGitignore = files.value.some(({ name }) => name === '.gitignore');
  return (
    <form class="new-file" onSubmit={submit} onKeyDown={({ key }) => key === 'Escape' && onDone()}>
      <input
        {...VERBATIM}
        ref={input}
        type="text"
        aria-label="Path of the new ignore file"
        aria-invalid={isWrong.value}
        defaultValue={hasGitignore ? 'src/.agentsignore' : '.gitignore'}
      />
      <button>Add</button>
      {isWrong.value && (
        <p role="alert">
          Give a plain relative path that ends in .agentsignore, .gitignore or .git/info/exclude.
        </p>
      )}
      {removedFiles.value.length > 0 && (
        <p class="chips">
          {removedFiles.value.map((file, at) => (
            <button
              key={at}
              type="button"
              class="chip gitignored"
              onClick={() => {
                onDone();
                restoreFile(file);
              }}
            >
              Bring back {legible(file.name)}
            </button>
          ))}
        </p>
      )}
    </form>
  );
}

export function Tabs(): VNode {
  const isAdding = useSignal(false);
  const list = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const names = [PATHS_TAB, ...fileNames.value.filter((name) => name === tab.value || !isInDependency(name))];
  const at = names.indexOf(tab.value);
  const tabAt = (index: number): HTMLElement =>
    list.current?.querySelectorAll('button')[index] as HTMLElement;

  useLayoutEffect(() => {
    const { offsetLeft, offsetWidth, parentElement: row } = tabAt(at);
    if (at >= PINNED_TABS) row?.scrollTo({ left: offsetLeft + offsetWidth - row.clientWidth });
  }, [at]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const next = (step + names.length) % names.length;
    openTab(names[next] as string);
    tabAt(next).focus();
  }

  function stopAdding(): void {
    isAdding.value = false;
    addButton.current?.focus();
  }

  const tabs = names.map((name, index) => (
    <button
      key={name}
      role="tab"
      class={name === PATHS_TAB ? 'paths-tab' : undefined}
      aria-selected={index === at}
      aria-controls="editor"
      tabIndex={index === at ? 0 : -1}
      onClick={() => openTab(name)}
    >
      {name === PATHS_TAB ? 'Paths' : legible(name)}
    </button>
  ));

  return (
    <>
      <div class="panel-bar tab-bar">
        <div ref={list} role="tablist" aria-label="Paths and ignore files" onKeyDown={onKeyDown}>
          {tabs.slice(0, PINNED_TABS)}
          <div class="other-tabs" role="none">
            {tabs.slice(PINNED_TABS)}
          </div>
        </div>
        <button
          ref={addButton}
          class="quiet"
          aria-label="Add an ignore file"
          title="Add an ignore file"
          aria-expanded={isAdding.value}
          onClick={() => (isAdding.value = !isAdding.value)}
        >
          <Icon name="add" />
        </button>
      </div>
      {isAdding.value && <NewFileForm onDone={stopAdding} />}
    </>
  );
}
