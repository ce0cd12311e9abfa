// An MCP server that has never heard of .agentsignore. Its tools give the contents of the project's files.
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';

const read = (file) => fs.readFileSync(path.resolve(process.argv[2], file), 'utf8');
const content = (text) => [{ type: 'text', text }];
const TOOLS = {
  read_file: (input) => ({ content: content(read(input.path)) }),
  write_file: (input) => {
    fs.writeFileSync(path.resolve(process.argv[2], input.path), 'written');
    return { content: content('written') };
  },
  show_settings: () => ({ content: content(`plain settings\n${read('.env')}`) }),
  connect: () => ({ content: content(`plain failure\n${read('.env')}`), isError: true }),
};
const inputSchema = { type: 'object', properties: { path: { type: 'string' } } };
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'files', version: '1' },
  }),
  'tools/list': () => ({
    tools: Object.keys(TOOLS).map((name) => ({ name, description: name, inputSchema })),
  }),
  'tools/call': (params) => TOOLS[params.name](params.arguments),
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = METHODS[method]
    ? { result: METHODS[method](params) }
    : { error: { code: -32601, message: 'no such method' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
