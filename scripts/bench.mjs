// Builds the package, gets the peers and runs bench/run.mjs where the command was typed.
import path from 'node:path';
import { buildPackage, installDevelopmentPackages } from './lib/packages.mjs';
import { root, run } from './lib/shell.mjs';

buildPackage();
installDevelopmentPackages();
run(process.execPath, [path.join(root, 'bench/run.mjs'), ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
});
