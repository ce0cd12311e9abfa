// Any operation on any spelling, and the verdict that an agent would get.
import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { appendLine } from '../editor/editor';
import { PLACES } from '../model/layout';
import { toLine } from '../model/path-list';
import { ACTIONS, type Trial } from '../model/scene';
import {
  type Obstacle,
  type Outcome,
  type Unlisted,
  hasDestination,
  looksInside,
  runTrial,
} from '../model/trial';
import { countOf } from '../model/wording';
import { orRefusal, project, settledProject } from '../state/answers';
import { PATHS_TAB, settings, trial } from '../state/inputs';
import { Code, VERBATIM } from './controls';
import { LineButton, Reasons } from './reasons';
import { VerdictBox } from './verdict-box';

const MAX_LISTED_INSIDE = 5;

const outcome = computed(() => {
  const asked = trial.value;
  const judged = looksInside(asked) ? settledProject.value : project.value;
  const isComplete = asked.path !== '' && (!hasDestination(asked) || asked.to !== '');
  return judged && isComplete ? orRefusal(() => runTrial(judged, asked)) : undefined;
});

function change(part: Partial<Trial>): void {
  trial.value = { ...trial.value, ...part };
}

function ObstacleItem({ path, landing, rule }: Obstacle): VNode {
  return (
    <li>
      {landing === undefined ? (
        <>
          It holds <Code text={path} />, which is hidden
        </>
      ) : (
        <>
          <Code text={path} /> would land on <Code text={landing} />, which is hidden
        </>
      )}
      {rule && (
        <>
          {' '}
          by <LineButton {...rule} />
        </>
      )}
    </li>
  );
}

function UnlistedHint({ unlisted }: Unlisted): VNode {
  if (unlisted === undefined)
    return (
      <p class="hint unlisted">That is outside the project, so the playground cannot tell what it holds.</p>
    );
  return (
    <p class="hint unlisted">
      <Code text={unlisted} /> is not in Paths, and the verdict depends on what it holds.{' '}
      <button class="inline" onClick={() => appendLine(PATHS_TAB, toLine(unlisted))}>
        Add it to Paths
      </button>
    </p>
  );
}

function OutcomeReport({ verdict, explanation, obstacles }: Outcome): VNode {
  const unlisted = obstacles.length - MAX_LISTED_INSIDE;
  const hasReasons = explanation && (!verdict.allowed || explanation.rule || explanation.links.length > 0);
  return (
    <>
      {verdict.allowed ? (
        <VerdictBox
          caption="The tool acts on"
          text={'resolved' in verdict ? verdict.resolved : `${verdict.from} → ${verdict.to}`}
        />
      ) : (
        <VerdictBox refusal={verdict} />
      )}
      {hasReasons && (
        <Reasons path={verdict.allowed ? trial.value.path : verdict.path} explanation={explanation} />
      )}
      {obstacles.length > 0 && (
        <ol class="reasons">
          {obstacles.slice(0, MAX_LISTED_INSIDE).map((obstacle) => (
            <ObstacleItem key={obstacle.path} {...obstacle} />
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
        {hasDestination(trial.value) && (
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
          result && ('unlisted' in result ? <UnlistedHint {...result} /> : <OutcomeReport {...result} />)
        )}
      </div>
    </section>
  );
}
