// The steps from a path to the line that decided it.
import type { GuardExplanation } from 'agentsignore';
import type { VNode } from 'preact';
import { goToLine } from '../editor/editor';
import type { LinePlace } from '../model/project';
import { asSentence, legible } from '../model/wording';
import { project } from '../state/answers';
import { files } from '../state/inputs';
import { Code } from './controls';

export function LineButton({ file: source, line }: LinePlace): VNode {
  const file = project.value?.tabOf(source) ?? source;
  const label = `${legible(file)}:${line}`;
  // A link in the Paths tab can bring in an ignore file that has no tab.
  if (!files.value.some(({ name }) => name === file)) return <span>{label}</span>;
  return (
    <button class="inline" onClick={() => goToLine(file, line)}>
      {label}
    </button>
  );
}

export function Reasons({ path, explanation }: { path: string; explanation: GuardExplanation }): VNode {
  const { links, matched, rule, reason, listed } = explanation;
  const isAbove = matched?.endsWith('/') && path.startsWith(matched);
  return (
    <ol class="reasons">
      {links.map((link) => (
        <li key={link.path}>
          <Code text={link.path} /> is a link to <Code text={link.target} />
        </li>
      ))}
      {matched !== undefined && matched !== path && (
        <li>
          {isAbove ? 'Its parent' : matched.endsWith('/') ? 'That leads to the directory' : 'That names'}{' '}
          <Code text={matched} />
          {isAbove && ' is matched, which covers all inside it'}
        </li>
      )}
      {rule && (
        <li>
          <LineButton {...rule} /> {listed ? 'lets it through' : 'excludes it'} with{' '}
          <Code text={rule.pattern} />
        </li>
      )}
      {!rule && <li>{reason ? asSentence(reason).slice(0, -1) : 'No line matches it'}</li>}
    </ol>
  );
}
