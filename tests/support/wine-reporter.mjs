// Loaded into each test file that runs under Wine, and its reporter there. A test that reaches for what Wine
// lacks ends at that point and counts as skipped, so that no test file needs to know of Wine.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { inspect } from 'node:util';

const LACKING = 'Wine lacks ';
const POSIX_PROGRAMS = ['sh', '/bin/sh', 'bash', 'git', 'mkfifo'];

const lacks = (what) => () => {
  throw new Error(LACKING + what);
};

// Wine reports success for a link, and makes none.
fs.symlinkSync = lacks('symbolic links');
fs.chmodSync = lacks('file modes');
const { writeFileSync } = fs;
// oxlint-disable-next-line no-control-regex -- Windows allows none in a name
const isPosixName = (file) => /[\0-\x1f"*<>|]/.test(String(file));
fs.writeFileSync = (file, ...rest) =>
  isPosixName(file) ? lacks('such names')() : writeFileSync(file, ...rest);
for (const name of ['spawn', 'spawnSync', 'execFileSync']) {
  const start = childProcess[name];
  childProcess[name] = (program, ...rest) =>
    POSIX_PROGRAMS.includes(program) ? lacks(program)() : start(program, ...rest);
}
syncBuiltinESMExports();

export default async function* report(events) {
  const counts = { passed: 0, skipped: 0, failed: 0 };
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const { error, type: kind } = data.details;
    if (error ? error.failureType === 'subtestsFailed' : kind === 'suite') continue;
    const cause = error?.cause ?? error;
    const skip = data.skip || (cause?.message?.startsWith(LACKING) && cause.message);
    const outcome = skip ? 'skipped' : error ? 'failed' : 'passed';
    counts[outcome] += 1;
    if (outcome === 'skipped') yield `  skipped: ${data.name} (${skip})\n`;
    if (outcome === 'failed') yield `  FAILED: ${data.name}\n${inspect(cause)}\n`;
  }
  yield `  ${counts.passed} passed, ${counts.skipped} skipped, ${counts.failed} failed\n`;
  process.on('exit', () => (process.exitCode = counts.failed > 0 || counts.passed === 0 ? 1 : 0));
}
