// Hiding files with the packaged extension, checked against what Node's guard then allows.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { openGuard } from 'agentsignore/node';
import { eventually, startVscode } from '../support/code-server.mjs';
import { project } from '../support/disk.mjs';
import { needs } from '../support/needs.mjs';
import { openWindow, packageExtension } from './extension-window.mjs';

const HIDE = 'Hide from Agents';
const emptyFiles = (...names) => Object.fromEntries(names.map((name) => [name, '']));

/** Runs in the page, and keeps each text that a view shows in place of rows. */
function watchWelcomeTexts() {
  window.welcomeTexts = new Set();
  new MutationObserver(() => {
    for (const { textContent } of document.querySelectorAll('.welcome-view-content p'))
      window.welcomeTexts.add(textContent);
  }).observe(document, { childList: true, subtree: true });
}

async function inItsOwnProject(suite, vscode) {
  const directory = project(suite, {
    files: {
      '.agentsignore': 'secrets/\n',
      ...emptyFiles('app/[id]/page.ts', 'app/i/page.ts', 'photo[1].jpg', 'photo/1.jpg', 'photo1.jpg'),
      ...emptyFiles('Secrets/plan.txt', 'real/data.txt', 'tab.txt', 'twice.txt', 'open.txt', 'id_rsa'),
    },
    symlinks: { linked: 'real', shortcut: 'real/data.txt' },
  });
  const window = await openWindow(vscode, directory, watchWelcomeTexts);
  const { page, run, command, explorerRow, treeRow, answer, fromMenu, editor, expectBadge, expectProblems } =
    window;
  const readable = (...names) => openGuard({ cwd: directory }).filter(names);
  const expectReadable = (names, expected) =>
    eventually(() => assert.deepEqual(readable(...names), expected));
  /** Starts a command on a file, without waiting for any dialog that it opens. */
  const start = (id, name) =>
    run(
      ({ vscode: { commands, workspace, Uri } }, [commandId, file]) =>
        void commands.executeCommand(commandId, Uri.joinPath(workspace.workspaceFolders[0].uri, file)),
      [`agentsignore.${id}`, name],
    );

  await suite.test('a tree that is loading says so, and not that agents see nothing', async () => {
    await treeRow('tab.txt').waitFor();
    const texts = await page.evaluate(() => [...globalThis.welcomeTexts]);
    assert.deepEqual(
      texts.filter((text) => /Loading|Agents see/.test(text)),
      ['Loading…'],
    );
  });

  await suite.test("the audit's findings are problems, with a fix", async () => {
    const aboutCase = '.agentsignore:1 case-mismatch';
    await expectProblems([aboutCase, 'id_rsa:1 secret-name'], 'agentsignore audit');
    await explorerRow('id_rsa').dblclick();
    // The tab is there before its editor is.
    await eventually(async () => {
      await command('workbench.action.focusActiveEditorGroup');
      await command('editor.action.quickFix');
      await page.locator('.action-widget').getByText('Add /id_rsa').waitFor({ timeout: 10_000 });
    });
    await page.keyboard.press('Enter');
    await expectReadable(['id_rsa'], []);
    await expectProblems([aboutCase], 'agentsignore audit');
  });

  await suite.test(
    "on a disk that tells case apart, a folder in another case is the command's answer",
    async () => {
      assert.deepEqual(readable('Secrets/plan.txt'), ['Secrets/plan.txt']);
      await expectBadge('Secrets', undefined);
      // The last rule makes the tree reload, and VS Code drops a row that is clicked just then.
      await eventually(async () => {
        if (readable('Secrets/plan.txt').length > 0) await fromMenu(treeRow('Secrets'), HIDE);
        await page.waitForTimeout(2000);
        assert.deepEqual(readable('Secrets/plan.txt'), []);
      });
    },
  );

  await suite.test('a name with brackets is hidden alone, with no warning', async () => {
    await fromMenu(explorerRow('photo[1].jpg'), HIDE);
    await start('hide', 'app/[id]');
    const others = ['app/i/page.ts', 'photo/1.jpg', 'photo1.jpg'];
    await expectReadable(['app/[id]/page.ts', 'photo[1].jpg', ...others], others);
    await command('agentsignore.editRules');
    await expectProblems([]);
  });

  await suite.test('a row that VS Code dropped does not stand for the open file', async () => {
    await run(
      async ({
        vscode: {
          commands,
          window: { showTextDocument },
          workspace,
          Uri,
        },
      }) => {
        await showTextDocument(Uri.joinPath(workspace.workspaceFolders[0].uri, 'open.txt'));
        await commands.executeCommand('agentsignore.hide', undefined);
      },
    );
    assert.deepEqual(readable('open.txt'), ['open.txt']);
    await command('agentsignore.hide');
    await expectReadable(['open.txt'], []);
  });

  await suite.test('a tab has the menu too', async () => {
    await explorerRow('tab.txt').dblclick();
    await fromMenu(page.getByRole('tab', { name: 'tab.txt' }), HIDE);
    await expectReadable(['tab.txt'], []);
  });

  await suite.test('a link is said to leave its target readable', async () => {
    await start('explain', 'shortcut');
    await answer('Readable by agents unless its target is hidden: shortcut is a link', 'OK');
    await fromMenu(explorerRow('shortcut'), HIDE);
    await answer('shortcut is a link, so its target stays readable', 'OK');
    await start('hide', 'linked/data.txt');
    await answer('linked is a link, so its target stays readable', 'OK');
    await expectReadable(['shortcut', 'linked/data.txt', 'real/data.txt'], ['real/data.txt']);
    await eventually(async () =>
      assert.match(
        await explorerRow('shortcut').locator('.monaco-icon-label').getAttribute('aria-label'),
        /Hidden .* stays readable/,
      ),
    );
  });

  await suite.test('with unsaved lines, Go to Rule finds the rule, and hiding twice adds one', async () => {
    await command('agentsignore.editRules');
    await command('cursorTop');
    await page.keyboard.insertText('# one\n# two\n');
    await start('goToRule', 'tab.txt');
    await eventually(async () => {
      const { text, line } = await editor();
      assert.equal(text.split('\n')[line - 1], '/tab.txt');
    });
    await run(({ vscode: { commands, workspace, Uri } }) => {
      const hide = () =>
        commands.executeCommand(
          'agentsignore.hide',
          Uri.joinPath(workspace.workspaceFolders[0].uri, 'twice.txt'),
        );
      return Promise.all([hide(), hide()]).then(() => {});
    });
    assert.deepEqual((await editor()).text.match(/.*twice.*/g), ['/twice.txt']);
    assert.deepEqual(readable('twice.txt'), ['twice.txt']);
  });
  await page.close();
}

async function belowAnotherProject(suite, vscode) {
  const OUTER = [
    '*.key\n!public.key\n/repo/private/\n/src\n',
    // No file matches these yet.
    '/repo/dumps/*.sql\n!/repo/dumps/schema.sql\n*/vault/\n**/repo/conf/*.{ini,cfg}\n**/a/b\n',
    'repo\\win\\x.txt\n./repo/notes.md # mine\n/other/dumps/\n',
  ].join('');
  const top = project(suite, {
    files: {
      '.agentsignore': OUTER,
      ...emptyFiles(
        ...['.git/HEAD', 'a.key', 'public.key', 'private/a', 'src/a', 'one.txt', 'two.txt'].map(
          (name) => `repo/${name}`,
        ),
      ),
    },
  });
  const cwd = path.join(top, 'repo');
  const outer = () => fs.readFileSync(path.join(top, '.agentsignore'), 'utf8');
  const { page, explorerRow, answer, fromMenu, expectTree } = await openWindow(vscode, cwd);

  await suite.test('the file above the workspace is changed only by choice', async () => {
    await fromMenu(explorerRow('one.txt'), HIDE);
    await answer('outside the workspace', 'Cancel');
    assert.equal(outer(), OUTER);
    await fromMenu(explorerRow('one.txt'), HIDE);
    await answer('outside the workspace', 'Add to That File');
    await eventually(() => assert.equal(outer(), `${OUTER}/repo/one.txt\n`));
  });

  await suite.test('a new file in the folder goes on hiding what the outer one hid', async () => {
    await fromMenu(explorerRow('two.txt'), HIDE);
    await answer('outside the workspace', 'Create a File Here');
    await expectTree(['src', 'public.key']);
    const names = ['a.key', 'later.key', 'public.key', 'private/a', 'src/a', 'one.txt', 'two.txt'];
    assert.equal(openGuard({ cwd }).root, cwd);
    assert.deepEqual(openGuard({ cwd }).filter(names), ['public.key', 'src/a']);
    assert.match(
      fs.readFileSync(path.join(cwd, '.agentsignore'), 'utf8'),
      /^#.*\n\*\.key\n!public\.key\n\/private\/\n/,
    );
    const hidden = [
      'dumps/a.sql',
      'vault/a',
      'conf/a.cfg',
      'x/repo/conf/a.ini',
      'x/a/b',
      'win/x.txt',
      'notes.md',
    ];
    const readable = ['dumps/schema.sql', 'x/dumps/a.sql', 'x/vault/a', 'x/conf/a.ini', 'other/dumps/a'];
    assert.deepEqual(openGuard({ cwd }).filter([...hidden, ...readable]), readable);
    assert.equal(outer(), `${OUTER}/repo/one.txt\n`);
  });
  await page.close();
}

test('hiding files in VS Code', needs('chromium', 'code-server'), async (t) => {
  const vscode = await startVscode({ vsix: packageExtension(t) });
  t.after(() => vscode.close());
  await t.test('in its own project', (suite) => inItsOwnProject(suite, vscode));
  await t.test('below another project', (suite) => belowAnotherProject(suite, vscode));
});
