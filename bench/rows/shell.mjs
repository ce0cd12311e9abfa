// The shell's check and redact, beside the guard's own work.
import { openGuard } from 'agentsignore/node';
import { guardShell } from 'agentsignore/shell';
import { writeLayout } from '../../tests/support/disk.mjs';
import { scratchDirectory } from '../inputs.mjs';
import { expectSame, race, table } from '../measure.mjs';

const SECRET = 'tok_a8Kd93Lq0Zx7Wm2R';
const REPEATS = 200;
/** Each with the paths that it reads, and whether it is allowed. */
const COMMANDS = [
  ['npm run build && npm test', [], true],
  ['cat src/app.js', ['src/app.js'], true],
  ['grep -n "TODO" src/app.js README.md | head -20', ['src/app.js', 'README.md'], true],
  ['cd src && for f in *.js; do sed -n 1,5p "$f"; done', ['src/app.js', 'src/util.js'], true],
  ['f=.env; cat "$f"', ['.env'], false],
];

function smallProject() {
  const settings = Array.from({ length: 30 }, (_, at) => `SERVICE_${at}_TOKEN=${SECRET}${at}\n`).join('');
  const files = { '.agentsignore': '.env\n*.key\nnode_modules/\n', '.env': `TOKEN=${SECRET}\n${settings}` };
  for (const name of ['README.md', 'src/app.js', 'src/util.js']) files[name] = 'plain\n';
  for (let at = 0; at < 1000; at += 1) files[`lib/part${at % 100}/file${at}.js`] = 'plain\n';
  return writeLayout(scratchDirectory(), { files });
}

const LINES = [
  (at) => `2027-01-04T12:00:${at % 60}.${at} INFO request ${at} served in ${at % 97} ms from the cache\n`,
  (at) => `    at Object.<anonymous> (node_modules/runner/lib/index.js:${at}:17)\n`,
  (at) =>
    `lib/part${(at >> 4) % 100}/file${(at >> 4) % 1000}.js:${at}:  const total = items.reduce((sum, item) => sum + item, 0);\n`,
  (at) => `  ✔ handles the case of number ${at} without an error (${at % 13}ms)\n`,
];
const outputOf = (count) => Array.from({ length: count }, (_, at) => LINES[at % LINES.length](at)).join('');

export async function shellCheck() {
  const guard = openGuard({ cwd: smallProject() });
  const shell = guardShell(guard);
  const row = table(
    'Checking a command',
    'Command',
    'µs',
    "The guard's check, µs",
    'Share of 3 × that + 100 µs',
  );
  const repeated = (work) => () => Array.from({ length: REPEATS }, work).pop();
  for (const [command, paths, isAllowed] of COMMANDS) {
    const { ours, theirs } = await race({
      ours: repeated(() => shell.check(command).allowed),
      theirs: repeated(() => paths.every((path) => guard.check('read_file', path).allowed)),
    });
    expectSame(`the verdicts on ${command}`, [ours.answer, theirs.answer], [isAllowed]);
    const [shellTime, guardTime] = [ours, theirs].map(({ ms }) => (1000 * ms) / REPEATS);
    row(`\`${command.replaceAll('|', '\\|')}\``, shellTime, guardTime, shellTime / (3 * guardTime + 100));
  }
}

export async function shellRedact(inputs) {
  const small = smallProject();
  const screenful = outputOf(50);
  const cases = [
    ['the tree', inputs.tree, screenful],
    ['1,000 files', small, screenful],
    ['1,000 files, and a secret in the output', small, screenful + SECRET],
  ];
  const row = table('Redacting a screenful', 'Project', 'ms', 'walk, ms', 'Ratio');
  for (const [name, cwd, output] of cases) {
    const guard = openGuard({ cwd });
    const shell = guardShell(guard);
    const { ours, walk } = await race({ ours: () => shell.redact(output), walk: () => guard.walk().length });
    expectSame(
      `the outputs on ${name}`,
      [ours.answer],
      [output.replace(SECRET, '[hidden by .agentsignore]')],
    );
    row(name, ours.ms, walk.ms, ours.ms / walk.ms);
  }

  const shell = guardShell(openGuard({ cwd: small }));
  const large = table(
    'Redacting large output',
    'MB',
    'MB/s',
    'Ratio to 200 MB/s',
    'MB more outside the heap',
  );
  for (const count of [200_000, 1_000_000]) {
    const output = outputOf(count);
    const megabytes = Buffer.byteLength(output) / 1e6;
    const before = process.memoryUsage();
    const { ours } = await race({ ours: () => shell.redact(output) === output });
    expectSame('the large outputs', [ours.answer], [true]);
    const [wasmBefore, wasmAfter] = [before, process.memoryUsage()].map(
      (use) => use.external - use.arrayBuffers,
    );
    const speed = megabytes / (ours.ms / 1000);
    large(megabytes, speed, speed / 200, Math.max(0, wasmAfter - wasmBefore) / 1e6);
  }
}
