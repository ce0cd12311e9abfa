// For a page or a web worker.
import * as agentsignore from 'agentsignore';
import { guardShell } from 'agentsignore/shell';
import { directoryHost } from 'agentsignore/web';
import { scenario } from './scenario.mjs';

async function main() {
  const tools = await agentsignore.createTools(directoryHost(await navigator.storage.getDirectory()));
  await tools.call('write_file', { path: 'kept.txt', content: 'in OPFS' });
  const { content } = await tools.call('read_file', { path: 'kept.txt' });
  return { ...(await scenario(agentsignore, guardShell)), stored: content[0].text };
}

main()
  .catch((error) => ({ error: `${error.name}: ${error.message}` }))
  .then((result) => console.log(`result ${JSON.stringify(result)}`));
