// Times each interface beside its peers, and checks the answers. docs/performance.md has the method.
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { Inputs } from './inputs.mjs';

/** Each export of a module in `rows` is a row. */
const ROWS = {};
for (const name of fs.readdirSync(new URL('rows', import.meta.url)))
  Object.assign(ROWS, await import(`./rows/${name}`));

const USAGE = `Usage: npm run bench -- [row...] [--tree DIR] [--paths FILE] [--rules FILE]...

  row       ${Object.keys(ROWS).join(', ')}; all by default
  --tree    A directory to walk and search, whose paths are also filtered. It is not changed
  --paths   Paths to filter, one a line, gzipped or not. A directory ends in /
  --rules   An ignore file; may be given several times

What is not given is generated.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tree: { type: 'string' },
    paths: { type: 'string' },
    rules: { type: 'string', multiple: true },
    help: { type: 'boolean', short: 'h' },
  },
});
if (values.help || positionals.some((row) => !Object.hasOwn(ROWS, row))) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

// Node would read these certificates at each start, which would flatter the rows that time whole processes.
delete process.env.NODE_EXTRA_CA_CERTS;

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}`);
const inputs = new Inputs(values);
for (const row of positionals.length > 0 ? positionals : Object.keys(ROWS)) await ROWS[row](inputs);
