import type { VNode } from 'preact';
import { notice } from '../state/notice';
import { CommandPanel } from './command-panel';
import { VERBATIM } from './controls';
import { EditorPanel } from './editor-panel';
import { Header } from './header';
import { Icon } from './icon';
import { Introduction } from './introduction';
import { PathPanel } from './path-panel';
import { PermissionsPanel } from './permissions-panel';
import { TreePanel } from './tree-panel';
import { TrialPanel } from './trial-panel';

function NoticeBar(): VNode {
  const shown = notice.value;
  return (
    <div class="notices" role="status" aria-label="Messages">
      {shown && (
        <div class={shown.isError ? 'notice error' : 'notice'}>
          <p>{shown.message}</p>
          {shown.action && <button onClick={shown.action.run}>{shown.action.label}</button>}
          <button class="quiet" aria-label="Dismiss" onClick={() => (notice.value = undefined)}>
            <Icon name="close" />
          </button>
          {shown.text && (
            <textarea
              {...VERBATIM}
              readOnly
              aria-label="Text to copy"
              value={shown.text}
              onFocus={(event) => event.currentTarget.select()}
            />
          )}
        </div>
      )}
    </div>
  );
}

export function App(): VNode {
  return (
    <>
      <Header />
      <main>
        <NoticeBar />
        <Introduction />
        <div class="workbench">
          <EditorPanel />
          <TreePanel />
          <div class="inspector">
            <PathPanel />
            <TrialPanel />
            <CommandPanel />
            <PermissionsPanel />
          </div>
        </div>
      </main>
    </>
  );
}
