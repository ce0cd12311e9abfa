// A shell command, and whether an agent may run it.
import { computed, effect, signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { messageOf } from '../model/wording';
import { orRefusal, settledProject } from '../state/answers';
import { command } from '../state/inputs';
import { VERBATIM } from './controls';
import { VerdictBox } from './verdict-box';

const hasCommand = computed(() => command.value.trim() !== '');
const shell = signal<typeof import('agentsignore/shell') | Error | undefined>(undefined);

// The shell has a wasm of its own, which most visits never need.
effect(() => {
  if (!hasCommand.value) return;
  import('agentsignore/shell').then(
    (loaded) => (shell.value = loaded),
    (error: unknown) => (shell.value = new Error(`The shell’s parser did not load: ${messageOf(error)}`)),
  );
});

const verdict = computed(() => {
  const loaded = shell.value;
  if (!loaded || loaded instanceof Error) return loaded;
  const guard = settledProject.value?.guard;
  return guard && orRefusal(() => loaded.guardShell(guard).check(command.value));
});

function CommandReport(): VNode | null {
  if (!shell.value) return <p class="hint unlisted">Loading the shell’s parser…</p>;
  const result = verdict.value;
  if (!result) return null;
  if (result instanceof Error) return <p class="hint unlisted">{result.message}</p>;
  if (!result.allowed) return <VerdictBox refusal={result} />;
  return <VerdictBox caption="It may run. What it prints of a hidden file is then redacted." />;
}

export function CommandPanel(): VNode {
  const panel = useRef<HTMLElement>(null);
  // The verdict may appear below the edge of the window.
  useLayoutEffect(() => {
    if (panel.current?.contains(document.activeElement)) panel.current.scrollIntoView({ block: 'nearest' });
  }, [command.value, shell.value]);
  return (
    <section ref={panel} class="panel card" aria-label="Try a command">
      <div class="panel-heading">
        <h2>Try a command</h2>
        <span class="hint">It is judged, never run</span>
      </div>
      <input
        {...VERBATIM}
        class="command"
        type="text"
        aria-label="Command"
        placeholder="cd src && cat ../.env"
        value={command.value}
        onInput={(event) => (command.value = event.currentTarget.value)}
      />
      <div aria-live="polite">{hasCommand.value && <CommandReport />}</div>
    </section>
  );
}
