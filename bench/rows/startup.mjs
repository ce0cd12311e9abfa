// What it costs to have the package at all.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/lib/shell.mjs';
import { bundle } from '../bundle.mjs';
import { expectSame, median, table } from '../measure.mjs';

const cwd = fileURLToPath(new URL('..', import.meta.url));
const PROCESSES = 31;

const FIRST_ANSWERS = {
  ours: `require('agentsignore').compile(rules).ignores('src/main.c')`,
  ignore: `require('ignore')().add(rules).ignores('src/main.c')`,
};

function inNewProcess(expression, input) {
  const program = `
    const rules = require('node:fs').readFileSync(0, 'utf8');
    const start = process.hrtime.bigint();
    const answer = ${expression};
    const end = process.hrtime.bigint();
    console.log(JSON.stringify({ answer, ms: Number(end - start) / 1e6 }));`;
  return JSON.parse(execFileSync(process.execPath, ['-e', program], { cwd, input }));
}

export function startup(inputs) {
  const row = table(
    'From require to the first answer in a new process, ms',
    'Rules',
    'Ours',
    'ignore',
    'Times faster',
  );
  for (const { rules, count } of [...inputs.cases()].slice(0, inputs.rules.length)) {
    const runs = Array.from({ length: PROCESSES }, () =>
      Object.values(FIRST_ANSWERS).map((expression) => inNewProcess(expression, rules)),
    );
    expectSame('ours and ignore', [runs[0][0].answer], [runs[0][1].answer]);
    const [ours, theirs] = [0, 1].map((at) => median(runs.map((run) => run[at].ms)));
    row(count, ours, theirs, theirs / ours);
  }
}

export function size() {
  const row = table('Size, KB', 'What', 'Raw', 'Gzipped');
  const files = {
    'The wasm': fs.readFileSync(path.join(root, 'pkg/wasm/agentsignore_bg.wasm')),
    'compile, bundled with the wasm': bundle(`export { compile } from 'agentsignore'`),
    'createGuard, bundled with the wasm': bundle(`export { createGuard } from 'agentsignore'`),
    'createTools, bundled with the wasm': bundle(`export { createTools } from 'agentsignore'`),
    "The shell's wasm": fs.readFileSync(path.join(root, 'pkg/wasm/shell_bg.wasm')),
    'ignore, bundled': bundle(`export { default } from 'ignore'`),
    'fast-ignore, bundled': bundle(`export { default } from 'fast-ignore'`),
  };
  for (const [name, bytes] of Object.entries(files))
    row(name, bytes.length / 1000, gzipSync(bytes, { level: 9 }).length / 1000);
}
