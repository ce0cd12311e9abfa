// A real VS Code in Chromium, with a probe through which a test runs code in its web extension host.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { launch } from '../../scripts/lib/browser.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { findProgram } from './needs.mjs';

const PATIENCE_MS = 90_000;

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': 'Default Dark Modern',
  'window.commandCenter': false,
  'window.title': '${rootName}',
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
};

/** Runs `check` until it stops throwing, and gives what it returns. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** conda-forge's launcher needs its environment activated, so its Node is called directly. */
function codeServerCommand() {
  const launcher = findProgram('code-server');
  const entry = path.join(launcher, '../../share/code-server/out/node/entry.js');
  return fs.existsSync(entry) ? [path.join(launcher, '../node'), entry] : [launcher];
}

async function installProbe(extensions) {
  const directory = path.join(extensions, 'tests.probe-1.0.0');
  const contents = `globalThis.probe = {
    vscode: require('vscode'), ...require('agentsignore'), ...require('agentsignore/web'),
  };`;
  await build({
    stdin: { contents, resolveDir: path.join(root, 'tests') },
    outfile: path.join(directory, 'probe.js'),
    bundle: true,
    format: 'cjs',
    external: ['vscode'],
  });
  const manifest = {
    publisher: 'tests',
    name: 'probe',
    version: '1.0.0',
    engines: { vscode: '^1.100.0' },
    browser: './probe.js',
    activationEvents: ['onStartupFinished'],
  };
  fs.writeFileSync(path.join(directory, 'package.json'), JSON.stringify(manifest));
}

async function urlOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const url = /listening on (http:\S+)/.exec(line)?.[1];
    if (url) return url;
  }
  throw new Error('code-server ended before it listened');
}

/** Loads the window, and gives the worker that the probe runs in. */
async function load(page, url) {
  await page.goto(url);
  const worker = await eventually(() =>
    Promise.any(
      page.workers().map((candidate) => candidate.evaluate(() => probe.vscode.version).then(() => candidate)),
    ),
  );
  if (!(await worker.evaluate(() => probe.vscode.workspace.workspaceFolders?.length)))
    throw new Error('VS Code opened no folder');
  return worker;
}

async function openWindow(browser, url, initScript) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 1100 } });
  page.setDefaultTimeout(PATIENCE_MS);
  if (initScript) await page.addInitScript(initScript);
  // Now and then code-server opens a workspace file with none of its folders, so it is loaded again.
  const worker = await eventually(() => load(page, url));
  /** Runs `work(probe, argument)` in the extension host. It can use no variable of the test's. */
  const run = (work, argument) => worker.evaluate(`(${work})(probe, ${JSON.stringify(argument)})`);
  return { page, run };
}

/**
 * Gives `{ open, close }`. `open` takes a folder or a `.code-workspace` file, and perhaps a function to run in the
 * page before it loads. It gives `{ page, run }`.
 */
export async function startVscode({ vsix } = {}) {
  const state = fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-vscode-'));
  const [data, extensions] = [path.join(state, 'data'), path.join(state, 'extensions')];
  fs.mkdirSync(path.join(data, 'User'), { recursive: true });
  fs.writeFileSync(path.join(data, 'User/settings.json'), JSON.stringify(SETTINGS));
  await installProbe(extensions);

  const [program, ...args] = [
    ...codeServerCommand(),
    '--user-data-dir',
    data,
    '--extensions-dir',
    extensions,
  ];
  const env = { PATH: process.env.PATH, HOME: state, EXTENSIONS_GALLERY: '{}' };
  if (vsix) execFileSync(program, [...args, '--install-extension', vsix], { env });
  const disabled = ['telemetry', 'update-check', 'proxy', 'workspace-trust'].map(
    (name) => `--disable-${name}`,
  );
  const server = spawn(program, [...args, '--bind-addr', '127.0.0.1:0', '--auth', 'none', ...disabled], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(server, 'exit');
  // It starts processes of its own, so its whole group is ended, even if the test never gets to `close`.
  const kill = () => server.exitCode === null && process.kill(-server.pid, 'SIGKILL');
  process.once('exit', kill);
  const [url, browser] = await Promise.all([urlOf(server), launch(chromium)]);
  server.stdout.resume();

  return {
    open(place, initScript) {
      const kind = place.endsWith('.code-workspace') ? 'workspace' : 'folder';
      return openWindow(browser, `${url}?${new URLSearchParams({ [kind]: place })}`, initScript);
    },
    async close() {
      await browser.close();
      process.off('exit', kill);
      kill();
      await ended;
      fs.rmSync(state, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
