// Timing, checking and printing, the same for every row.

const MIN_ROUNDS = 5;
const MAX_ROUNDS = 41;
/** A contestant stops once it has had this long, and the least number of rounds if each is quick. */
const BUDGET_MS = 700;
const SLOW_MS = 1000;

export const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];

/** Runs the contestants in turns, so that noise hits all alike. Gives each one's median and last answer. */
export async function race(contestants) {
  const runs = Object.entries(contestants).map(([name, run]) => ({ name, run, times: [], spent: 0 }));
  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    for (const entry of runs) {
      const isEnough = round >= MIN_ROUNDS || (round >= 1 && entry.times[0] > SLOW_MS && entry !== runs[0]);
      if (isEnough && entry.spent > BUDGET_MS) continue;
      const start = performance.now();
      entry.answer = await entry.run();
      entry.times.push(performance.now() - start);
      entry.spent += entry.times.at(-1);
    }
  }
  return Object.fromEntries(runs.map(({ name, times, answer }) => [name, { ms: median(times), answer }]));
}

/** The benchmark goes on, and fails at its end. */
export function expectSame(what, ours, theirs) {
  const [oursSet, theirsSet] = [new Set(ours), new Set(theirs)];
  const differing = [
    ...ours.filter((item) => !theirsSet.has(item)),
    ...theirs.filter((item) => !oursSet.has(item)),
  ];
  if (differing.length === 0) return;
  console.log(
    `WRONG: ${what} differ on ${differing.length}, such as ${JSON.stringify(differing.slice(0, 3))}`,
  );
  process.exitCode = 1;
}

const cellOf = (value) =>
  typeof value === 'number'
    ? value.toLocaleString('en', Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 })
    : value;

/** Prints a Markdown table's head, and gives what prints a row. */
export function table(title, ...columns) {
  const row = (...cells) => console.log(`| ${cells.map(cellOf).join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
  return row;
}
