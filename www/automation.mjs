// Drives the built site in Chromium, for the tests and the benchmark.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { launch, serve } from '../scripts/lib/browser.mjs';
import { installDevelopmentPackages } from '../scripts/lib/packages.mjs';

/** Builds the site and serves it below a base path. `chromium` is playwright-core's. */
export async function startSite(chromium) {
  installDevelopmentPackages();
  const { buildSite } = await import('./build.mjs');
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-site-'));
  await buildSite(directory);
  const browser = await launch(chromium);
  const server = await serve(directory, { base: '/some/base/' });
  async function stop() {
    await browser.close();
    server.close();
    fs.rmSync(directory, { recursive: true });
  }
  return { browser, url: server.url, stop };
}

/** Pastes over all that a tab holds. */
export async function pasteInto(page, tab, text) {
  await page.getByRole('tab', { name: tab, exact: true }).click();
  const editor = page.locator('.cm-content');
  await editor.press('ControlOrMeta+a');
  await editor.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}
