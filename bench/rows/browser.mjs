// In a real Chromium.
import { chromium } from 'playwright-core';
import { launch } from '../../scripts/lib/browser.mjs';
import { findProgram } from '../../scripts/lib/programs.mjs';
import { bundle } from '../bundle.mjs';
import { generateRules } from '../generate.mjs';
import { expectSame, median, table } from '../measure.mjs';

const PATHS = 352_000;
const RULES = 150;
const PAGES = 3;

function hasChromium() {
  if (!findProgram('chromium'))
    console.log('\nA row is skipped: it needs Chromium, which `npm run setup` installs.');
  return Boolean(findProgram('chromium'));
}

/** Runs in the page, which has compiled and filtered nothing yet. */
function filterOnce({ name, rules, text }) {
  const paths = text.split('\n');
  const start = performance.now();
  const { compile, ignore } = globalThis.contestants;
  const kept = (name === 'ours' ? compile(rules) : ignore().add(rules)).filter(paths);
  return { ms: performance.now() - start, kept: kept.join('\n') };
}

export async function browser(inputs) {
  if (!hasChromium()) return;
  const { paths } = inputs;
  const copies = Array.from({ length: Math.ceil(PATHS / paths.length) }, (_, copy) =>
    paths.map((path) => `part${copy}/${path}`),
  );
  const text = copies.flat().slice(0, PATHS).join('\n');
  const lines = inputs.rules.map((rules) => rules.split('\n').filter((line) => /^[^#\s]/.test(line)));
  const rules =
    lines
      .find(({ length }) => length >= RULES)
      ?.slice(0, RULES)
      .join('\n') ?? generateRules(RULES);
  const content = bundle(
    `export { compile } from 'agentsignore'; export { default as ignore } from 'ignore'`,
    'contestants',
  );
  const runs = { ours: [], ignore: [] };
  for (let round = 0; round < PAGES; round += 1) {
    for (const name of Object.keys(runs)) {
      const running = await launch(chromium);
      const page = await running.newPage();
      await page.addScriptTag({ content });
      runs[name].push(await page.evaluate(filterOnce, { name, rules, text }));
      await running.close();
    }
  }
  expectSame('ours and ignore', runs.ours[0].kept.split('\n'), runs.ignore[0].kept.split('\n'));
  const [ours, theirs] = Object.values(runs).map((list) => median(list.map(({ ms }) => ms)));
  const title = `${PATHS} paths and ${RULES} rules in a new Chromium, loading the wasm included, ms`;
  table(title, 'Ours', 'ignore', 'Times faster')(ours, theirs, theirs / ours);
}

export async function playground() {
  if (!hasChromium()) return;
  const { measureKeystroke } = await import('../../www/measure-keystroke.mjs');
  const times = await measureKeystroke(chromium);
  const title = 'A keystroke in the playground with 100,000 files in 20,000 directories, ms';
  const row = table(title, 'Until it shows in', 'Median', 'Worst', 'Worst ÷ 100 ms');
  for (const [part, { medianMs, worstMs }] of Object.entries(times))
    row(`The ${part}`, medianMs, worstMs, worstMs / 100);
}
