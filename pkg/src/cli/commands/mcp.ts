// agentsignore mcp: serves the toolset over stdio.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { McpServer, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Toolset } from '../../api.js';
import { createNodeHost } from '../../hosts/node.js';
import { quote } from '../../quoting.js';
import { createTools } from '../../shared.js';
import { parseArguments } from '../arguments.js';
import { guardOptionsOf, openProject } from '../project.js';
import { warn } from '../streams.js';

function serverOf(tools: Toolset, directory: string): McpServer {
  const mcp = new McpServer(
    { name: 'agentsignore', version: PACKAGE_VERSION },
    { instructions: `The working directory of these tools is ${quote(directory)}.` },
  );
  // The toolset checks its own arguments, in words meant for a model, so calls go to it as they come.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({ tools: tools.definitions }));
  mcp.server.setRequestHandler('tools/call', async ({ params }, context) => {
    const result = await tools.call(params.name, params.arguments, context.mcpReq.signal);
    if (result.structuredContent?.code === 'unknown-tool')
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, result.structuredContent.message);
    return result;
  });
  return mcp;
}

export async function run(args: string[]): Promise<void> {
  const { flags, operands } = parseArguments(args, {
    options: { 'read-only': { type: 'boolean' } },
    maxOperands: 1,
  });
  const cwd = path.resolve(flags.directory ?? '.', operands[0] ?? '.');
  if (!fs.statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${quote(cwd)} is not a directory`);
  // For its warning: a client may start the server in a directory that is not the project.
  await openProject(flags, { cwd });
  const options = { ...guardOptionsOf(flags), cwd, readOnly: flags['read-only'] };
  const tools = await createTools(createNodeHost(), options);
  serveStdio(() => serverOf(tools, cwd), { onerror: (error) => void warn(error.message) });
  // By then the client has closed the input, and any write that had begun is finished.
  await once(process, 'beforeExit');
}
