// The packaged extension, installed in a real VS Code and used through its window.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { eventually, startVscode } from '../support/code-server.mjs';
import { project, writeLayout } from '../support/disk.mjs';
import { needs } from '../support/needs.mjs';
import { openWindow, packageExtension } from './extension-window.mjs';

const RULES = '.env\n*.{pem,key}\nsecrets/\n';
const LAYOUT = {
  files: {
    '.agentsignore': RULES,
    '.gitignore': 'build/\n',
    '.env': 'MARK',
    'secrets/plan.txt': 'MARK',
    'build/out.js': '',
    'src/main.js': 'old\n',
    '[id] *#.txt': '',
    'notes.txt': '',
  },
  symlinks: { shortcut: '.env' },
};
const VISIBLE = ['src', '.gitignore', '[id] *#.txt', 'notes.txt'];
const EVERYTHING = ['secrets', 'src', '.env', '.gitignore', '[id] *#.txt', 'added.js', 'notes.txt'];

async function inOneFolder(suite, vscode) {
  const directory = project(suite, LAYOUT);
  const read = (name) => fs.readFileSync(path.join(directory, name), 'utf8');
  const write = (name, text) => writeLayout(directory, { files: { [name]: text } });
  const {
    page,
    run,
    command,
    explorerRow,
    treeRow,
    dialogButton,
    answer,
    fromMenu,
    editor,
    expectTree,
    expectBadge,
    expectProblems,
    callTool,
  } = await openWindow(vscode, directory);
  const hideFromMenu = (name) => fromMenu(explorerRow(name), 'Hide from Agents');

  await suite.test('the tree shows what the agent sees', async () => {
    await expectTree(VISIBLE);
    await treeRow('src').click();
    await expectTree(VISIBLE.toSpliced(1, 0, 'main.js'));
    await treeRow('src').click();
  });

  await suite.test('a badge names the rule, or the reason', async () => {
    await expectBadge('.env', 'Hidden from agents by .env (.agentsignore, line 1)');
    await expectBadge('secrets', 'Hidden from agents by secrets/ (.agentsignore, line 3)');
    await expectBadge('.agentsignore', 'Hidden from agents: it is an ignore file, or what one links to');
    await expectBadge(
      'shortcut',
      "Readable by agents unless its target is hidden: shortcut is a link, and VS Code does not say where to. This extension's own tools refuse it.",
    );
    await expectBadge('notes.txt', undefined);
  });

  await suite.test("the tools are the toolset's own", async () => {
    const { definitions } = await createTools(nodeHost(), { cwd: directory });
    const tools = await run(({ vscode: { lm } }) =>
      lm.tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    );
    for (const { name, description, inputSchema } of definitions) {
      const tool = tools.find((candidate) => candidate.name === `agentsignore_${name}`);
      assert.equal(tool.description, description);
      assert.deepEqual(Object.keys(tool.inputSchema.properties), [
        ...Object.keys(inputSchema.properties),
        'folder',
      ]);
    }
  });

  await suite.test('a tool reads a visible file and is refused a hidden one', async () => {
    assert.match((await callTool('read_file', { path: 'src/main.js' })).text, /old/);
    assert.deepEqual(await callTool('read_file', { path: '.env' }), {
      error: 'path ".env" is excluded by .agentsignore',
    });
    assert.doesNotMatch((await callTool('search_files_content', { path: '.', query: 'MAR' })).text, /MARK/);
    assert.deepEqual(await callTool('read_file', { path: 7 }), { error: 'path must be a string.' });
  });

  await suite.test('a tool passes an image on as an image', async () => {
    const icon = fs.readFileSync(new URL('../../examples/vscode-extension/icon.png', import.meta.url));
    write('build/icon.png', icon);
    const image = await run(async ({ vscode: { lm } }) => {
      const { content } = await lm.invokeTool('agentsignore_read_file', {
        input: { path: 'build/icon.png' },
      });
      return [content[1].mimeType, content[1].data.length];
    });
    assert.deepEqual(image, ['image/png', icon.length]);
  });

  await suite.test('a tool that writes asks first, with the path as text', async () => {
    const declined = callTool('write_file', { path: '[a](b) **c**', content: '' });
    await page.locator('.monaco-dialog-box', { hasText: '[a](b) **c**' }).waitFor();
    await dialogButton('Cancel').click();
    assert.ok((await declined).error);
    assert.ok(!fs.existsSync(path.join(directory, '[a](b) **c**')));

    const accepted = callTool('edit_file', {
      path: 'src/main.js',
      edits: [{ oldText: 'old', newText: 'new' }],
    });
    await dialogButton('Yes').click();
    assert.match((await accepted).text, /1 edit/);
    assert.equal(read('src/main.js'), 'new\n');
  });

  await suite.test('a row that is kept back leads to its rule', async () => {
    await command('agentsignore.showKeptBack');
    await treeRow('build/').getByText('still readable, only unlisted by build/').waitFor();
    await treeRow('secrets/').getByText('hidden by secrets/').click();
    await eventually(async () => assert.deepEqual(await editor(), { text: RULES, line: 3 }));
    await command('agentsignore.showVisibleOnly');
  });

  await suite.test('diagnostics follow unsaved text, and a quick fix mends the line', async () => {
    await command('agentsignore.editRules');
    await expectProblems(['.agentsignore:2 braces']);
    await command('cursorBottom');
    await page.keyboard.insertText('./notes.txt');
    await expectProblems(['.agentsignore:2 braces', '.agentsignore:4 dot-slash']);
    await page.locator('.squiggly-warning').first().waitFor({ state: 'attached' });
    await command('editor.action.quickFix');
    await page.locator('.action-widget').getByText('Change to /notes.txt').waitFor();
    await page.keyboard.press('Enter');
    await expectProblems(['.agentsignore:2 braces']);
    assert.equal((await editor()).text, `${RULES}/notes.txt`);
  });

  await suite.test('a line that would make the rules unreadable is marked before it is saved', async () => {
    const replaceThirdLine = (text) =>
      run(
        (
          {
            vscode: {
              window: { activeTextEditor: active },
            },
          },
          line,
        ) => active.edit((edit) => edit.replace(active.document.lineAt(2).range, line)),
        text,
      );
    await replaceThirdLine('a\0b');
    await expectProblems(['.agentsignore:3 rules-unreadable']);
    await replaceThirdLine('secrets/');
    await expectProblems(['.agentsignore:2 braces']);
  });

  await suite.test('saving the rules changes the tree, the badges and the tools', async () => {
    await expectTree(VISIBLE);
    await command('workbench.action.files.save');
    await expectTree(VISIBLE.slice(0, -1));
    await expectBadge('notes.txt', 'Hidden from agents by /notes.txt (.agentsignore, line 4)');
    assert.match((await callTool('read_file', { path: 'notes.txt' })).error, /excluded/);
  });

  await suite.test('Hide from Agents adds a rule for that one name', async () => {
    await hideFromMenu('[id] *#.txt');
    await expectTree(['src', '.gitignore']);
    assert.equal(read('.agentsignore').split('\n').length, 6);
    await expectProblems(['.agentsignore:2 braces']);
  });

  await suite.test('rules that cannot be read are shown as such, and refuse everything', async () => {
    write('.agentsignore', '.env\na\0b\n');
    await treeRow('Refused to agents').click();
    await answer(/\.agentsignore.*line 2/, 'Edit Rules');
    assert.match((await callTool('read_file', { path: 'src/main.js' })).error, /\.agentsignore/);
  });

  await suite.test('changes on the disk are followed, an emptied ignore file too', async () => {
    write('.agentsignore', '*.txt\n.env\nsecrets/\n');
    write('added.js', '');
    await expectTree(['src', '.gitignore', 'added.js']);
    write('.agentsignore', '');
    await expectTree(EVERYTHING);
    await expectBadge('.env', undefined);
  });

  await suite.test('Hide from Agents hides the whole selection', async () => {
    await explorerRow('added.js').click();
    for (const name of ['secrets', '.env', '.agentsignore'])
      await explorerRow(name).click({ modifiers: ['ControlOrMeta'] });
    await hideFromMenu('.env');
    await expectTree(['src', '.gitignore', '[id] *#.txt', 'notes.txt']);
    assert.deepEqual(read('.agentsignore').split('\n').toSorted(), ['', '/.env', '/added.js', '/secrets/']);
  });

  await suite.test('the rules of a removed ignore file stop showing', async () => {
    fs.rmSync(path.join(directory, '.agentsignore'));
    await expectBadge('added.js', undefined);
    await expectTree(EVERYTHING);
  });

  await suite.test('an empty tree says why', async () => {
    write('.agentsignore', '*\n');
    await page.getByText('Agents see nothing in this folder.').waitFor();
  });
  await page.close();
}

async function inSeveralFolders(suite, vscode) {
  const folders = ['app/inner', 'app', 'lib', 'app/vault', 'app/docs', 'bare'].map((folder) => ({
    path: folder,
  }));
  const directory = project(suite, {
    files: {
      'all.code-workspace': JSON.stringify({ folders }),
      'app/.agentsignore': 'inner/outer.txt\nvault/\n',
      'app/inner/.agentsignore': 'own.txt\n',
      'app/inner/outer.txt': 'MARK',
      'app/inner/own.txt': 'MARK',
      'app/inner/open.txt': 'inner text',
      'app/vault/.agentsignore': '!*\n',
      'app/vault/gold.txt': 'MARK',
      'lib/.agentsignore': '*.key\n',
      'lib/lib.key': 'MARK',
      'lib/lib.txt': 'lib text',
      'app/docs/draft.txt': '',
      'bare/data/a.txt': '',
      'beside.txt': 'MARK',
    },
  });
  const at = (name) => path.join(directory, name);
  const { page, run, command, treeRow, expectBadge, callTool } = await openWindow(
    vscode,
    at('all.code-workspace'),
  );

  await suite.test('each folder has its own part of the tree, and its badges', async () => {
    await treeRow('lib.txt').waitFor();
    await treeRow('open.txt').waitFor();
    for (const name of ['lib.key', 'outer.txt', 'own.txt', 'gold.txt'])
      assert.equal(await treeRow(name).count(), 0);
    await expectBadge('outer.txt', 'Hidden from agents by inner/outer.txt (../.agentsignore, line 1)');
  });

  await suite.test('a tool finds its folder by name or by path', async () => {
    assert.match((await callTool('read_file', { path: 'open.txt' })).text, /inner text/);
    assert.match((await callTool('read_file', { path: 'lib.txt', folder: 'lib' })).text, /lib text/);
    assert.match((await callTool('read_file', { path: at('lib/lib.txt') })).text, /lib text/);
    assert.match((await callTool('list_directory', { path: '.' })).text, /Set folder to work in "app"/);
    assert.match(
      (await callTool('read_file', { path: 'x', folder: 'other' })).error,
      /one of these: "inner"/,
    );
  });

  await suite.test("no folder's tools reach what another folder hides", async () => {
    const secrets = [
      'app/inner/outer.txt',
      'app/inner/own.txt',
      'app/vault/gold.txt',
      'lib/lib.key',
      'beside.txt',
    ];
    for (const folder of [undefined, 'inner', 'app', 'lib', 'vault']) {
      for (const secret of secrets) {
        const { error } = await callTool('read_file', { path: at(secret), folder });
        assert.match(error ?? 'it was read', /excluded|outside/, `${secret} from ${folder}`);
      }
      const { text, error } = await callTool('search_files_content', { path: '.', query: 'MAR', folder });
      assert.doesNotMatch(text ?? error, /MARK/);
    }
  });

  await suite.test('Hide from Agents adds to the rules above a folder, and sets none aside', async () => {
    const hide = (name) =>
      run(
        ({ vscode: { commands, workspace } }, file) =>
          commands.executeCommand(
            'agentsignore.hide',
            workspace.workspaceFolders[0].uri.with({ path: file }),
          ),
        at(name),
      );
    await hide('app/docs/draft.txt');
    assert.equal(
      fs.readFileSync(at('app/.agentsignore'), 'utf8'),
      'inner/outer.txt\nvault/\n/docs/draft.txt\n',
    );
    assert.ok(!fs.existsSync(at('app/docs/.agentsignore')));
    await hide('bare/data');
    assert.equal(fs.readFileSync(at('bare/.agentsignore'), 'utf8'), '/data/\n');
  });

  await suite.test('an ignore file above the folders is followed', async () => {
    await command('agentsignore.tree.focus');
    fs.writeFileSync(at('.agentsignore'), 'open.txt\n');
    await treeRow('open.txt').waitFor({ state: 'detached' });
  });

  await suite.test('a folder that leaves the workspace is out of reach', async () => {
    fs.writeFileSync(at('all.code-workspace'), JSON.stringify({ folders: folders.slice(0, 2) }));
    await treeRow('lib.txt').waitFor({ state: 'detached' });
    assert.match((await callTool('read_file', { path: at('lib/lib.txt') })).error, /outside/);
  });
  await page.close();
}

test('the extension in VS Code', needs('chromium', 'code-server'), async (t) => {
  const vscode = await startVscode({ vsix: packageExtension(t) });
  t.after(() => vscode.close());
  await t.test('in one folder', (suite) => inOneFolder(suite, vscode));
  await t.test('in several folders', (suite) => inSeveralFolders(suite, vscode));
});
