// The deny rules that follow from the ignore files, grouped by the line that they come from.
import { computed, signal } from '@preact/signals';
import type { Permission } from 'agentsignore';
import type { VNode } from 'preact';
import { countOf } from '../model/wording';
import { orRefusal, settledProject } from '../state/answers';
import { copy } from '../state/notice';
import { Code } from './controls';
import { Icon } from './icon';
import { LineButton } from './reasons';

const MAX_LISTED = 300;

const isOpen = signal(false);
const tool = signal('read_file');
const permissions = computed(() => orRefusal(() => settledProject.value?.guard.permissions() ?? []));

function Group({ members }: { members: Permission[] }): VNode {
  const source = members[0]?.source;
  return (
    <li>
      {source ? <LineButton {...source} /> : <span class="hint">The ignore files themselves</span>}
      <ul>
        {members.map(({ rule, exact, except }) => (
          <li key={rule}>
            <Code text={rule} />
            <span class={exact ? 'exact' : 'hint'}>{exact ? 'exact' : 'too broad'}</span>
            {except.length > 0 && (
              <span class="hint except">
                except <Code text={except.join(', ')} />
              </span>
            )}
          </li>
        ))}
      </ul>
    </li>
  );
}

function PermissionList(): VNode {
  const all = permissions.value;
  if (all instanceof Error) return <p class="hint">{all.message}</p>;
  const ofTool = all.filter((permission) => permission.tool === tool.value);
  const groups = Map.groupBy(ofTool.slice(0, MAX_LISTED), ({ source }) => `${source?.file}:${source?.line}`);
  return (
    <>
      <p class="hint">
        For a runtime’s own deny list. Enforce only the exact ones: the others may deny a path that the guard
        allows.
      </p>
      <div class="permission-tools">
        <select
          aria-label="Tool"
          value={tool.value}
          onChange={(event) => (tool.value = event.currentTarget.value)}
        >
          {[...new Set(all.map((permission) => permission.tool))].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <button onClick={() => copy(JSON.stringify(all, null, 2), 'the permissions')}>
          Copy all as JSON
        </button>
      </div>
      <ul class="permissions">
        {[...groups].map(([source, members]) => (
          <Group key={source} members={members} />
        ))}
      </ul>
      {ofTool.length > MAX_LISTED && (
        <p class="hint">And {countOf(ofTool.length - MAX_LISTED, 'other rule')}.</p>
      )}
    </>
  );
}

export function PermissionsPanel(): VNode {
  return (
    <details
      class="panel card permissions-panel"
      onToggle={(event) => (isOpen.value = event.currentTarget.open)}
    >
      <summary class="panel-heading">
        <h2>Derived permissions</h2>
        <Icon name="chevron" />
      </summary>
      {isOpen.value && <PermissionList />}
    </details>
  );
}
