import type { VNode } from 'preact';
import { legible } from '../model/wording';
import { Code } from './controls';
import { Icon } from './icon';

type Props = { refusal: { code: string; message: string } } | { caption: string; text?: string };

/** What an agent is told when it is refused, or what happens when it is not. */
export function VerdictBox(props: Props): VNode {
  const refusal = 'refusal' in props ? props.refusal : undefined;
  const { caption, text } =
    'refusal' in props ? { caption: 'The agent is told', text: props.refusal.message } : props;
  const tone = refusal ? 'hidden' : 'visible';
  return (
    <div class={`verdict ${tone}`}>
      <p>
        <Icon name={tone} />
        <strong>{refusal ? 'Refused' : 'Allowed'}</strong> <span>{caption}</span>{' '}
        {refusal && <Code text={refusal.code} />}
      </p>
      {text !== undefined && <samp>{legible(text)}</samp>}
    </div>
  );
}
