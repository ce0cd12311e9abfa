import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { project } from '../support/disk.mjs';
import { needs } from '../support/needs.mjs';
import { eventually, playground } from './playground-page.mjs';

const FILES = ['secrets/old keys/a.txt', 'secrets/prod.json', 'src/app.ts', 'README.md'];
const TREE = [
  'secrets/',
  'secrets/old keys/',
  ...FILES.slice(0, 2),
  'src/',
  'src/app.ts',
  '.agentsignore',
  'README.md',
];

const windows = (...lines) => `${lines.join('\r\n')}\r\n`;

/** What programs that the tests do not install print of the same project. */
const PRINTED = {
  tree: '.\n├── README.md\n├── secrets\n│\u00a0\u00a0 ├── old keys\n│\u00a0\u00a0 │\u00a0\u00a0 └── a.txt\n│\u00a0\u00a0 └── prod.json\n└── src\n    └── app.ts\n\n4 directories, 4 files\n',
  'tree -F shop, in ASCII, with its prompt':
    'me@box:~$ tree -F shop\nshop/\n|-- README.md*\n|-- secrets/\n|   |-- old\\ keys/\n|   |   `-- a.txt\n|   `-- prod.json\n`-- src/\n    `-- app.ts\n',
  'tree -fh':
    '[4.0K]  .\n├── [   0]  ./README.md\n├── [4.0K]  ./secrets\n│   ├── [4.0K]  ./secrets/old keys\n│   │   └── [   0]  ./secrets/old keys/a.txt\n│   └── [   0]  ./secrets/prod.json\n└── [4.0K]  ./src\n    └── [   0]  ./src/app.ts\n',
  "Windows' tree /f": windows(
    'Folder PATH listing',
    'Volume serial number is 1A2B-3C4D',
    'C:\\SHOP',
    '│   README.md',
    '│',
    '├───secrets',
    '│   │   prod.json',
    '│   │',
    '│   └───old keys',
    '│           a.txt',
    '│',
    '└───src',
    '        app.ts',
  ),
  'an outline': 'README.md\nsecrets/   # keep out\n  old keys/\n    a.txt\n  prod.json\nsrc/\n  app.ts',
  "BSD's ls -R shop":
    'README.md\tsecrets\t\tsrc\n\nshop/secrets:\nold keys\tprod.json\n\nshop/secrets/old keys:\na.txt\n\nshop/src:\napp.ts\n',
  'dir /s /b': windows(
    ...['README.md', 'secrets', 'src', 'secrets\\old keys', ...FILES].map(
      (path) => `C:\\Users\\me\\shop\\${path.replaceAll('/', '\\')}`,
    ),
  ),
  'find between two prompts, with a complaint': `me@box shop % find "$PWD"\nfind: /srv/shop/x: Permission denied\n${FILES.map((path) => `/srv/shop/${path}\n`).join('')}me@box shop % `,
  'paths below ~': FILES.map((path) => `~/shop/${path}`).join('\n'),
  'find -print0': FILES.map((path) => `./${path}\0`).join(''),
  "PowerShell's FullName": windows(
    '',
    'FullName',
    '--------',
    ...FILES.map((path) => `C:\\shop\\${path.replaceAll('/', '\\')}`),
  ),
  'tree /f in German': windows(
    'Auflistung der Ordnerpfade',
    'Volumeseriennummer : 1A2B-3C4D',
    'C:.',
    '│   README.md',
    '├───secrets',
    '│   │   prod.json',
    '│   └───old keys',
    '│           a.txt',
    '└───src',
    '        app.ts',
  ),
  'a coloured tree with round corners, in a code fence':
    '```text\n\x1b[01;34mshop\x1b[0m\n├── README.md\n├─┬ \x1b[01;34msecrets\x1b[0m\n│ ├─┬ old keys\n│ │ ╰── a.txt\n│ ╰── prod.json\n╰─┬ src\n  ╰── app.ts\n```',
  'a tree with icons':
    '📦shop\n ┣ 📂secrets\n ┃ ┣ 📂old keys\n ┃ ┃ ┗ 📜a.txt\n ┃ ┗ 📜prod.json\n ┣ 📂src\n ┃ ┗ 📜app.ts\n ┗ 📜README.md',
  'an outline without slashes': 'README.md\nsecrets\n\told keys\n\t\ta.txt\n\tprod.json\nsrc\n\tapp.ts',
  'a list in Markdown':
    '- `README.md`\n- secrets/\n  - old keys/\n    - a.txt\n  - prod.json\n- src/\n  - app.ts',
  'ls in columns that mix tabs and spaces':
    '.:\nREADME.md\t secrets \tsrc\n\n./secrets:\nold keys\t prod.json\n\n./secrets/old keys:\na.txt\n\n./src:\napp.ts',
  'ls -l with owners that look like dates': [
    '.:\n-rw-r--r-- 1 bob dev 2048 Jan  4 16:18 README.md',
    './secrets:\n-rw-r--r-- 1 1000 1000 12  4 janv.  2024 prod.json',
    './secrets/old keys:\n-rw-r--r--@ 1 bob  staff  1.2K Mar 14  2023 a.txt',
    './src:\n-rw-r--r-- 1 bob 1000 4096 2027-01-04 16:18 app.ts',
  ].join('\n\n'),
  'paths with backslashes': windows(...FILES.map((path) => `.\\${path.replaceAll('/', '\\')}`)),
  'paths with spaces around them': FILES.map((path) => `  ${path} \t`).join('\n'),
};

describe('the playground reads pasted listings', needs('chromium'), () => {
  const visit = playground();

  async function expectTreeOf(user, name, text) {
    await user.paste('Paths', 'placeholder');
    await eventually(user.paths, ['.agentsignore', 'placeholder']);
    await user.paste('Paths', text);
    await eventually(async () => [name, await user.paths()], [name, TREE]);
    assert.equal(await user.standing('secrets/prod.json'), 'hidden', name);
    assert.deepEqual(await user.problems(), [], name);
  }

  async function withRule(t) {
    const user = await visit(t, '#example=blank');
    await user.paste('.agentsignore', '/secrets/');
    return user;
  }

  test('of find and ls, as they really print', async (t) => {
    const cwd = project(t, { files: Object.fromEntries(FILES.map((name) => [name, ''])) });
    const user = await withRule(t);
    for (const command of [
      'find "$PWD"',
      'find "$PWD" -type f',
      'find ../project',
      'cd .. && find project',
      'cd .. && find ./project/',
      'ls -R',
      'ls -RaF',
      'ls -lR',
      'ls -nR --time-style=full-iso',
      'ls -RC --quoting-style=shell-escape',
      'cd .. && ls -R project',
    ])
      await expectTreeOf(user, command, execFileSync('sh', ['-c', command], { cwd, encoding: 'utf8' }));
  });

  test('of tree, dir and others', async (t) => {
    const user = await withRule(t);
    for (const [name, text] of Object.entries(PRINTED)) await expectTreeOf(user, name, text);
  });

  test('and says which directory it took for the top, which one click changes', async (t) => {
    const user = await withRule(t);
    await user.paste('Paths', 'shop/secrets/prod.json\nshop/README.md');
    await eventually(user.notice, /Every path is inside shop\//);
    await user.click('Make it the top');
    await eventually(() => user.standing('secrets/prod.json'), 'hidden');
    await user.paste('Paths', 'src\nsrc/app.ts');
    await eventually(user.notice, /src\/ is taken as the project’s top/);
    await user.click('Keep it as a directory');
    await eventually(user.paths, ['src/', 'src/app.ts', '.agentsignore']);
  });

  test('and names the cause where it cannot', async (t) => {
    const user = await withRule(t);
    await user.paste('Paths', 'a/b\nsecrets\\prod.json');
    await user.page.keyboard.type('\nnotes.txt ');
    await eventually(
      async () => String(await user.problems()),
      /Line 2: only \/ separates.*Line 3: the space/s,
    );
    await user.click('Fix line 2');
    await eventually(() => user.standing('secrets/prod.json'), 'hidden');
    await user.paste(
      'Paths',
      windows(' Directory of C:\\shop', '', '01/04/2027  02:47 PM    <DIR>          src'),
    );
    await eventually(user.notice, /Paste the output of dir \/s \/b/);
    assert.equal(await user.standing('secrets/prod.json'), 'hidden');
  });

  test('and refuses those with other columns before the paths', async (t) => {
    const cwd = project(t, { files: Object.fromEntries(FILES.map((name) => [name, ''])) });
    const user = await withRule(t);
    await user.paste('Paths', FILES.join('\n'));
    for (const command of [
      'du -a',
      'find . -ls',
      'ls -lR --time-style=+%s',
      'git init -q && git status -s',
    ]) {
      await user.paste('Paths', execFileSync('sh', ['-c', command], { cwd, encoding: 'utf8' }));
      await eventually(user.notice, /other columns before its paths/);
      assert.deepEqual(await user.paths(), TREE, command);
      await user.click('Dismiss');
    }
  });

  test('and refuses names that are parted by commas', async (t) => {
    const cwd = project(t, { files: { a: '', b: '', 'secrets/prod.json': '' } });
    const user = await withRule(t);
    await user.paste('Paths', execFileSync('ls', ['-mR'], { cwd, encoding: 'utf8' }));
    await eventually(user.notice, /several names on a line/);
  });

  test('over an example, and says which ignore files judge them', async (t) => {
    const user = await visit(t);
    const inForce = user.page.getByRole('group', { name: 'The ignore files that apply' });
    assert.equal(await inForce.count(), 0);
    await user.paste('Paths', '.gitignore\na.log\napi/.gitignore\nnode_modules/x/.gitignore');
    await eventually(
      () => inForce.getByRole('button').allInnerTexts(),
      ['.agentsignore', '.gitignore', 'Drop the example’s rules', 'api/.gitignore'],
    );
    await user.click('Drop the example’s rules');
    await eventually(() => user.standing('a.log'), 'visible');
    assert.deepEqual(await user.lines(), ['One pattern a line, such as *.key']);
    await inForce.getByRole('button', { name: 'api/.gitignore' }).click();
    await eventually(user.tabs, ['Paths', '.agentsignore', 'api/.gitignore']);
  });
});
