// vscodeHost, in the web extension host of a real VS Code.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { startVscode } from '../support/code-server.mjs';
import { project, temporaryDirectory } from '../support/disk.mjs';
import { needs } from '../support/needs.mjs';

const FILES = {
  '.agentsignore': '*.key\nsecrets/\n/config/token.txt\n',
  '.gitignore': 'build/\n',
  'a.key': 'MARK',
  'secrets/plan.txt': 'MARK',
  'config/token.txt': 'MARK',
  'config/app.json': '{}\n',
  'build/out.js': 'needle\n',
  'src/main.js': 'one\r\nneedle\r\n',
  'src/.agentsignore': 'private.js\n',
  'src/private.js': 'needle MARK',
  'odd/100% #1?.txt': 'needle\n',
  'odd/clé [x].txt': 'needle\n',
};

const edit = (file, oldText, newText) => ['edit_file', { path: file, edits: [{ oldText, newText }] }];

/** Every path below a directory, with each file's text. */
function snapshot(directory) {
  const names = fs.readdirSync(directory, { recursive: true }).toSorted();
  const textOf = (file) => (fs.lstatSync(file).isFile() ? fs.readFileSync(file, 'utf8') : null);
  return Object.fromEntries(names.map((name) => [name, textOf(path.join(directory, name))]));
}

/**
 * Runs in the extension host. With `failing`, the disk is all but full: a write leaves half of its bytes and,
 * as in VS Code, reports success. The methods that `failing` names report the full disk.
 */
async function connect({ vscode, vscodeHost, createTools: create }, { directory, failing }) {
  const real = vscode.workspace.fs;
  const full = () => Promise.reject(new vscode.FileSystemError('Error: ENOSPC: no space left on device'));
  const faulty = failing && {
    ...real,
    writeFile: (uri, bytes) => real.writeFile(uri, bytes.slice(0, bytes.length / 2)),
    ...Object.fromEntries(failing.map((name) => [name, full])),
  };
  const folder = vscode.workspace.workspaceFolders[0].uri.with({ path: directory });
  const tools = await create(vscodeHost(faulty ? { workspace: { fs: faulty } } : vscode, folder));
  return (probe.toolsets ??= []).push(tools) - 1;
}

/** Runs in the extension host: a file system with no times, no copy, no rename and nothing but `files`. */
function provideFiles({ vscode }, { scheme, files, ignoresCase }) {
  const { FileSystemError, FileType } = vscode;
  const disk = new Map(Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)]));
  const stat = ({ path: asked }) => {
    const name = ignoresCase ? asked.toLowerCase() : asked;
    const isDirectory = [...disk.keys()].some((key) => key.startsWith(`${name}/`));
    if (!isDirectory && !disk.has(name)) throw FileSystemError.FileNotFound();
    return { type: isDirectory ? FileType.Directory : FileType.File, size: 0, ctime: 0, mtime: 0 };
  };
  const readDirectory = ({ path: parent }) => {
    const below = [...disk.keys()].filter((key) => key.startsWith(`${parent}/`));
    const names = new Set(below.map((key) => key.slice(parent.length + 1).split('/')[0]));
    return [...names].map((name) => [name, stat({ path: `${parent}/${name}` }).type]);
  };
  const refuse = () => Promise.reject(FileSystemError.NoPermissions());
  vscode.workspace.registerFileSystemProvider(scheme, {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => new vscode.Disposable(() => {}),
    stat,
    readDirectory,
    readFile: (uri) => disk.get(uri.path),
    writeFile: (uri, bytes) => void disk.set(uri.path, bytes),
    delete: (uri) => void disk.delete(uri.path),
    createDirectory: refuse,
    rename: refuse,
  });
}

test('vscodeHost in VS Code', needs('chromium', 'code-server'), async (suite) => {
  const vscode = await startVscode();
  suite.after(() => vscode.close());
  const { run } = await vscode.open(temporaryDirectory(suite));

  function toolsetAt(index) {
    const call = (name, args) =>
      run(({ toolsets }, [at, ...rest]) => toolsets[at].call(...rest), [index, name, args]);
    return {
      call,
      text: async (name, args) => (await call(name, args)).content[0].text,
      code: async (name, args) => (await call(name, args)).structuredContent?.code,
      guard: (method, ...args) =>
        run(({ toolsets }, [at, name, rest]) => toolsets[at].guard[name](...rest), [index, method, args]),
    };
  }
  const toolsOn = async (directory, failing) => toolsetAt(await run(connect, { directory, failing }));
  async function toolsOnVirtual(scheme, folder, files, ignoresCase) {
    await run(provideFiles, { scheme, files, ignoresCase });
    const index = await run(
      async ({ vscode: api, vscodeHost, createTools: create }, parts) => {
        const tools = await create(vscodeHost(api, api.Uri.from(parts)));
        return (probe.toolsets ??= []).push(tools) - 1;
      },
      { scheme, path: folder },
    );
    return toolsetAt(index);
  }

  await suite.test('every tool answers and leaves the disk as it does on nodeHost', async (t) => {
    const [here, there] = [project(t, { files: FILES }), project(t, { files: FILES })];
    const [tools, reference] = [await toolsOn(here), await createTools(nodeHost(), { cwd: there })];
    const calls = [
      ['list_directory', { path: '.' }],
      ['list_directory', { path: 'secrets' }],
      ['directory_tree', { path: '.' }],
      ['find_files', { path: '.', pattern: '*.{txt,key}' }],
      ['search_files_content', { path: '.', query: 'needle' }],
      ['search_files_content', { path: '.', query: 'MARK' }],
      ...[
        'odd/100% #1?.txt',
        'build/out.js',
        'a.key',
        'src/../a.key',
        '.agentsignore',
        'gone',
        'src',
        'src/main.js/x',
        '../x',
      ].map((file) => ['read_file', { path: file }]),
      ['read_multiple_files', { paths: ['src/private.js', 'odd/clé [x].txt'] }],
      ['write_file', { path: 'new/deep/file.txt', content: 'é\n' }],
      ['write_file', { path: 'config/app.json', content: '' }],
      ['write_file', { path: 'spare.txt', content: '' }],
      ...['spare.txt', 'a.key', 'gone', 'odd'].map((file) => ['delete_file', { paths: [file] }]),
      ['write_file', { path: 'other/b.key', content: 'x' }],
      ['write_file', { path: 'src/main.js/x', content: 'x' }],
      edit('src/main.js', 'one\nneedle', 'two\nneedle'),
      edit('src/main.js', 'absent', 'x'),
      ['create_directory', { paths: ['made/inner', 'src'] }],
      ['remove_directory', { paths: ['made'] }],
      ['remove_directory', { paths: ['made/inner'] }],
      ['remove_directory', { paths: ['config'] }],
      ['move_file', { source: 'config', destination: 'settings' }],
      ['move_file', { source: 'src/main.js', destination: 'config/app.json' }],
      ['move_file', { source: 'new', destination: 'moved/new' }],
    ];
    for (const [name, args] of calls) {
      const result = await tools.call(name, args);
      assert.deepEqual(result, await reference.call(name, args), `${name} ${JSON.stringify(args)}`);
      assert.doesNotMatch(result.content[0].text, /^[^"]*MARK/m);
    }
    assert.deepEqual(
      new Set(calls.map(([name]) => name)),
      new Set(reference.definitions.map(({ name }) => name)),
    );
    assert.deepEqual(snapshot(here), snapshot(there));
    assert.equal(snapshot(here)['moved/new/deep/file.txt'], 'é\n');
  });

  await suite.test('nothing is read, written or listed through a link', async (t) => {
    const symlinks = {
      alias: 'a.key',
      door: 'secrets',
      fine: 'config/app.json',
      dangling: 'new.key',
      loop: 'loop',
    };
    const directory = project(t, { files: FILES, symlinks });
    const before = snapshot(directory);
    const tools = await toolsOn(directory);
    for (const file of [...Object.keys(symlinks), 'door/plan.txt', 'door/new.txt', 'door/../a.txt']) {
      assert.equal(await tools.code('read_file', { path: file }), 'unresolvable', file);
      assert.equal(await tools.code('write_file', { path: file, content: 'x' }), 'unresolvable', file);
    }
    assert.equal(await tools.code('list_directory', { path: 'door' }), 'unresolvable');
    assert.equal(
      await tools.code('move_file', { source: 'door/plan.txt', destination: 'x' }),
      'unresolvable',
    );
    assert.equal(await tools.code('move_file', { source: 'alias', destination: 'x' }), 'unresolvable');
    assert.doesNotMatch(await tools.text('search_files_content', { path: '.', query: 'MAR' }), /MARK/);
    assert.deepEqual(
      (await tools.guard('walk')).filter((name) => name.split('/')[0] in symlinks),
      [],
    );
    assert.deepEqual(snapshot(directory), before);
  });

  await suite.test('a folder may be opened through a link', async (t) => {
    const directory = project(t, { files: FILES, symlinks: { '../shortcut': 'project' } });
    const tools = await toolsOn(path.join(directory, '../shortcut'));
    assert.deepEqual(await tools.guard('filter', ['a.key', 'config/app.json']), ['config/app.json']);
  });

  await suite.test('an ignore file that is a link refuses all that it applies to', async (t) => {
    const files = { 'rules.txt': 'x\n', 'sub/a.txt': '' };
    const tools = await toolsOn(project(t, { files, symlinks: { 'sub/.agentsignore': '../rules.txt' } }));
    assert.equal(await tools.code('read_file', { path: 'sub/a.txt' }), 'rules-unreadable');
  });

  await suite.test(
    'an ignore file above the folder applies, and the disk says whether case counts',
    async (t) => {
      const tools = await toolsOn(path.join(project(t, { files: FILES }), 'config'));
      assert.deepEqual(await tools.guard('filter', ['token.txt', 'TOKEN.txt', 'app.json']), [
        'TOKEN.txt',
        'app.json',
      ]);
    },
  );

  await suite.test('an edit to the rules counts even if it keeps their size and time', async (t) => {
    const directory = project(t, { files: { '.agentsignore': 'a\n' } });
    const rules = path.join(directory, '.agentsignore');
    fs.utimesSync(rules, 1000, 1000);
    const tools = await toolsOn(directory);
    assert.deepEqual(await tools.guard('filter', ['a', 'b']), ['b']);
    fs.writeFileSync(rules, 'b\n');
    fs.utimesSync(rules, 1000, 1000);
    assert.deepEqual(await tools.guard('filter', ['a', 'b']), ['a']);
  });

  await suite.test('a pipe hangs neither a search nor a read', async (t) => {
    const directory = project(t, { files: { 'a.txt': 'needle' } });
    execFileSync('mkfifo', [path.join(directory, 'pipe')]);
    const tools = await toolsOn(directory);
    assert.match(await tools.text('search_files_content', { path: '.', query: 'needle' }), /a\.txt/);
    assert.match(await tools.text('read_file', { path: 'pipe' }), /not a regular file/);
  });

  await suite.test("an edit keeps the file's mode and leaves nothing beside it", async (t) => {
    const directory = project(t, { files: { 'run.sh': 'old' } });
    fs.chmodSync(path.join(directory, 'run.sh'), 0o750);
    await (await toolsOn(directory)).call(...edit('run.sh', 'old', 'new'));
    assert.deepEqual(snapshot(directory), { 'run.sh': 'new' });
    assert.equal(fs.statSync(path.join(directory, 'run.sh')).mode & 0o777, 0o750);
  });

  await suite.test('a write that fills the disk changes nothing', async (t) => {
    const directory = project(t, { files: { 'run.sh': 'old' } });
    fs.chmodSync(path.join(directory, 'run.sh'), 0o750);
    for (const failing of [[], ['copy'], ['writeFile']]) {
      const tools = await toolsOn(directory, failing);
      for (const file of ['run.sh', 'new/file.txt'])
        assert.match(await tools.text('write_file', { path: file, content: 'new text' }), /disk is full/);
    }
    assert.deepEqual(snapshot(directory), { 'run.sh': 'old' });
    assert.equal(fs.statSync(path.join(directory, 'run.sh')).mode & 0o777, 0o750);
  });

  await suite.test('a write that cannot be undone says so, and keeps the old text', async (t) => {
    const directory = project(t, { files: { 'a.txt': 'old' } });
    const tools = await toolsOn(directory, ['rename']);
    assert.match(await tools.text('write_file', { path: 'a.txt', content: 'new text' }), /PartlyWritten/);
    assert.deepEqual(Object.values(snapshot(directory)), ['old', 'new ']);
  });

  await suite.test('edits made at once through two hosts all take effect', async (t) => {
    const letters = [...'abcdef'];
    const directory = project(t, { files: { 'list.txt': letters.join('') } });
    const toolsets = [await toolsOn(directory), await toolsOn(directory)];
    await Promise.all(
      letters.map((letter, at) => toolsets[at % 2].call(...edit('list.txt', letter, letter.toUpperCase()))),
    );
    assert.deepEqual(snapshot(directory), { 'list.txt': 'ABCDEF' });
  });

  await suite.test('a virtual file system can be listed, guarded and edited', async () => {
    const files = { '/repo/.agentsignore': '*.key', '/repo/a.key': 'MARK', '/repo/src/a.txt': 'old' };
    const tools = await toolsOnVirtual('memory', '/repo', files);
    assert.equal(await tools.code('read_file', { path: 'a.key' }), 'ignored');
    assert.equal(await tools.code(...edit('src/a.txt', 'old', 'new')), undefined);
    assert.match(await tools.text('read_file', { path: 'src/a.txt' }), /new/);
    assert.deepEqual(await tools.guard('walk'), ['src/', 'src/a.txt']);
  });

  await suite.test("a browser's local folder, with nothing available above it, is guarded", async (t) => {
    const visible = await run(
      async ({ vscode: { FileSystemError, Uri, workspace }, vscodeHost, connectGuard }, directory) => {
        const real = ({ path: name }) => workspace.workspaceFolders[0].uri.with({ path: name });
        const local = {
          stat: (uri) =>
            uri.path.startsWith(directory)
              ? workspace.fs.stat(real(uri))
              : Promise.reject(FileSystemError.Unavailable()),
          readFile: (uri) => workspace.fs.readFile(real(uri)),
        };
        const guard = await connectGuard(vscodeHost({ workspace: { fs: local } }, Uri.file(directory)));
        return guard.filter(['a.key', 'config/app.json']);
      },
      project(t, { files: FILES }),
    );
    assert.deepEqual(visible, ['config/app.json']);
  });

  await suite.test("a folder on a drive is judged by Windows' spellings", async () => {
    const files = {
      '/c:/repo/.agentsignore': '/src/a.key',
      '/c:/repo/src/a.key': 'MARK',
      '/c:/repo/src/a.txt': 'text',
    };
    const tools = await toolsOnVirtual('drive', '/c:/repo', files, true);
    for (const file of ['src\\a.key', 'C:\\repo\\SRC\\a.key.', 'src/a.key::$DATA'])
      assert.equal(await tools.code('read_file', { path: file }), 'ignored', file);
    assert.match(await tools.text('read_file', { path: 'C:\\repo\\src\\a.txt' }), /text/);
  });
});
