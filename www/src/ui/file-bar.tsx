// What can be done with the open ignore file as a whole.
import type { VNode } from 'preact';
import { type IgnoreFile, MAIN_FILE } from '../model/files';
import { legible } from '../model/wording';
import { openFile } from '../state/inputs';
import { copy, notice } from '../state/notice';
import { removeFiles } from '../state/removed-files';
import { Icon } from './icon';

const KEEP_URL_MS = 60_000;

function download({ name, text, bytes }: IgnoreFile): void {
  // As plain text, it would be given the extension `.txt`.
  const href = URL.createObjectURL(new Blob([bytes ?? text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name.split('/').at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  notice.value = {
    message: `Put it in your project as ${legible(name)}. Check the name, since browsers drop a leading dot.`,
  };
}

export function FileBar(): VNode | null {
  const file = openFile.value;
  if (!file) return null;
  const { name, text } = file;
  return (
    <div class="file-bar">
      <button class="quiet" aria-label={`Copy ${name}`} onClick={() => copy(text, legible(name))}>
        <Icon name="copy" /> Copy
      </button>
      <button class="quiet" aria-label={`Download ${name}`} onClick={() => download(file)}>
        <Icon name="download" /> Download
      </button>
      {name !== MAIN_FILE && (
        <button class="quiet" aria-label={`Remove ${name}`} onClick={() => removeFiles([name])}>
          <Icon name="close" /> Remove
        </button>
      )}
    </div>
  );
}
