// The tree. Only the rows in sight are in the document, so its cost does not grow with the project.
import { computed, useSignal } from '@preact/signals';
import type { ProjectRule, Visibility } from 'agentsignore';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Project, isAt } from '../model/project';
import type { Row } from '../model/rows';
import { formatNumber, legible } from '../model/wording';
import { verdictsNow } from '../state/answers';
import { picked, pickedLine, sceneNumber, view } from '../state/inputs';
import { pickedEntry, rows, setOpen } from '../state/outline';
import { Icon } from './icon';
import { SecretMark } from './secrets';

const ROW_HEIGHT = 28;
const SPARE_ROWS = 6;
const MAX_INDENT = 12;

const pickedRow = computed(() => {
  const entry = pickedEntry.value;
  return entry ? rows.value.findIndex((row) => row.entry === entry) : -1;
});

interface RowProps {
  project: Project;
  row: Row;
  at: number;
  visibility: Visibility | undefined;
  decider: ProjectRule | undefined;
}

function TreeRow({ project, row, at, visibility = 'refused', decider }: RowProps): VNode {
  const { entry, isOpen } = row;
  // The agent's view holds nothing that the agent is not told.
  const isOwners = view.value !== 'agent';
  const rule = isOwners && decider ? { ...decider, file: project.tabOf(decider.file) } : undefined;
  const hiddenInside =
    isOwners && isOpen === false && visibility !== 'hidden' ? project.hiddenInside(entry) : 0;
  const isPicked = at === pickedRow.value;

  function onClick({ target }: MouseEvent): void {
    const isOnChevron = (target as Element).closest('.chevron') !== null;
    if (isOpen !== undefined && (isOnChevron || isPicked || !isOpen)) setOpen(entry, !isOpen);
    if (!isOnChevron || isOpen === undefined) picked.value = entry.path;
  }

  return (
    <div
      id={`entry-${entry.index}`}
      role="treeitem"
      class={`row ${visibility}${isAt(rule, pickedLine.value) ? ' caught' : ''}`}
      style={{
        top: `${at * ROW_HEIGHT}px`,
        height: `${ROW_HEIGHT}px`,
        '--depth': Math.min(entry.depth, MAX_INDENT),
      }}
      title={legible(entry.path)}
      aria-level={entry.depth + 1}
      aria-posinset={row.position}
      aria-setsize={row.siblings.count}
      aria-expanded={isOpen}
      aria-selected={isPicked}
      onClick={onClick}
    >
      <span class="chevron">{isOpen !== undefined && <Icon name="chevron" />}</span>
      <Icon name={entry.kind} />
      <span class="name">
        {legible(entry.name)}
        {entry.kind === 'directory' && '/'}
      </span>
      <span class="target">{isOwners && entry.target !== undefined && `→ ${legible(entry.target)}`}</span>
      {hiddenInside > 0 && <span class="inside">{formatNumber(hiddenInside)} hidden inside</span>}
      {isOwners && <SecretMark path={entry.path} />}
      {rule && <span class="pattern">{legible(rule.pattern)}</span>}
      {visibility !== 'visible' && (
        <span class="standing">
          <Icon name={visibility} />
          {visibility}
        </span>
      )}
    </div>
  );
}

/** Acts on a key as the ARIA tree pattern says. False if the key is not the tree's. */
function navigate(key: string, pageRows: number): boolean {
  const at = pickedRow.value;
  const row = rows.value[at];
  const last = rows.value.length - 1;
  const moves: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + pageRows,
    PageUp: at - pageRows,
    Home: 0,
    End: last,
    ArrowRight: row?.isOpen ? at + 1 : at,
  };
  const togglingKeys = ['Enter', ' ', row?.isOpen ? 'ArrowLeft' : 'ArrowRight'];
  const move = moves[key];
  if (row?.isOpen !== undefined && togglingKeys.includes(key)) setOpen(row.entry, !row.isOpen);
  else if (key === 'ArrowLeft') picked.value = row?.entry.parent?.path ?? picked.value;
  else if (move !== undefined) picked.value = rows.value[Math.max(0, Math.min(move, last))]?.entry.path;
  else return false;
  return true;
}

export function TreeView({ project }: { project: Project }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const scrollTop = useSignal(0);
  const pageRows = useSignal(Math.ceil(innerHeight / ROW_HEIGHT));

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const observer = new ResizeObserver(
      () => (pageRows.value = Math.ceil(element.clientHeight / ROW_HEIGHT)),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [sceneNumber.value]);

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const top = pickedRow.value * ROW_HEIGHT;
    if (top < 0) return;
    element.scrollTop = Math.min(
      top,
      Math.max(element.scrollTop, top + 1.5 * ROW_HEIGHT - element.clientHeight),
    );
    scrollTop.value = element.scrollTop;
  }, [picked.value, sceneNumber.value, view.value]);

  // The list may have shrunk since the last scroll event.
  const topRow = Math.min(Math.floor(scrollTop.value / ROW_HEIGHT), rows.value.length - pageRows.value);
  const first = Math.max(0, topRow - SPARE_ROWS);
  const inSight = rows.value.slice(first, first + pageRows.value + 2 * SPARE_ROWS);
  const verdicts = verdictsNow(inSight.map(({ entry }) => entry.path));
  const active = inSight[pickedRow.value - first];
  return (
    <div
      ref={scroller}
      class="tree"
      role="tree"
      aria-label="Paths of the project"
      aria-activedescendant={active && `entry-${active.entry.index}`}
      tabIndex={0}
      onScroll={(event) => (scrollTop.value = event.currentTarget.scrollTop)}
      onKeyDown={(event) =>
        !event.altKey && !event.metaKey && navigate(event.key, pageRows.value - 1) && event.preventDefault()
      }
    >
      <div role="none" style={{ height: `${rows.value.length * ROW_HEIGHT}px` }}>
        {inSight.map((row, offset) => (
          <TreeRow
            key={row.entry.path}
            project={project}
            row={row}
            at={first + offset}
            visibility={verdicts.visibility[offset]}
            decider={verdicts.rule[offset]}
          />
        ))}
      </div>
    </div>
  );
}
