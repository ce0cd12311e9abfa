// The `agentsignore` command.
import fs from 'node:fs';
import path from 'node:path';
import { bundle, dist, sharedBundle } from '../lib/bundle.mjs';

await bundle('cjs', 'cjs', ['cli'], [sharedBundle]);
fs.chmodSync(path.join(dist, 'cjs/cli.js'), 0o755);
