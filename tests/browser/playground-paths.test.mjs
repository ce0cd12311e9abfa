import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { project } from '../support/disk.mjs';
import { git } from '../support/git.mjs';
import { needs } from '../support/needs.mjs';
import { eventually, playground } from './playground-page.mjs';

const run = (input) =>
  execFileSync(process.execPath, ['--input-type=module'], { cwd: root, input, encoding: 'utf8' })
    .trim()
    .split('\n');

describe('the playground takes paths', needs('chromium'), () => {
  const visit = playground();

  test('pasted from find or git, with CRLF, unmarked directories and quoted names', async (t) => {
    const user = await visit(t, '#example=blank');
    const pasted = [
      '.',
      './src',
      './src/a.ts',
      '',
      'empty/',
      '"caf\\303\\251/\\"x\\".key"',
      '"a -> b"',
      'l -> src/a.ts',
    ];
    await user.paste('Paths', pasted.join('\r\n'));
    await eventually(user.paths, [
      'café/',
      'café/"x".key',
      'empty/',
      'src/',
      'src/a.ts',
      '.agentsignore',
      'a -> b',
      'l',
    ]);
    await user.paste('.agentsignore', 'src/');
    await eventually(() => user.standing('l'), 'hidden');
  });

  test('as git and find really print them', async (t) => {
    const names = ['dir one/naïve.key', 'dir one/秘密.txt', 'quote".txt', 'back\\slash'];
    const cwd = project(t, { files: Object.fromEntries(names.map((name) => [name, ''])) });
    const found = execFileSync('find', ['.'], { cwd, encoding: 'utf8' });
    git(cwd, 'init');
    const user = await visit(t);
    for (const printed of [found, git(cwd, 'ls-files', '--others')]) {
      await user.paste('Paths', 'placeholder');
      await eventually(() => user.standing('placeholder'), 'visible');
      await user.paste('Paths', printed);
      await eventually(() => user.standing('dir one/naïve.key'), 'hidden');
      assert.deepEqual(
        new Set(await user.paths()),
        new Set([...names, 'dir one/', '.agentsignore', '.gitignore']),
      );
    }
  });

  test('and names each line that it leaves out', async (t) => {
    const user = await visit(t, '#example=blank');
    await user.paste('Paths', `/etc/hosts\nkept\n../up\n${'x'.repeat(4097)}`);
    await eventually(user.paths, ['.agentsignore', 'kept']);
    const problems = await user.page.getByRole('list', { name: 'Problems' }).innerText();
    assert.match(problems, /Line 1.*top of the project.*Line 3.*Line 4.*4,096/s);
  });

  test('among them an ignore file that is a link', async (t) => {
    const user = await visit(t);
    await user.paste(
      'Paths',
      '.agentsignore -> .gitignore\na.log\nsub/.agentsignore -> rules\nsub/rules\nsub/a',
    );
    await eventually(() => user.standing('a.log'), 'hidden');
    await user.page.getByRole('tab', { name: '.agentsignore' }).click();
    await eventually(async () => String(await user.problems()), /has the rules in the \.gitignore tab/);
    assert.equal(await user.standing('sub/rules'), 'hidden');
    assert.equal(await user.standing('sub/a'), 'visible');
  });

  test('and a linked .agentsignore has the rules of its tab, wherever it leads', async (t) => {
    const user = await visit(t);
    for (const [target, listed] of [
      ['.cursorignore', '.cursorignore'],
      ['config/rules', ''],
      ['../team/rules', ''],
    ]) {
      await user.paste('Paths', `.agentsignore -> ${target}\n${listed}\n.env\nREADME.md`);
      await eventually(
        user.paths,
        [...new Set(['.agentsignore', listed, '.env', '.gitignore', 'README.md'])].filter(Boolean),
      );
      assert.equal(await user.standing('.env'), 'hidden');
      assert.equal(await user.standing('README.md'), 'visible');
    }
  });

  test('as text, whatever they look like', async (t) => {
    const user = await visit(t, '#example=blank');
    const markup = '<img src=x onerror=alert(1)>';
    await user.paste('Paths', `${markup}\n__proto__ -> ${markup}\nconstructor/toString\na\u202eb`);
    await user.paste('.agentsignore', `${markup} # <b>why</b>`);
    await user.pick('__proto__');
    await eventually(user.why, /__proto__ is a link to <img src=x onerror=alert\(1\)>/);
    assert.equal(await user.standing('__proto__'), 'hidden');
    assert.equal(await user.standing('constructor/toString'), 'visible');
    assert.equal(await user.standing('a\\u{202e}b'), 'visible');
    assert.equal(await user.page.locator('main img[src], main b').count(), 0);
  });

  test("and the agent's view is what the copied JavaScript lists", async (t) => {
    const user = await visit(t);
    const odd = ['__proto__', 'a`${b}"c', 'empty/', 'to-src -> src', 'to-src/app.ts', 'LONGNA~1.TXT'];
    await user.paste(
      'Paths',
      ['src/app.ts', 'dist/a.js', '.env', 'inner/.git', 'inner/a.log', 'l -> .env', ...odd].join('\n'),
    );
    await user.choose('Agent’s view');
    for (const platform of ['POSIX', 'Windows']) {
      await user.choose(platform);
      const code = await user.copyWith('Copy as JavaScript');
      const input = `console.log = (value) => process.stdout.write(JSON.stringify(value) + "\\n");\n${code}`;
      const listed = run(input).map((line) => JSON.parse(line));
      const verdict = listed.pop();
      const shown = await user.paths();
      assert.ok(shown.includes('__proto__') && !shown.includes('.env'));
      assert.deepEqual(listed.map((path) => path.replaceAll('\\', '/')).toSorted(), shown.toSorted());
      assert.equal(verdict.message, 'path "src/../.env" is excluded by .agentsignore');
    }
  });

  test('and the copied JavaScript prints every one of them', async (t) => {
    const user = await visit(t, '#example=blank');
    const names = Array.from({ length: 150 }, (_, at) => `${1000 + at}.txt`);
    await user.paste('Paths', names.join('\n'));
    assert.deepEqual(run(await user.copyWith('Copy as JavaScript')), names);
  });

  test('that come and go, with the same answers as on a page that is opened anew', async (t) => {
    const user = await visit(t);
    const standings = (reader) => reader.page.getByRole('treeitem').allInnerTexts();
    await user.paste('.agentsignore', 'a/\n*.key');
    for (const list of [
      'x\na/b\nl -> a',
      'x\na\nl -> a',
      'x\na/\nl -> b.key\n.git/',
      'x/y\nl/m\n.gitignore',
    ]) {
      await user.paste('Paths', list);
      const fresh = await visit(t, new URL(await user.copyWith('Share link')).hash);
      await eventually(() => standings(user), await standings(fresh));
    }
  });

  test('by the hundred thousand, drawing only those in sight, and refuses more than its limit', async (t) => {
    const user = await visit(t, '#example=blank');
    const names = (count) =>
      Array.from({ length: count }, (_, at) => `d/${1e6 + at}.${at % 4 ? 'ts' : 'key'}`).join('\n');
    await user.paste('Paths', names(100_000));
    await user.paste('.agentsignore', '*.key');
    await eventually(user.totals, '75,001 visible 0 gitignored 25,001 hidden');
    assert.deepEqual(await user.counts(), ['25,000']);
    assert.match(await user.page.getByTitle('d/', { exact: true }).innerText(), /25,000 hidden inside/);
    await user.pick('d/');
    await user.page.keyboard.press('End');
    await eventually(() => user.standing('d/1099996.key'), 'hidden');
    assert.ok((await user.paths()).length < 60);
    await user.ask('delete', 'd');
    await eventually(user.trial, /^Refused.*24,995 other hidden paths/);
    await user.paste('Paths', names(250_001));
    await eventually(() => user.page.getByRole('alert').innerText(), /up to 250,000 paths/);
  });
});
