// Any operation on any spelling, and the verdict that an agent would get.
import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { PLACES } from '../model/layout';
import { ACTIONS, type Trial } from '../model/scene';
import { type Outcome, looksInside, runTrial } from '../model/trial';
import { countOf, legible } from '../model/wording';
import { orRefusal, project, settledProject } from '../state/answers';
import { settings, trial } from '../state/inputs';
import { Code, VERBATIM } from './controls';
import { Icon } from './icon';
import { LineButton, Reasons } from './reasons';

const MAX_LISTED_INSIDE = 5;

const outcome = computed(() => {
  const asked = trial.value;
  const judged = looksInside(asked) ? settledProject.value : project.value;
  const isComplete = asked.path !== '' && (asked.action !== 'move' || asked.to !== '');
  return judged && isComplete ? orRefusal(() => runTrial(judged, asked)) : undefined;
});

function change(part: Partial<Trial>): void {
  trial.value = { ...trial.value, ...part };
}

function OutcomeReport({ verdict, explanation, hiddenInside }: Outcome): VNode {
  const unlisted = hiddenInside.length - MAX_LISTED_INSIDE;
  const hasReasons = explanation && (!verdict.allowed || explanation.rule || explanation.links.length > 0);
  return (
    <>
      <div class={`verdict ${verdict.allowed ? 'visible' : 'hidden'}`}>
        <p>
          <Icon name={verdict.allowed ? 'visible' : 'hidden'} />
          <strong>{verdict.allowed ? 'Allowed' : 'Refused'}</strong>{' '}
          <span>{verdict.allowed ? 'The tool acts on' : 'The agent is told'}</span>{' '}
          {!verdict.allowed && <Code text={verdict.code} />}
        </p>
        <samp>
          {legible(
            !verdict.allowed
              ? verdict.message
              : 'resolved' in verdict
                ? verdict.resolved
                : `${verdict.from} → ${verdict.to}`,
          )}
        </samp>
      </div>
      {hasReasons && (
        <Reasons path={verdict.allowed ? trial.value.path : verdict.path} explanation={explanation} />
      )}
      {hiddenInside.length > 0 && (
        <ol class="reasons">
          {hiddenInside.slice(0, MAX_LISTED_INSIDE).map(({ path, explanation: { rule } }) => (
            <li key={path}>
              It holds <Code text={path} />, which is hidden {rule && 'by'} {rule && <LineButton {...rule} />}
            </li>
          ))}
          {unlisted > 0 && <li>And {countOf(unlisted, 'other hidden path')}</li>}
        </ol>
      )}
    </>
  );
}

export function TrialPanel(): VNode {
  const { action, path, to } = trial.value;
  const result = outcome.value;
  return (
    <section class="panel card" aria-label="Try an operation">
      <div class="panel-heading">
        <h2>Try an operation</h2>
        <span class="hint">
          in <Code text={PLACES[settings.value.platform].cwd} />
        </span>
      </div>
      <div class="trial">
        <select
          aria-label="Operation"
          value={action}
          onChange={(event) => change({ action: event.currentTarget.value as Trial['action'] })}
        >
          {ACTIONS.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <input
          {...VERBATIM}
          id="trial-path"
          type="text"
          aria-label="Path"
          placeholder="Any spelling of a path"
          value={path}
          onInput={(event) => change({ path: event.currentTarget.value })}
        />
        {action === 'move' && (
          <>
            <span class="hint" aria-hidden="true">
              to
            </span>
            <input
              {...VERBATIM}
              type="text"
              aria-label="Destination"
              placeholder="Its new path"
              value={to}
              onInput={(event) => change({ to: event.currentTarget.value })}
            />
          </>
        )}
      </div>
      <div aria-live="polite">
        {result instanceof Error ? (
          <p class="hint">{result.message}</p>
        ) : (
          result && <OutcomeReport {...result} />
        )}
      </div>
    </section>
  );
}
