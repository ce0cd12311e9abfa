// Times a keystroke in the rules, from the key's event to the painted frames that show its effect in the tree and the totals.
import { generateRules } from '../bench/generate.mjs';
import { median } from '../bench/measure.mjs';
import { pasteInto, startSite } from './automation.mjs';

const PATHS = 100_000;
const DIRECTORIES = 20_000;
const RULES = 200;
const KEYSTROKES = 30;
/** A typist's rhythm. The longer pauses let the page start the work that it puts off, as they would in use. */
const PAUSES_MS = [120, 200, 90, 450, 150];

/** A tree in which each directory has eight directories, as far as they go, and an equal share of the files. */
function generateList() {
  const directories = [''];
  for (let at = 0; at < DIRECTORIES; at += 1)
    directories.push(`${directories[Math.floor(at / 8)]}part${at}/`);
  const extensions = ['ts', 'js', 'md', 'json', 'css'];
  const fileAt = (at) =>
    `${directories[1 + (at % DIRECTORIES)]}file${at}.${extensions[Math.floor(at / DIRECTORIES)]}`;
  return ['index.ts', ...Array.from({ length: PATHS }, (_, at) => fileAt(at))].join('\n');
}

/** Runs in the page. */
function watchNextKey() {
  /** Gives the time from the key to the first painted frame in which an element's text is different. */
  function timeChangeOf(selector) {
    const element = document.querySelector(selector);
    const before = element.textContent;
    return new Promise((resolve, reject) => {
      function awaitChange(pressed) {
        requestAnimationFrame(() => {
          // A task that is posted from a frame's callback runs once that frame is painted.
          if (element.textContent !== before)
            scheduler.postTask(() => resolve(performance.now() - pressed), { priority: 'user-blocking' });
          else if (performance.now() - pressed > 10_000) reject(new Error('the keystroke changed nothing'));
          else awaitChange(pressed);
        });
      }
      addEventListener('keydown', ({ timeStamp }) => awaitChange(timeStamp), { once: true, capture: true });
    });
  }
  window.keystroke = Promise.all([timeChangeOf('.tree [title="index.ts"]'), timeChangeOf('.totals')]);
}

export async function measureKeystroke(chromium) {
  const { browser, url, stop } = await startSite(chromium);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url);
    await pasteInto(page, 'Paths', generateList());
    await page.waitForFunction(() => /\d,\d{3} visible/.test(document.querySelector('.totals').textContent));
    // Each keystroke turns the last rule on or off, which changes the verdict on one file in each directory.
    await pasteInto(page, '.agentsignore', `${generateRules(RULES - 1)}\n*.ts`);
    await page.waitForTimeout(1000);
    const hidden = async () =>
      Number(/([\d,]+) hidden/.exec(await page.locator('.totals').textContent())[1].replace(',', ''));
    const counts = new Set();
    const times = [];
    for (let at = 0; at < KEYSTROKES; at += 1) {
      await page.evaluate(watchNextKey);
      await page.keyboard.press(at % 2 === 0 ? 'q' : 'Backspace');
      times.push(await page.evaluate(() => window.keystroke));
      counts.add(await hidden());
      await page.waitForTimeout(PAUSES_MS[at % PAUSES_MS.length]);
    }
    const [few, many, third] = counts;
    if (many - few !== DIRECTORIES + 1 || third !== undefined)
      throw new Error(`wrong counts of hidden paths: ${[...counts]}`);
    const summaryOf = (list) => ({ medianMs: median(list), worstMs: Math.max(...list) });
    return { tree: summaryOf(times.map(([ms]) => ms)), totals: summaryOf(times.map(([, ms]) => ms)) };
  } finally {
    await stop();
  }
}
