import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { needs } from '../support/needs.mjs';
import { eventually, linkTo, playground, userOf } from './playground-page.mjs';

const LINK = linkTo({ files: [{ name: '.agentsignore', text: 'shared' }], paths: 'shared' });

/** Another tab of the same browser, at the playground's plain address. */
async function newTab({ page }) {
  const other = await page.context().newPage();
  await other.goto(page.url().split('#')[0]);
  return userOf(other);
}

describe('the playground keeps drafts', needs('chromium'), () => {
  const visit = playground();

  test('through examples, links and a reload, under names that do not change', async (t) => {
    const user = await visit(t);
    await user.paste('.agentsignore', 'first');
    await user.example('move');
    await user.click('Undo');
    await eventually(user.lines, ['first']);
    await user.go(LINK);
    await eventually(user.lines, ['shared']);
    await user.paste('.agentsignore', 'second');
    await user.saved();
    const names = await user.drafts();
    assert.match(
      names.join('\n'),
      /^Draft 1: What does the agent see\? \(.*\d.*\)\nDraft 2: A shared project \(.*\)$/,
    );
    await user.page.reload();
    await eventually(user.lines, ['second']);
    await user.example({ label: names[0] });
    await eventually(user.lines, ['first']);
    assert.deepEqual(await user.drafts(), names);
    await user.click('Delete draft');
    await eventually(user.drafts, names.slice(1));
    await user.click('Undo');
    await eventually(user.lines, ['first']);
  });

  test('that the first release left in the session, once each', async (t) => {
    const user = await visit(t);
    const sceneWith = (text) => ({
      files: [{ name: '.agentsignore', text }],
      paths: 'older\nlatest',
      settings: { platform: 'posix', case: 'unknown', ignoreVcs: true },
      trial: { action: 'read_file', path: '', to: '' },
      view: 'all',
      tab: '.agentsignore',
    });
    const stored = [
      { title: 'Moving', scene: sceneWith('older'), example: 'move' },
      { title: 'Damaged', scene: {} },
      { title: 'shop', scene: sceneWith('latest') },
    ];
    // That release left the history's state empty.
    await user.page.evaluate((json) => {
      sessionStorage.setItem('agentsignore-drafts-v1', json);
      history.replaceState(null, '');
    }, JSON.stringify(stored));
    await user.page.reload();
    await eventually(user.lines, ['latest']);
    assert.equal(await user.standing('latest'), 'hidden');
    await user.page.reload();
    await eventually(
      async () => String(await user.drafts()),
      /^Draft 1: Moving \([^)]*\),Draft 2: shop \([^)]*\)$/,
    );
    const later = await newTab(user);
    await eventually(later.lines, ['latest']);
    await later.example({ label: (await later.drafts())[0] });
    await eventually(later.lines, ['older']);
  });

  test('of very large lists, after a reload and after the tab is closed', async (t) => {
    const user = await visit(t);
    for (const name of ['one', 'two']) {
      await user.example('blank');
      await user.paste(
        'Paths',
        Array.from({ length: 6000 }, (_, at) => `${at}${name.repeat(330)}`).join('\n'),
      );
    }
    await user.paste('.agentsignore', '1*');
    await user.saved();
    await user.page.reload();
    await eventually(user.lines, ['1*']);
    const later = await newTab(user);
    await user.page.close();
    await eventually(later.totals, '4,889 visible 0 gitignored 1,112 hidden');
    assert.equal((await later.drafts()).length, 2);
  });

  test('apart, when two tabs edit the same one', async (t) => {
    const user = await visit(t);
    await user.paste('.agentsignore', 'first');
    await user.saved();
    const other = await newTab(user);
    await other.paste('.agentsignore', 'theirs');
    await user.page.getByText('Delete draft').waitFor({ state: 'detached' });
    await user.paste('.agentsignore', 'ours');
    await user.example({ label: (await user.drafts())[0] });
    await eventually(user.lines, ['theirs']);
    assert.equal((await user.drafts()).length, 2);
  });

  test('or warns, at once and before leaving, if the browser will not store them', async (t) => {
    const user = await visit(t);
    await user.page.evaluate(() => {
      IDBObjectStore.prototype.put = function () {
        throw new DOMException('The disk is full', 'QuotaExceededError');
      };
    });
    await user.paste('.agentsignore', 'typed');
    await eventually(user.notice, /would not save your work/);
    await user.example('move');
    await user.click('Undo');
    await eventually(user.lines, ['typed']);
    const [dialog] = await Promise.all([
      user.page.waitForEvent('dialog'),
      user.page.close({ runBeforeUnload: true }),
    ]);
    assert.equal(dialog.type(), 'beforeunload');
    await dialog.accept();
  });

  test('as pages of the history, so that Back returns to the earlier one', async (t) => {
    const user = await visit(t);
    await user.example('last-line-wins');
    await user.paste('.agentsignore', 'edited');
    await user.example('move');
    await user.page.goBack();
    await eventually(user.lines, ['edited']);
    await user.page.goBack();
    await eventually(async () => (await user.lines())[0], '# Credentials');
    await user.page.goForward();
    await eventually(user.lines, ['edited']);
    await user.page.goForward();
    await eventually(user.lines, ['config/secret.txt', '']);
  });
});
