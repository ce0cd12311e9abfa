// One install of `npm pack`'s tarball, used in each way that users build and run.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { launch, launchFirefox, serve } from '../../scripts/lib/browser.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { project, temporaryDirectory, writeLayout } from '../support/disk.mjs';
import { SCENARIO, SMALL_PROJECT, install, succeed, withoutRust } from '../support/install.mjs';
import { findProgram, needs } from '../support/needs.mjs';

const scratch = temporaryDirectory({ after });
const env = withoutRust(scratch);
succeed('npm', ['pack', '--ignore-scripts', '--pack-destination', scratch], { cwd: root, env });
const [tarball] = fs
  .readdirSync(scratch)
  .flatMap((name) => (name.endsWith('.tgz') ? path.join(scratch, name) : []));
const consumer = install(scratch, tarball, env);

const at = (name) => path.join(consumer, name);
const inPackage = (name) => at(`node_modules/agentsignore/${name}`);
const packed = (pattern) =>
  fs.readdirSync(inPackage(''), { recursive: true }).filter((name) => pattern.test(name));
const tool = (name, ...args) =>
  succeed(path.join(root, 'tests/node_modules/.bin', name), args, { cwd: consumer });
const bundle = (entry, outfile, options) =>
  esbuild
    .build({ entryPoints: [at(entry)], outfile: at(outfile), bundle: true, ...options })
    .then((built) => {
      assert.deepEqual(built.warnings, []);
    });

describe('the tarball', () => {
  test('brings no other package, and holds its licences but no sources', () => {
    const packages = fs.readdirSync(at('node_modules')).filter((name) => !name.startsWith('.'));
    assert.deepEqual(packages, ['agentsignore']);
    const files = fs.readdirSync(at('node_modules/agentsignore'), { recursive: true });
    for (const name of ['LICENSE', 'THIRD-PARTY-NOTICES.md']) assert.ok(files.includes(name), name);
    assert.deepEqual(
      files.filter((name) => /^(src|tests|scripts|pkg\/(src|wasm))\b/.test(name)),
      [],
    );
  });

  test('names each library that is bundled into it beside its licence', () => {
    const dist = at('node_modules/agentsignore/pkg/dist');
    const licences = fs.readFileSync(path.join(dist, 'BUNDLED-LICENSES.md'), 'utf8');
    const code = packed(/^pkg.*\.js$/)
      .map((name) => fs.readFileSync(inPackage(name), 'utf8'))
      .join('\n');
    // esbuild puts each file's path in a comment above its code.
    const bundled = new Set(code.match(/(?<=^\/\/ node_modules\/)(@[^/]+\/)?[^/]+/gm));
    assert.ok(bundled.has('diff'));
    for (const name of bundled) assert.ok(licences.includes(`\n## ${name}\n`), name);
  });

  test('holds every file that its docs link to', () => {
    const links = packed(/\.md$/).flatMap((page) => {
      const prose = fs.readFileSync(inPackage(page), 'utf8').replaceAll(/(`+)[^]*?\1/g, '');
      const targets = prose.match(/(?<=\]\()(?!\w+:)[^)#]+/g) ?? [];
      return targets.map((target) => ({ page, target: path.join(path.dirname(page), target) }));
    });
    assert.ok(links.length > 10);
    assert.deepEqual(
      links.filter(({ target }) => !fs.existsSync(inPackage(target))),
      [],
    );
  });

  test('names each of its entry points in the table of them', () => {
    const { name, exports } = JSON.parse(fs.readFileSync(inPackage('package.json'), 'utf8'));
    const rows = fs.readFileSync(inPackage('docs/web.md'), 'utf8').match(/(?<=^\| `)agentsignore[^`]*/gm);
    const entries = Object.keys(exports).filter((entry) => exports[entry].import);
    assert.deepEqual(rows.toSorted(), entries.map((entry) => name + entry.slice(1)).toSorted());
  });

  test('gives a page that uses createGuard under 480 KB gzipped, and none of the tools', async () => {
    fs.writeFileSync(at('guard-only.mjs'), "export { createGuard } from 'agentsignore';");
    await bundle('guard-only.mjs', 'guard-only.js', { format: 'esm', minify: true });
    const code = fs.readFileSync(at('guard-only.js'));
    assert.ok(gzipSync(code).length < 480_000, `${gzipSync(code).length} bytes`);
    assert.ok(!code.includes('inputSchema'));
  });

  test('passes publint', () => assert.match(tool('publint', 'run', '--strict', tarball), /All good/));

  test('passes Are The Types Wrong', () => assert.match(tool('attw', tarball), /No problems found/));
});

describe('on a real disk', () => {
  const run = (t, program, ...args) => succeed(program, args, { cwd: project(t, SMALL_PROJECT), env });
  const works = (output) =>
    assert.deepEqual(JSON.parse(output), {
      ...SCENARIO,
      disk: { walked: ['a.txt', 'new/', 'new/file.txt'], found: 'new/file.txt:1:two' },
    });

  test('the command runs', (t) =>
    assert.equal(run(t, at('node_modules/.bin/agentsignore'), 'ls'), 'a.txt\n'));

  test('Node imports it', (t) => works(run(t, 'node', at('runtime.mjs'))));

  test('Node requires it, and both builds know the same errors', (t) => {
    const expected = { ...SCENARIO, walked: ['a.txt'], web: 'function' };
    assert.deepEqual(JSON.parse(run(t, 'node', at('require.cjs'))), expected);
  });

  test('each entry point exports the same names to import and to require', () => {
    const { exports } = JSON.parse(fs.readFileSync(inPackage('package.json'), 'utf8'));
    for (const entry of Object.keys(exports).filter((name) => exports[name].import)) {
      const name = JSON.stringify(path.posix.join('agentsignore', entry));
      const program = `import(${name}).then((imported) => console.log(JSON.stringify([imported, require(${name})].map(Object.keys))))`;
      const [imported, required] = JSON.parse(succeed('node', ['-e', program], { cwd: consumer, env }));
      assert.ok(imported.length > 0, entry);
      assert.deepEqual(required.toSorted(), imported);
    }
  });

  test('Deno imports it', needs('deno'), (t) => {
    const permissions = ['--allow-read', '--allow-write', '--allow-sys=homedir,uid,gid'];
    works(run(t, findProgram('deno'), 'run', ...permissions, at('runtime.mjs')));
  });

  test('Bun imports it', needs('bun'), (t) => works(run(t, findProgram('bun'), at('runtime.mjs'))));

  for (const [format, name] of Object.entries({ esm: 'one.mjs', cjs: 'one.cjs' })) {
    test(`esbuild makes one ${format} file of it that needs nothing beside it`, async (t) => {
      // Outside the consumer, so that no node_modules is in reach.
      await bundle('runtime.mjs', `../${name}`, { format, platform: 'node' });
      works(run(t, 'node', at(`../${name}`)));
    });
  }
});

test('workerd runs it, with the wasm as a module', async () => {
  // The conditions and the treatment of .wasm files are those of Wrangler's build.
  const conditions = ['workerd', 'worker', 'browser'];
  await bundle('workerd.mjs', 'workerd/main.js', { format: 'esm', conditions, external: ['*.wasm'] });
  assert.deepEqual(JSON.parse(tool('workerd', 'test', 'workerd.capnp')), SCENARIO);
});

function testInBrowser(start) {
  const EXPECTED = { ...SCENARIO, stored: 'in OPFS' };
  const moduleScript = (source) => `<script type="module" src="${source}"></script>`;
  let browser;
  before(async () => {
    browser = await start();
  });
  after(() => browser.close());

  /** What consumer/page.mjs logs. */
  async function resultAt(t, url) {
    const page = await browser.newPage();
    t.after(() => page.close());
    const logged = new Promise((resolve, reject) => {
      page.on('console', (message) => message.text().startsWith('result ') && resolve(message.text()));
      // Firefox asks for an icon, and reports that a policy blocks it.
      page.on('pageerror', (error) => error.message.includes('favicon') || reject(error));
      setTimeout(() => reject(new Error('the page logged no result')), 60_000).unref();
    });
    const [result] = await Promise.all([logged, page.goto(url)]);
    return JSON.parse(result.slice('result '.length));
  }

  async function resultOf(t, folder, { html, policy } = {}) {
    if (html) writeLayout(at(folder), { files: { 'index.html': html } });
    const server = await serve(at(folder), { headers: policy && { 'content-security-policy': policy } });
    t.after(server.close);
    return resultAt(t, server.url);
  }

  test('a Vite build runs', async (t) => {
    fs.writeFileSync(at('index.html'), moduleScript('./page.mjs'));
    tool('vite', 'build', '--outDir', 'vite');
    assert.deepEqual(await resultOf(t, 'vite'), EXPECTED);
  });

  test("Vite's development server runs it", async (t) => {
    fs.writeFileSync(at('index.html'), moduleScript('./page.mjs'));
    const { createServer } = await import('vite');
    const server = await createServer({ root: consumer, logLevel: 'error', server: { host: '127.0.0.1' } });
    t.after(() => server.close());
    await server.listen();
    assert.deepEqual(await resultAt(t, server.resolvedUrls.local[0]), EXPECTED);
  });

  test('a webpack build runs', async (t) => {
    const { default: webpack } = await import('webpack');
    const settings = { mode: 'production', context: consumer, entry: './page.mjs' };
    const stats = await new Promise((resolve, reject) =>
      webpack({ ...settings, output: { path: at('webpack') } }, (error, result) =>
        error ? reject(error) : resolve(result),
      ),
    );
    const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
    const isAboutSize = ({ message }) => /size limit|performance recommendations/.test(message);
    assert.deepEqual([...errors, ...warnings.filter((warning) => !isAboutSize(warning))], []);
    assert.deepEqual(await resultOf(t, 'webpack', { html: '<script src="main.js"></script>' }), EXPECTED);
  });

  test('an esbuild bundle runs as a module', async (t) => {
    await bundle('page.mjs', 'esbuild/main.js', { format: 'esm', minify: true });
    assert.deepEqual(await resultOf(t, 'esbuild', { html: moduleScript('main.js') }), EXPECTED);
  });

  test('an esbuild bundle runs in a web worker as one CommonJS file', async (t) => {
    await bundle('page.mjs', 'worker/main.js', { format: 'cjs' });
    assert.deepEqual(
      await resultOf(t, 'worker', { html: '<script>new Worker("main.js")</script>' }),
      EXPECTED,
    );
  });

  describe('with no bundler', () => {
    const guide = fs.readFileSync(path.join(root, 'docs/web.md'), 'utf8');
    const [importMap, imports] = /<script type="importmap">(.*?)<\/script>/s.exec(guide);
    const html = importMap + moduleScript('page.mjs');
    const ownScripts = `default-src 'none'; script-src 'self' 'sha256-${createHash('sha256').update(imports).digest('base64')}'`;

    test("a module script runs with the guide's import map", async (t) => {
      assert.deepEqual(await resultOf(t, '.', { html }), EXPECTED);
    });

    test('a module worker imports it by URL', async (t) => {
      const urls = JSON.parse(imports).imports;
      const source = fs.readFileSync(at('page.mjs'), 'utf8');
      fs.writeFileSync(
        at('by-url.mjs'),
        source.replace(/(?<=from ')agentsignore[^']*/g, (name) => urls[name]),
      );
      const starter = '<script>new Worker("by-url.mjs", { type: "module" })</script>';
      assert.deepEqual(await resultOf(t, '.', { html: starter }), EXPECTED);
    });

    test("'wasm-unsafe-eval' is all that a content security policy must add", async (t) => {
      assert.deepEqual(
        await resultOf(t, '.', { html, policy: `${ownScripts} 'wasm-unsafe-eval'` }),
        EXPECTED,
      );
    });

    test("without 'wasm-unsafe-eval' no guard opens", async (t) => {
      const { error } = await resultOf(t, '.', { html, policy: ownScripts });
      assert.match(error, /^CompileError: .*(Content Security|CSP)/i);
    });
  });
}

describe('in Chromium', needs('chromium'), () => testInBrowser(() => launch(chromium)));
describe('in Firefox', needs('firefox'), () => testInBrowser(() => launchFirefox(puppeteer)));

describe('the types', () => {
  const node = { lib: ['es2022'], types: ['node'], typeRoots: [path.join(root, 'node_modules/@types')] };
  const browser = { lib: ['es2022', 'dom'], types: [] };
  const node16 = { module: 'node16', moduleResolution: 'node16' };
  const bundler = { module: 'esnext', moduleResolution: 'bundler' };

  for (const [what, source, surroundings] of [
    ['Node without the DOM', 'node-types', node],
    ["a browser without Node's types", 'browser-types', browser],
    ["a Node program without Node's types", 'bare-types', browser],
    ['a web worker', 'browser-types', { ...browser, lib: ['es2022', 'webworker'] }],
  ]) {
    for (const [resolution, extensions] of [
      [node16, ['mts', 'cts']],
      [bundler, ['ts']],
    ]) {
      test(`serve ${what} under ${resolution.moduleResolution}`, () => {
        const files = extensions.map((extension) => `checked.${extension}`);
        for (const file of files) fs.copyFileSync(at(`${source}.ts`), at(file));
        const compilerOptions = {
          strict: true,
          noEmit: true,
          target: 'es2022',
          ...surroundings,
          ...resolution,
        };
        fs.writeFileSync(at('types.json'), JSON.stringify({ compilerOptions, files }));
        const tsc = path.join(root, 'node_modules/.bin/tsc');
        assert.equal(succeed(tsc, ['--project', 'types.json'], { cwd: consumer }), '');
      });
    }
  }
});
