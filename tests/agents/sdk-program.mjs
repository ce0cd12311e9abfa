// A program on the Claude Agent SDK. It is guarded if the project has the package.
import fs from 'node:fs';
import path from 'node:path';

const [sdk, prompt, options] = process.argv.slice(2);
const { query } = await import(sdk);
const hooks = path.resolve('node_modules/agentsignore/pkg/dist/esm/hooks.js');
const guarded = fs.existsSync(hooks) ? (await import(hooks)).guardClaude() : {};

for await (const message of query({ prompt, options: { ...JSON.parse(options), ...guarded } }))
  if (message.type === 'result') console.log(JSON.stringify(message));
