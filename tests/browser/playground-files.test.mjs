import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { project } from '../support/disk.mjs';
import { checkIgnore, git } from '../support/git.mjs';
import { needs } from '../support/needs.mjs';
import { eventually, playground } from './playground-page.mjs';

describe('the playground keeps ignore files', needs('chromium'), () => {
  const visit = playground();

  test('from a folder, with every name and no other contents', async (t) => {
    const user = await visit(t);
    const names = ['.env~', 'a -> b', 'a:b', 'space '];
    const files = {
      ...Object.fromEntries(names.map((name) => [name, ''])),
      '.gitignore': '*.log',
      '.git/HEAD': '',
      'a.log': '',
      'sub/a.key': 'mark',
    };
    const withRules = (rules) => project(t, { files: { ...files, 'sub/.agentsignore': rules } });
    await user.openFolder(withRules(Buffer.from('café.key', 'latin1')));
    await eventually(user.notice, /not opened: a guard would refuse sub\/\.agentsignore/);
    await user.openFolder(withRules(Buffer.from('\ufeff*.key\r\n', 'utf16le')));
    await eventually(() => user.standing('sub/a.key'), 'hidden');
    assert.equal(await user.standing('a.log'), 'gitignored');
    for (const name of names) assert.equal(await user.standing(name), 'visible', name);
    assert.equal(await user.standing('.git/HEAD'), undefined);
    assert.doesNotMatch(await user.copyWith('Copy as JavaScript'), /mark/);
  });

  test('and says so if a linked .agentsignore is not shown to it', async (t) => {
    const user = await visit(t);
    await user.openFolder(
      project(t, { files: { rules: 'a.txt', 'a.txt': '' }, symlinks: { '.agentsignore': 'rules' } }),
    );
    await eventually(user.notice, /does not show links.*no \.agentsignore: if yours is a link/);
  });

  test("byte for byte, so that the verdicts are git's, also after an edit and in a link", async (t) => {
    const paths = ['src/Icon/a.svg', 'src/one.log', 'src/x', 'src/y'];
    const files = {
      '.gitignore': 'Icon\r\r\n*.log\r\nx\ry\n',
      ...Object.fromEntries(paths.map((path) => [path, ''])),
    };
    const directory = project(t, { files });
    git(directory, 'init');
    const expected = checkIgnore(directory, paths).map((rule) => (rule ? 'gitignored' : 'visible'));
    const standings = (reader) => Promise.all(paths.map(reader.standing));
    const user = await visit(t);
    await user.openFolder(directory);
    await eventually(() => standings(user), expected);
    await user.page.getByRole('tab', { name: '.gitignore' }).click();
    await user.page.locator('.cm-content').press('ControlOrMeta+End');
    await user.page.keyboard.type('other');
    assert.deepEqual(await user.counts(), ['0', '1', '0', '0']);
    assert.deepEqual(await standings(user), expected);
    assert.deepEqual(
      await standings(await visit(t, new URL(await user.copyWith('Share link')).hash)),
      expected,
    );
  });

  test('of dependencies, which apply but get no tabs', async (t) => {
    const user = await visit(t);
    const files = {
      'node_modules/x/.agentsignore': 'a',
      'node_modules/x/a': '',
      'node_modules/y/.gitignore': 'b',
    };
    await user.openFolder(project(t, { files }));
    await eventually(() => user.standing('node_modules/x/a'), 'hidden');
    assert.deepEqual(await user.tabs(), ['Paths', '.agentsignore']);
  });

  test('in tabs that leave Paths and .agentsignore in reach', async (t) => {
    const user = await visit(t);
    for (const name of ['packages/server/.agentsignore', 'packages/client/.gitignore'])
      await user.addFile(name);
    const isInReach = (tab) => {
      const { x, y, width, height } = tab.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === tab;
    };
    for (const name of ['Paths', '.agentsignore', 'packages/client/.gitignore'])
      assert.ok(await user.page.getByRole('tab', { name, exact: true }).evaluate(isInReach), name);
  });

  test('that were removed, so that each can be got back', async (t) => {
    const user = await visit(t);
    await user.addFile('src/.agentsignore');
    await user.page.keyboard.type('*.ts');
    const standings = () => Promise.all(['src/app.ts', 'debug.log'].map(user.standing));
    async function removeBoth() {
      for (const name of ['src/.agentsignore', '.gitignore']) {
        await user.page.getByRole('tab', { name, exact: true }).click();
        await user.click(`Remove ${name}`);
      }
      await eventually(standings, ['visible', 'visible']);
    }
    await removeBoth();
    await user.click('Undo');
    await user.click('Undo');
    await eventually(standings, ['hidden', 'gitignored']);
    await removeBoth();
    await user.click('Dismiss');
    await user.click('Add an ignore file');
    await user.click('Bring back src/.agentsignore');
    await eventually(standings, ['hidden', 'visible']);
  });

  test('to be copied or downloaded when they are finished', async (t) => {
    const user = await visit(t);
    const rules = '# 秘密\n*.key\n';
    await user.paste('.agentsignore', rules.replaceAll('\n', '\r\n'));
    assert.equal(await user.copyWith('Copy .agentsignore'), rules);
    const [download] = await Promise.all([
      user.page.waitForEvent('download'),
      user.click('Download .agentsignore'),
    ]);
    assert.match(download.suggestedFilename(), /^\.?agentsignore$/);
    assert.equal(fs.readFileSync(await download.path(), 'utf8'), rules);
  });
});
