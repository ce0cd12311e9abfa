// pkg/src and pkg/wasm → pkg/dist: the bundles and their types. It needs no Rust.
import fs from 'node:fs';
import path from 'node:path';
import { dist } from './lib/bundle.mjs';
import { writeBundledLicences } from './lib/licences.mjs';
import { runTool } from './lib/packages.mjs';
import { root } from './lib/shell.mjs';

fs.rmSync(dist, { recursive: true, force: true });
const bundles = fs.readdirSync(path.join(root, 'scripts/bundles'));
await Promise.all(bundles.map((name) => import(`./bundles/${name}`)));
fs.writeFileSync(path.join(dist, 'cjs/package.json'), '{ "type": "commonjs" }\n');
writeBundledLicences(path.join(dist, 'BUNDLED-LICENSES.md'));

const types = path.join(dist, 'types');
runTool('.', 'typescript', 'tsc', ['--outDir', types]);
const { exports } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
const entryPoints = Object.values(exports).flatMap((entry) => entry.import ?? []);
// An entry point's types may import only from these.
const declared = [...entryPoints.map((file) => path.basename(file, '.js')), 'api', 'errors'];
const publicTypes = ['api', ...declared.map((name) => `${name}.d.ts`)];
for (const format of ['esm', 'cjs']) {
  for (const name of fs.readdirSync(types).filter((found) => publicTypes.includes(found)))
    fs.cpSync(path.join(types, name), path.join(dist, format, name), { recursive: true });
}
fs.rmSync(types, { recursive: true });
