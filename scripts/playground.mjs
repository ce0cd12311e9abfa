// Serves the playground, or with --build writes it to www/dist as a static site.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { buildPackage, installDevelopmentPackages } from './lib/packages.mjs';
import { fail, root } from './lib/shell.mjs';

try {
  const { values } = parseArgs({ options: { build: { type: 'boolean' }, port: { type: 'string' } } });
  buildPackage();
  installDevelopmentPackages();
  const { buildSite, serveSite } = await import('../www/build.mjs');
  if (values.build) {
    const site = path.join(root, 'www/dist');
    fs.rmSync(site, { recursive: true, force: true });
    await buildSite(site);
    console.log(`The site is in ${site}`);
  } else {
    const url = await serveSite(values.port === undefined ? undefined : Number(values.port));
    console.log(`The playground is at ${url} (Ctrl+C stops it)`);
  }
} catch (error) {
  fail(error.message);
}
