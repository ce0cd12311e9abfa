// What the playground's tests share: one site for a suite, and the page as a user reads it.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import zlib from 'node:zlib';
import { chromium } from 'playwright-core';
import { pasteInto, startSite } from '../../www/automation.mjs';

/** A version 1 link, written from its description in the manual. */
export const linkTo = (scene) => `#v1=${zlib.deflateSync(JSON.stringify(scene)).toString('base64url')}`;

/** Retries until the page has caught up. */
export async function eventually(read, expected) {
  for (let tries = 200; ; tries -= 1) {
    const actual = await read();
    try {
      return expected instanceof RegExp ? assert.match(actual, expected) : assert.deepEqual(actual, expected);
    } catch (error) {
      if (tries === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

export function userOf(page) {
  const textOf = async (locator) => (await locator.innerText()).replaceAll(/\s+/g, ' ').trim();
  const button = (name) => page.getByRole('button', { name, exact: true });
  const rows = () =>
    page
      .getByRole('treeitem')
      .evaluateAll((all) =>
        all.map((row) => [row.title, row.querySelector('.standing')?.textContent ?? 'visible']),
      );
  return {
    page,
    click: (name) => button(name).click(),
    choose: (name) => page.getByRole('radio', { name, exact: true }).check(),
    example: (id) => page.getByLabel('Examples').selectOption(id),
    paste: (tab, text) => pasteInto(page, tab, text),
    pick: (path) => page.getByTitle(path, { exact: true }).click(),
    paths: async () => (await rows()).map(([path]) => path),
    standing: async (path) => new Map(await rows()).get(path),
    lines: () => page.locator('.cm-line').allTextContents(),
    counts: () => page.locator('.count').allTextContents(),
    totals: () => textOf(page.getByRole('list', { name: 'Totals' })),
    why: () => textOf(page.getByRole('region', { name: 'Why' })),
    trial: () => textOf(page.getByRole('region', { name: 'Try an operation' }).locator('[aria-live]')),
    lineReport: () => textOf(page.locator('.report')),
    problems: () => page.getByRole('list', { name: 'Problems' }).getByRole('listitem').allInnerTexts(),
    tabs: () => page.getByRole('tab').allTextContents(),
    drafts: () => page.locator('optgroup[label="Your edits"] option').allTextContents(),
    saved: () => page.getByText('is saved in this browser').waitFor(),
    notice: () => textOf(page.getByRole('status')),
    async ask(operation, path) {
      await page.getByLabel('Operation', { exact: true }).selectOption(operation);
      await page.getByLabel('Path', { exact: true }).fill(path);
    },
    async addFile(name) {
      await button('Add an ignore file').click();
      await page.getByLabel('Path of the new ignore file').fill(name);
      await button('Add').click();
    },
    async openFolder(directory) {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        button('Open a folder').click(),
      ]);
      await chooser.setFiles(directory);
    },
    async copyWith(name) {
      await button(name).click();
      await page.getByText(/^Copied/).waitFor();
      await button('Dismiss').click();
      return page.evaluate(() => navigator.clipboard.readText());
    },
  };
}

/** Call it in a suite. A visit fails its test if the page logs an error or asks for anything but its own files. */
export function playground() {
  let site;
  before(async () => (site = await startSite(chromium)));
  after(() => site?.stop());
  return async function visit(t, fragment = '', options = {}) {
    const context = await site.browser.newContext({
      viewport: { width: 1440, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(site.url) || faults.push(request.url()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(site.url + fragment);
    await page.locator('.cm-content').waitFor();
    return { ...userOf(page), faults, go: (next) => page.goto(site.url + next) };
  };
}
