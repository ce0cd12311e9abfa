// The editor's tabs, and adding and removing ignore files.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { goToLine } from '../editor/editor';
import { type IgnoreFile, MAIN_FILE, MAX_IGNORE_FILES, isTabName } from '../model/scene';
import { formatNumber, legible } from '../model/wording';
import { PATHS_TAB, addFile, files, openFile, openTab, removeFile, tab } from '../state/inputs';
import { complain, notice } from '../state/notice';
import { VERBATIM } from './controls';
import { Icon } from './icon';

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

function remove(file: IgnoreFile): void {
  removeFile(file.name);
  goToLine(MAIN_FILE);
  notice.value = {
    message: `Removed ${legible(file.name)}.`,
    undo(): void {
      addFile(file);
      notice.value = undefined;
    },
  };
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
    </form>
  );
}

export function Tabs(): VNode {
  const isAdding = useSignal(false);
  const list = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const names = [PATHS_TAB, ...files.value.map(({ name }) => name)];
  const at = names.indexOf(tab.value);
  const removable = tab.value === MAIN_FILE ? undefined : openFile.value;
  const tabAt = (index: number): HTMLElement => list.current?.children[index] as HTMLElement;

  useLayoutEffect(() => {
    const { offsetLeft, offsetWidth } = tabAt(at);
    list.current?.scrollTo({ left: offsetLeft + offsetWidth - list.current.clientWidth });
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

  return (
    <>
      <div class="panel-bar tab-bar">
        <div ref={list} role="tablist" aria-label="Paths and ignore files" onKeyDown={onKeyDown}>
          {names.map((name, index) => (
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
          ))}
        </div>
        {removable && (
          <button
            class="quiet"
            aria-label={`Remove ${removable.name}`}
            title="Remove this file"
            onClick={() => remove(removable)}
          >
            <Icon name="close" />
          </button>
        )}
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
