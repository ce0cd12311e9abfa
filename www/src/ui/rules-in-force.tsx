// Says which ignore files judge the tree, when those may not be the project's own.
import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { isInDependency, isTabName } from '../model/files';
import { countOf, legible } from '../model/wording';
import { project, tree } from '../state/answers';
import { origin } from '../state/documents';
import { fileNames, files, pathList } from '../state/inputs';
import { removeFiles } from '../state/removed-files';
import { editFile } from './tabs';

const MAX_NAMED = 6;

/** The example, once some of its paths are gone. Adding to them leaves it the same project. */
const replacedExample = computed(() => {
  const { example } = origin.value;
  const isIntact = example?.scene.paths.split('\n').every((line) => pathList.value.includes(line));
  return isIntact ? undefined : example;
});

const leftFromExample = computed(() => {
  const originals = replacedExample.value?.scene.files ?? [];
  return originals
    .filter(
      ({ name, text }) => text !== '' && files.value.some((file) => file.name === name && file.text === text),
    )
    .map(({ name }) => name);
});

const listedIgnoreFiles = computed(() =>
  tree.value.paths.filter((path) => isTabName(path) && !isInDependency(path)),
);

/** A list of paths names these, but does not hold their rules. */
const withoutRules = computed(() => {
  const tabs = new Set(fileNames.value);
  return listedIgnoreFiles.value.filter((path) => !tabs.has(project.value?.tabOf(path) ?? path));
});

function FileChips({ names }: { names: readonly string[] }): VNode {
  return (
    <>
      {names.slice(0, MAX_NAMED).map((name) => (
        <button key={name} class="chip gitignored" onClick={() => editFile(name)}>
          {legible(name)}
        </button>
      ))}
      {names.length > MAX_NAMED && <span>and {countOf(names.length - MAX_NAMED, 'other')}</span>}
    </>
  );
}

export function RulesInForce(): VNode | null {
  const [borrowed, empty] = [leftFromExample.value, withoutRules.value];
  if (borrowed.length + empty.length === 0) return null;
  const own = fileNames.value.filter((name) => !borrowed.includes(name) && !isInDependency(name));
  return (
    <div class="rules-in-force" role="group" aria-label="The ignore files that apply">
      {own.length > 0 && (
        <p class="chips">
          <span>Judged by</span> <FileChips names={own} />
        </p>
      )}
      {borrowed.length > 0 && (
        <p class="chips">
          <span>{own.length > 0 ? 'And' : 'Judged'} by the example’s</span> <FileChips names={borrowed} />
          <button class="inline" onClick={() => removeFiles(borrowed)}>
            Drop the example’s rules
          </button>
        </p>
      )}
      {empty.length > 0 && (
        <p class="chips">
          <span>Counted as empty until you paste their rules:</span> <FileChips names={empty} />
        </p>
      )}
    </div>
  );
}
