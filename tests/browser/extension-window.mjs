// What the extension's tests share: its package, and a window as a person and a model use it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { installDependencies } from '../../scripts/lib/packages.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { eventually } from '../support/code-server.mjs';
import { temporaryDirectory } from '../support/disk.mjs';

const EXAMPLE = 'examples/vscode-extension';

export function packageExtension(t) {
  const vsix = path.join(temporaryDirectory(t), 'extension.vsix');
  installDependencies(EXAMPLE);
  execFileSync(process.execPath, [path.join(root, EXAMPLE, 'build.mjs'), vsix]);
  return vsix;
}

/** What a person sees and does in a window, and what a model can call there. */
export async function openWindow(vscode, place, initScript) {
  const { page, run } = await vscode.open(place, initScript);
  const command = (name) => run((api, id) => api.vscode.commands.executeCommand(id).then(() => {}), name);
  const tree = page.locator('.pane', {
    has: page.locator('.pane-header', { hasText: 'What the Agent Sees' }),
  });
  const rowIn = (list, name) =>
    list.locator('.monaco-list-row', { has: page.getByText(name, { exact: true }) });
  const explorerRow = (name) => rowIn(page.locator('.explorer-folders-view'), name);
  const labelOf = (name) => explorerRow(name).locator('.monaco-icon-label').getAttribute('aria-label');
  await eventually(() => command('agentsignore.tree.focus'));
  // A list renders only the rows that fit, so the view is dragged to half of the side bar.
  await eventually(async () => {
    const { x, y, height } = await tree.boundingBox();
    await page.mouse.move(x + 100, y);
    await page.mouse.down();
    await page.mouse.move(x + 100, page.viewportSize().height / 2);
    await page.mouse.up();
    assert.ok(height > 400);
  });
  const dialog = page.locator('.monaco-dialog-box');
  const dialogButton = (name) => dialog.getByRole('button', { name, exact: true });
  return {
    page,
    run,
    command,
    explorerRow,
    treeRow: (name) => rowIn(tree, name),
    dialogButton,
    /** Waits for a dialog that says this, and presses one of its buttons. */
    async answer(text, button) {
      await dialog.filter({ hasText: text }).waitFor();
      await dialogButton(button).click();
    },
    async fromMenu(target, item) {
      // A menu closes if something else takes the focus, as an editor that is still opening does.
      await eventually(async () => {
        if (await page.getByRole('menu').count()) await page.keyboard.press('Escape');
        await target.click({ button: 'right' });
        await page.getByRole('menuitem', { name: item }).hover({ timeout: 10_000 });
      });
      await page.keyboard.press('Enter');
    },
    editor: () =>
      run(({ vscode: { window } }) => ({
        text: window.activeTextEditor.document.getText(),
        line: window.activeTextEditor.selection.start.line + 1,
      })),
    /** The problems that one source reports, each as its file's name, line and code. */
    expectProblems: (expected, source = 'agentsignore') =>
      eventually(async () => {
        const problems = await run(
          ({ vscode: { languages } }, wanted) =>
            languages
              .getDiagnostics()
              .flatMap(([uri, all]) =>
                all
                  .filter((problem) => problem.source === wanted)
                  .map(({ code, range }) => `${uri.path.split('/').at(-1)}:${range.start.line + 1} ${code}`),
              ),
          source,
        );
        assert.deepEqual(problems, expected);
      }),
    expectTree: (names) =>
      eventually(async () => assert.deepEqual(await tree.locator('.label-name').allTextContents(), names)),
    expectBadge: (name, tooltip) =>
      eventually(async () =>
        assert.equal(/ • ([^•]* agents[^•]*?)(?: •|$)/.exec(await labelOf(name))?.[1], tooltip),
      ),
    callTool: (name, input) =>
      run(
        (api, [tool, options]) =>
          api.vscode.lm.invokeTool(tool, options).then(
            ({ content }) => ({ text: content.map(({ value }) => value).join('\n') }),
            ({ message }) => ({ error: message }),
          ),
        [`agentsignore_${name}`, { input }],
      ),
  };
}
