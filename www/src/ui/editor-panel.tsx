import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { applyFix, goToLine, mountEditor } from '../editor/editor';
import type { Problem } from '../model/tree';
import { countOf, legible } from '../model/wording';
import { problems } from '../state/answers';
import { PATHS_TAB, tab } from '../state/inputs';
import { onSingleClick } from './controls';
import { FileBar } from './file-bar';
import { Icon } from './icon';
import { LineReport } from './line-report';
import { Tabs } from './tabs';

const MAX_LISTED_PROBLEMS = 50;

function ProblemItem({ problem }: { problem: Problem }): VNode {
  const { line, message, fix } = problem;
  return (
    <li>
      <Icon name="refused" />
      <div>
        <button class="inline" onClick={() => goToLine(tab.value, line)}>
          Line {line}
        </button>
        : {message}.{fix && <pre>{fix.split('\n').map(legible).join('\n')}</pre>}
      </div>
      {fix !== undefined && (
        <button
          aria-label={`${fix ? 'Fix' : 'Remove'} line ${line}`}
          onClick={onSingleClick(() => applyFix(problem))}
        >
          {fix ? 'Fix' : 'Remove'}
        </button>
      )}
    </li>
  );
}

function ProblemList(): VNode | null {
  const unlisted = problems.value.length - MAX_LISTED_PROBLEMS;
  if (problems.value.length === 0) return null;
  return (
    <ul class="problems" aria-label="Problems">
      {problems.value.slice(0, MAX_LISTED_PROBLEMS).map((problem, at) => (
        <ProblemItem key={at} problem={problem} />
      ))}
      {unlisted > 0 && <li>And {countOf(unlisted, 'other problem')}.</li>}
    </ul>
  );
}

function PathsHelp(): VNode {
  return (
    <div class="report">
      <h2>The project’s paths</h2>
      <p>
        Type them, or paste the output of <code>git ls-files</code>, <code>find</code>, <code>tree -a</code>,{' '}
        <code>ls -RA</code> or <code>dir /s /b</code>. End an empty directory with <code>/</code>, and write a
        link as <code>{'name -> target'}</code>.
      </p>
    </div>
  );
}

export function EditorPanel(): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mountEditor(host.current as HTMLElement), []);
  return (
    <section class="panel editor-panel" aria-label="Editor">
      <Tabs />
      <div ref={host} id="editor" role="tabpanel" aria-label="The open tab" />
      <FileBar />
      <ProblemList />
      {tab.value === PATHS_TAB ? <PathsHelp /> : <LineReport />}
    </section>
  );
}
