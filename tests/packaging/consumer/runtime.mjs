// For Node, Deno and Bun. It runs in a project on the real disk.
import * as agentsignore from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { guardShell } from 'agentsignore/shell';
import { scenario } from './scenario.mjs';

async function main() {
  const tools = await agentsignore.createTools(nodeHost());
  await tools.call('write_file', { path: 'new/file.txt', content: 'one' });
  await tools.call('edit_file', { path: 'new/file.txt', edits: [{ oldText: 'one', newText: 'two' }] });
  const found = await tools.call('search_files_content', { path: '.', query: 'two' });
  const disk = { walked: openGuard().walk(), found: found.content[0].text };
  console.log(JSON.stringify({ ...(await scenario(agentsignore, guardShell)), disk }));
}

main();
