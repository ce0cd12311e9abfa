// Pages of a real browser that hold a folder as `folder`, and the package as `lib`.
import path from 'node:path';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { launch, launchFirefox, serve } from '../../scripts/lib/browser.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { writeLayout } from './disk.mjs';

/** A headless browser has nobody to ask whether a page may write to a folder, so its profile says yes. */
const PREFERENCES = { profile: { default_content_setting_values: { file_system_write_guard: 1 } } };

export function startChromium(profile) {
  writeLayout(profile, { files: { 'Default/Preferences': JSON.stringify(PREFERENCES) } });
  return launch({ launch: (options) => chromium.launchPersistentContext(profile, options) }).then(foldersIn);
}

/** Firefox gives a page no real folder, so only `opfs` works. */
export const startFirefox = () => launchFirefox(puppeteer).then(foldersIn);

async function foldersIn(browser) {
  const server = await serve(path.join(root, 'pkg/dist/esm'), { index: '<h1>Drop</h1>' });

  async function open(t) {
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(server.url);
    await page.evaluate(installHelpers);
    return page;
  }

  return {
    /** A fresh origin private file system that holds `files`. */
    async opfs(t, files) {
      const page = await open(t);
      await page.evaluate(async (contents) => {
        globalThis.folder = await navigator.storage.getDirectory();
        for (const name of await Array.fromAsync(folder.keys()))
          await folder.removeEntry(name, { recursive: true });
        for (const [name, text] of Object.entries(contents)) await put(name, text);
      }, files);
      return page;
    },

    /** A real directory, dropped on the page. */
    async dropped(t, directory) {
      const page = await open(t);
      await page.evaluate(() => {
        addEventListener('dragover', (event) => event.preventDefault());
        globalThis.dropped = new Promise((resolve) =>
          addEventListener('drop', (event) => {
            event.preventDefault();
            resolve(event.dataTransfer.items[0].getAsFileSystemHandle());
          }),
        );
      });
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files: [directory], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await session.send('Input.dispatchDragEvent', { type, x: 20, y: 20, data });
      await page.evaluate(async () => (globalThis.folder = await globalThis.dropped));
      return page;
    },

    async close() {
      server.close();
      await browser.close();
    },
  };
}

/** Runs in the page. Apart from `call`, the helpers go round the package. */
async function installHelpers() {
  globalThis.lib = { ...(await import('/index.js')), ...(await import('/web.js')) };

  globalThis.fileAt = async (name) => {
    const names = name.split('/');
    let directory = folder;
    for (const part of names.slice(0, -1))
      directory = await directory.getDirectoryHandle(part, { create: true });
    return directory.getFileHandle(names.at(-1), { create: true });
  };

  globalThis.put = async (name, text) => {
    const writable = await (await fileAt(name)).createWritable();
    await writable.write(text);
    await writable.close();
  };

  /** Each file's text and each empty directory, by path. */
  globalThis.snapshot = async (directory = folder, prefix = '') => {
    const found = {};
    for await (const [name, child] of directory) {
      if (child.kind === 'file') found[prefix + name] = await (await child.getFile()).text();
      else Object.assign(found, await snapshot(child, `${prefix}${name}/`));
    }
    return prefix && Object.keys(found).length === 0 ? { [prefix]: '' } : found;
  };

  /** A tool's text, after its code if it is an error. */
  globalThis.call = async (name, args) => {
    globalThis.tools ??= lib.createTools(lib.directoryHost(folder));
    const { content, structuredContent } = await (await tools).call(name, args);
    return (structuredContent ? `${structuredContent.code}: ` : '') + content[0].text;
  };
}
