// Times a keystroke in the rules, from the key's event to the painted frame that shows its effect.
import { generatePaths, generateRules } from '../bench/generate.mjs';
import { median } from '../bench/measure.mjs';
import { pasteInto, startSite } from './automation.mjs';

const PATHS = 100_000;
const RULES = 200;
const KEYSTROKES = 40;
/** A typist's rhythm. The longer pauses let the page start the work that it puts off, as they would in use. */
const PAUSES_MS = [120, 200, 90, 450, 150];

/** Runs in the page. */
function watchNextKey() {
  const totals = document.querySelector('.totals');
  const before = totals.textContent;
  window.keystroke = new Promise((resolve, reject) => {
    function awaitChange(pressed) {
      requestAnimationFrame(() => {
        // A task that is posted from a frame's callback runs once that frame is painted.
        if (totals.textContent !== before)
          scheduler.postTask(() => resolve(performance.now() - pressed), { priority: 'user-blocking' });
        else if (performance.now() - pressed > 10_000) reject(new Error('the keystroke changed nothing'));
        else awaitChange(pressed);
      });
    }
    addEventListener('keydown', ({ timeStamp }) => awaitChange(timeStamp), { once: true, capture: true });
  });
}

export async function measureKeystroke(chromium) {
  const { browser, url, stop } = await startSite(chromium);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url);
    await pasteInto(page, 'Paths', generatePaths(PATHS).join('\n'));
    await page.waitForFunction(() => /\d,\d{3} visible/.test(document.querySelector('.totals').textContent));
    // Each keystroke turns the last rule on or off, which changes thousands of verdicts.
    await pasteInto(page, '.agentsignore', `${generateRules(RULES - 1)}\n*.ts`);
    await page.waitForTimeout(1000);
    const times = [];
    for (let at = 0; at < KEYSTROKES; at += 1) {
      await page.evaluate(watchNextKey);
      await page.keyboard.press(at % 2 === 0 ? 'q' : 'Backspace');
      times.push(await page.evaluate(() => window.keystroke));
      await page.waitForTimeout(PAUSES_MS[at % PAUSES_MS.length]);
    }
    return { medianMs: median(times), worstMs: Math.max(...times) };
  } finally {
    await stop();
  }
}
