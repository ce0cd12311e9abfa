import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { temporaryDirectory } from '../support/disk.mjs';
import { startChromium } from '../support/folders.mjs';
import { needs } from '../support/needs.mjs';

const profile = temporaryDirectory({ after });

test('the shell checks and redacts in a browser', needs('chromium'), async (t) => {
  const browser = await startChromium(profile);
  const page = await browser.opfs(t, { '.agentsignore': '*.key\n', 'a/b.key': 'PASS=opensesame\n' });
  t.after(() => browser.close());
  const results = await page.evaluate(async () => {
    const { guardShell } = await import('/shell.js');
    const shell = guardShell(await lib.connectGuard(lib.directoryHost(folder)));
    const verdicts = await Promise.all(
      ['cd a; cat *', 'cd b; ls a/b.key/*'].map((command) => shell.check(command)),
    );
    return [...verdicts.map(({ allowed }) => allowed), await shell.redact('a/b.key:1:P\nopensesame')];
  });
  assert.deepEqual(results, [false, true, 'a/b.key:[hidden by .agentsignore]\n[hidden by .agentsignore]']);
});
