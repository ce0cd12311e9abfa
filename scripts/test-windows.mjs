// Runs tests of tests/node on Windows Node under Wine: those named on the command line, or else the list below.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildPackage, installDevelopmentPackages } from './lib/packages.mjs';
import { fail, root } from './lib/shell.mjs';
import { windowsNode } from './lib/wine.mjs';

/** Most of the rest are built on links, git or bash, which Wine lacks. */
const SUITES = [
  'audit',
  'case-insensitive-disk',
  'cli',
  'cli-init',
  'doubts',
  'export-gitignore',
  'faults',
  'freshness',
  'guard',
  'fs-portable',
  'host-fs-option',
  'host-windows',
  'host-writes',
  'matcher',
  'permissions',
  'rule-limits',
  'tools',
  'tools-reading',
  'tools-search',
  'tools-deleting',
  'tools-editing',
  'tools-finding',
  'tools-writing',
];
const REPORTER = './tests/support/wine-reporter.mjs';

buildPackage();
installDevelopmentPackages();
const { program, args, env } = windowsNode();
const names = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-'));
const log = path.join(scratch, 'log');

const failed = names.filter((name) => {
  const file = `tests/node/${name}.test.mjs`;
  console.log(`\n${file}, on Windows`);
  // Under Wine, Node cannot write to a Unix pipe or terminal.
  const descriptor = fs.openSync(log, 'w');
  const { status } = spawnSync(
    program,
    [...args, `--import=${REPORTER}`, `--test-reporter=${REPORTER}`, file],
    {
      cwd: root,
      env: { ...env, REQUIRE_ALL_TESTS: '' },
      stdio: ['ignore', descriptor, descriptor],
      timeout: 90_000,
    },
  );
  fs.closeSync(descriptor);
  process.stdout.write(fs.readFileSync(log));
  return status !== 0;
});
fs.rmSync(scratch, { recursive: true });
if (failed.length > 0) fail(`Failed on Windows: ${failed.join(', ')}`);
