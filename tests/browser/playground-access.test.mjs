import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import axe from 'axe-core';
import { needs } from '../support/needs.mjs';
import { eventually, playground } from './playground-page.mjs';

async function findings(page) {
  await page.evaluate(axe.source);
  // Preloading would fetch the style sheet, which the page's policy forbids.
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

describe('the playground is open to everyone', needs('chromium'), () => {
  const visit = playground();

  for (const [colorScheme, width] of [
    ['light', 1440],
    ['dark', 1200],
    ['light', 320],
  ]) {
    test(`axe finds nothing and nothing overflows, ${colorScheme} at ${width} pixels`, async (t) => {
      const user = await visit(t, '', { colorScheme, viewport: { width, height: 800 } });
      await user.page.getByText('Derived permissions').click();
      assert.deepEqual(await findings(user.page), []);
      await user.go('#example=links');
      await user.paste('Paths', `loop -> loop\n/absolute\nid_rsa\nsub/.gitignore\n${'long'.repeat(60)}`);
      await user.pick('long'.repeat(60));
      await user.click('Try this path');
      await user.click('Add an ignore file');
      await user.go('#damaged');
      await eventually(user.notice, /damaged/);
      assert.deepEqual(await findings(user.page), []);
      const [notice, totals] = await Promise.all(
        ['.notice', '.totals'].map((part) => user.page.locator(part).boundingBox()),
      );
      assert.ok(notice.y >= totals.y + totals.height || totals.y >= notice.y + notice.height);
      assert.ok(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    });
  }

  test('the theme follows the system until it is switched, and is then remembered', async (t) => {
    const user = await visit(t, '', { colorScheme: 'dark' });
    const isDark = () =>
      user.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
    assert.equal(await isDark(), true);
    await user.click('Switch between light and dark');
    assert.equal(await isDark(), false);
    await user.page.reload();
    await user.page.locator('.cm-content').waitFor();
    assert.equal(await isDark(), false);
  });

  test('the keyboard alone works the tabs, passes through the editor and walks the tree', async (t) => {
    const user = await visit(t);
    const press = async (...keys) => {
      for (const key of keys) await user.page.keyboard.press(key);
    };
    async function tabTo(role) {
      const hasFocus = () => user.page.evaluate((wanted) => document.activeElement.role === wanted, role);
      for (let presses = 0; presses < 30 && !(await hasFocus()); presses += 1) await press('Tab');
      assert.ok(await hasFocus(), `Tab never reached the ${role}`);
    }
    await tabTo('tab');
    await press('ArrowRight');
    await eventually(user.lines, ['dist/', '*.log', '']);
    await press('ArrowLeft');
    await tabTo('textbox');
    await press('F8');
    await eventually(user.lineReport, /^Line 4/);
    await tabTo('tree');
    await press('Home', 'ArrowRight');
    await eventually(user.why, /data\/customers\.csv hidden/);
    await press('ArrowLeft', 'ArrowLeft');
    await eventually(() => user.standing('data/customers.csv'), undefined);
    await press('ArrowDown');
    await eventually(user.why, /deploy\/ visible/);
  });
});
