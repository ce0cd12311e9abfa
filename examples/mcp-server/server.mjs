// Serves the guarded filesystem tools over stdio.
import { parseArgs } from 'node:util';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';

/** @returns {Promise<import('agentsignore').Toolset>} */
async function openTools() {
  const { values, positionals } = parseArgs({
    options: { 'read-only': { type: 'boolean' } },
    allowPositionals: true,
  });
  const [project, ...others] = positionals;
  // A client starts its servers wherever it likes, so the project is never guessed.
  if (!project || others.length > 0)
    throw new Error('usage: node server.mjs [--read-only] <project directory>');
  process.chdir(project);
  return createTools(nodeHost(), { readOnly: values['read-only'] });
}

const tools = await openTools().catch((/** @type {Error} */ error) => {
  console.error(error.message);
  process.exit(2);
});

serveStdio(() => {
  const mcp = new McpServer({ name: 'agentsignore', version: '0.1.0' });
  // The toolset checks its own arguments, in words meant for a model, so calls go to it as they come.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({ tools: tools.definitions }));
  mcp.server.setRequestHandler('tools/call', ({ params }, context) =>
    tools.call(params.name, params.arguments, context.mcpReq.signal),
  );
  return mcp;
});
