// The playground's main path in Firefox. Its other tests need Playwright, which drives no stock Firefox.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { launchFirefox } from '../../scripts/lib/browser.mjs';
import { startSite } from '../../www/automation.mjs';
import { needs } from '../support/needs.mjs';
import { eventually, linkTo } from './playground-page.mjs';

const SCENE = { files: [{ name: '.agentsignore', text: '*.key' }], paths: 'a.key\nb.txt\nc.md' };

test('in Firefox the playground opens a link, and follows what is typed', needs('firefox'), async (t) => {
  const site = await startSite({ launch: () => launchFirefox(puppeteer) });
  t.after(site.stop);
  const page = await site.browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(site.url + linkTo(SCENE));
  const hidden = () =>
    page.$$eval('[role=treeitem]', (rows) =>
      rows.filter((row) => row.querySelector('.standing')?.textContent === 'hidden').map((row) => row.title),
    );
  await eventually(hidden, ['.agentsignore', 'a.key']);
  await page.click('.cm-content');
  await page.keyboard.type('\n*.txt\n');
  await eventually(hidden, ['.agentsignore', 'a.key', 'b.txt']);
  assert.deepEqual(faults, []);
});
