import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/shell.mjs';
import { project, temporaryDirectory, writeLayout } from '../support/disk.mjs';
import { checkIgnore, git } from '../support/git.mjs';
import { addGlobalPackage, addPackage, agentsignore, installedCommand, runHook } from '../support/hooked.mjs';

const { parse } = createRequire(path.join(root, 'package.json'))('jsonc-parser');

const RULES = { '.agentsignore': '*.key\n', 'a.key': 'TOKEN=tok_Kx93fTq20LmA\n', 'src/app.js': '' };
const HOOKED = ['claude', 'codex', 'gemini', 'opencode'];
const COPIES = {
  cursor: '.cursorignore',
  cline: '.clineignore',
  roo: '.rooignore',
  aider: '.aiderignore',
  windsurf: '.codeiumignore',
  jetbrains: '.aiignore',
};
const ALL = [...HOOKED, ...Object.keys(COPIES)];

const read = (cwd, file) => fs.readFileSync(path.join(cwd, file), 'utf8');

/** Every path below, with a file's contents. */
const snapshot = (cwd) =>
  Object.fromEntries(
    fs
      .readdirSync(cwd, { recursive: true })
      .map((name) => [name, fs.statSync(path.join(cwd, name)).isFile() && read(cwd, name)]),
  );

function succeed(cwd, ...args) {
  const { status, stdout, stderr } = agentsignore(cwd, ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

const outcomes = (cwd, ...args) => JSON.parse(succeed(cwd, ...args, '--json')).map(({ outcome }) => outcome);

const catEvent = (agent, file) => ({
  hook_event_name: agent === 'gemini' ? 'BeforeTool' : 'PreToolUse',
  tool_name: agent === 'gemini' ? 'run_shell_command' : 'Bash',
  tool_input: { command: `cat ${file}` },
});

function assertRefuses(command, agent, file, options) {
  const { status, answer, stderr } = runHook(command, catEvent(agent, file), options);
  assert.equal(status, 0, stderr);
  assert.match(JSON.stringify(answer ?? ''), /"(deny|block)"/);
}

test('install changes nothing when run again, names no absolute path, and uninstall leaves no trace', (t) => {
  const cwd = project(t, { files: RULES });
  const before = snapshot(cwd);
  assert.deepEqual(new Set(outcomes(path.join(cwd, 'src'), 'install', ...ALL)), new Set(['created']));
  const installed = snapshot(cwd);
  assert.ok('.claude/settings.json' in installed);
  for (const place of [cwd, root, process.execPath]) assert.ok(!JSON.stringify(installed).includes(place));
  assert.deepEqual(new Set(outcomes(cwd, 'install', ...ALL)), new Set(['unchanged']));
  assert.deepEqual(snapshot(cwd), installed);
  assert.equal(outcomes(path.join(cwd, 'src'), 'uninstall').length, ALL.length);
  assert.deepEqual(snapshot(cwd), before);
  assert.equal(succeed(cwd, 'uninstall'), 'Nothing was installed.\n');
});

const OWN_HOOK = '{ "matcher": "x", "hooks": [{ "type": "command", "command": "agentsignore lint" }] }';
const SETTINGS = {
  plain: '{\n  "model": "x"\n}\n',
  'on one line': '{"model":"x","list":[1,2]}',
  'with comments': `// top\n{\n  /* why */\n  "model": "x" // last\n}\n// end\n`,
  'with only a comment inside': '{\n  // nothing yet\n}\n',
  'with a BOM, CRLF and tabs': '\ufeff{\r\n\t"model": "x" // é\r\n}\r\n',
  'with trailing commas': `{\n  "hooks": {\n    "BeforeTool": [\n      ${OWN_HOOK},\n    ],\n  },\n}\n`,
  "with the user's hooks": `{\n    "hooks": {\n        "BeforeTool": [${OWN_HOOK}] // mine\n    },\n    "context": { "fileName": "A.md" }\n}`,
  'with the tree on': '{ "context": { "includeDirectoryTree": true } }',
  'that are an empty file': '',
  'that are only a comment': '// later\r\n\r\n',
  'that are an empty object': '{}',
  'with empty objects': '{\n  "hooks": { },\n  "context": {}\n}\n',
  'with empty lists': '{ "hooks": { "BeforeTool": [], "AfterTool": [/* none */], "Other": [] } }',
  'with the tree off already': '{\n  "context": { "includeDirectoryTree": false }\n}\n',
};

for (const [name, text] of Object.entries(SETTINGS)) {
  test(`settings ${name} keep all that they hold, and come back byte for byte`, (t) => {
    const file = '.gemini/settings.json';
    const cwd = project(t, { files: { ...RULES, [file]: text } });
    succeed(cwd, 'install');
    const installed = read(cwd, file);
    const errors = [];
    const { hooks, context } = parse(installed.replace('\ufeff', ''), errors, { allowTrailingComma: true });
    assert.deepEqual(errors, []);
    assert.equal(context.includeDirectoryTree, false);
    for (const event of ['BeforeTool', 'AfterTool'])
      assert.equal(hooks[event].at(-1).hooks[0].name, 'agentsignore');
    assert.equal(/(?<!\r)\n/.test(installed), !text.includes('\r\n'));
    assert.deepEqual(outcomes(cwd, 'install'), ['unchanged']);
    succeed(cwd, 'uninstall', 'gemini');
    assert.equal(read(cwd, file), text);
  });
}

test('files that were there come back byte for byte, however little they held', (t) => {
  const files = {
    '.codex/hooks.json': '{}\n',
    '.claude/settings.json': '{ "hooks": { "PostToolUse": [] } }',
    '.claude/settings.local.json': '{\n}',
    '.claude/.gitignore': 'cache',
    '.rooignore': '',
    '.cursorignore': 'dist',
    '.clineignore': 'a\r\nb',
    '.aiderignore': '\ufeff',
    '.aiignore': '\n',
  };
  const cwd = project(t, { files: { ...RULES, ...files }, directories: ['.git'] });
  const before = snapshot(cwd);
  succeed(cwd, 'install', ...ALL);
  assert.deepEqual(new Set(outcomes(cwd, 'install', ...ALL)), new Set(['unchanged']));
  assert.deepEqual(JSON.parse(succeed(cwd, 'audit', '--json')), []);
  succeed(cwd, 'install', ...ALL, '--inherit');
  succeed(cwd, 'uninstall');
  assert.deepEqual(snapshot(cwd), before);
});

test('uninstall keeps what the user has added beside the hooks', (t) => {
  const cwd = project(t, { files: RULES });
  succeed(cwd, 'install', 'claude');
  const settings = JSON.parse(read(cwd, '.claude/settings.json'));
  const mine = { type: 'command', command: 'true' };
  settings.hooks.PreToolUse[0].hooks.push(mine);
  settings.hooks.PostToolUse.push({ hooks: [mine] });
  writeLayout(cwd, { files: { '.claude/settings.json': JSON.stringify({ ...settings, model: 'x' }) } });
  succeed(cwd, 'uninstall');
  assert.deepEqual(JSON.parse(read(cwd, '.claude/settings.json')), {
    hooks: { PreToolUse: [{ hooks: [mine] }], PostToolUse: [{ hooks: [mine] }] },
    model: 'x',
  });
});

test("at the top of a repository, Claude Code's personal settings get the hooks too, and stay out of git", (t) => {
  const files = { ...RULES, '.claude/settings.local.json': '{\n  "model": "x"\n}\n' };
  const cwd = project(t, { files });
  git(cwd, 'init');
  const before = snapshot(cwd);
  assert.deepEqual(outcomes(cwd, 'install'), ['created', 'updated', 'created']);
  assert.equal(
    git(cwd, 'ls-files', '-o', '--exclude-standard', '.claude'),
    '.claude/.gitignore\n.claude/settings.json\n',
  );
  const hooksIn = (file) => JSON.parse(read(cwd, file)).hooks;
  assert.deepEqual(hooksIn('.claude/settings.local.json'), hooksIn('.claude/settings.json'));
  succeed(cwd, 'uninstall', 'claude');
  assert.deepEqual(snapshot(cwd), before);
});

test('settings that cannot be parsed get an error that names the cause, and nothing is changed', (t) => {
  for (const [text, cause] of [
    ['{\n  "a": 1\n  "b": 2\n}', /line 3 is not valid JSON \(comma expected\)/],
    ['[]', /must hold a JSON object/],
    ['{ "hooks": [] }', /"hooks" must be an object/],
    ['{ "hooks": { "PreToolUse": {} } }', /"hooks.PreToolUse" must be an array/],
    ['{ "hooks": {}, "hooks": {} }', /"hooks" is set twice/],
    [Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
  ]) {
    const cwd = project(t, { files: { ...RULES, '.claude/settings.json': text } });
    const before = snapshot(cwd);
    const { status, stderr } = agentsignore(cwd, 'install', 'codex', 'claude');
    assert.equal(status, 2);
    assert.match(stderr, /\.claude\/settings\.json: /);
    assert.match(stderr, cause);
    assert.deepEqual(snapshot(cwd), before);
  }
});

test('settings that are a link stay one', (t) => {
  const files = { ...RULES, 'dotfiles/claude.json': '{}\n' };
  const cwd = project(t, { files, symlinks: { '.claude/settings.json': '../dotfiles/claude.json' } });
  succeed(cwd, 'install');
  assert.ok(fs.lstatSync(path.join(cwd, '.claude/settings.json')).isSymbolicLink());
  assert.match(read(cwd, 'dotfiles/claude.json'), /hook claude/);
  succeed(cwd, 'uninstall');
  assert.equal(read(cwd, '.claude/settings.json'), '{}\n');
});

test('with no agent named, install takes those that the project shows signs of, and says what is left to do', (t) => {
  const cwd = project(t, { files: { ...RULES, 'CLAUDE.md': '' }, directories: ['.codex', '.cursor'] });
  const printed = succeed(cwd, 'install');
  assert.deepEqual(printed.match(/^\w+(?=:)/gm), ['claude', 'codex', 'cursor']);
  assert.doesNotMatch(printed, /Take the/);
  assert.match(printed, /trust both hooks in \/hooks/);
  writeLayout(cwd, { files: { '.claude/settings.json': '{ "disableAllHooks": true }' } });
  assert.match(succeed(cwd, 'install', 'claude'), /Set disableAllHooks to false/);
});

test('install says when an agent would not load its settings', (t) => {
  const text = '\ufeff{ "a": [1,] } // why';
  const files = { '.claude/settings.json': text, '.codex/hooks.json': text, '.gemini/settings.json': text };
  const reports = JSON.parse(succeed(project(t, { files: { ...RULES, ...files } }), 'install', '--json'));
  assert.deepEqual(
    reports.map(({ steps }) => steps.join().match(/(?<=Take the ).*?(?= out)/g)),
    [
      ['comments', 'trailing commas'],
      ['byte order mark', 'comments', 'trailing commas'],
      ['byte order mark', 'trailing commas'],
    ],
  );
});

test('install says what it lacks', (t) => {
  const cwd = project(t, { files: RULES });
  assert.match(agentsignore(cwd, 'install').stderr, /no sign of an agent; name any of claude, /);
  assert.match(agentsignore(cwd, 'install', 'clod').stderr, /unknown agent "clod"/);
  assert.match(agentsignore(project(t), 'install', 'claude').stderr, /"agentsignore init" writes one/);
  assert.match(
    agentsignore(cwd, 'install', 'claude', '--file-name=.agentsignore', '--file-name=a"b').stderr,
    /only letters/,
  );
  assert.match(agentsignore(cwd, 'install', 'claude').stderr, /until this package is installed/);
  addPackage(cwd);
  assert.equal(agentsignore(cwd, 'install', 'claude').stderr, '');
});

test("a copy of the rules goes after the user's own lines, follows the rules, and hides the same under git", (t) => {
  const own = '\ufeff# mine\r\n!a.key\r\ndist/\r\n';
  const cwd = project(t, { files: { ...RULES, 'src/.agentsignore': 'local.json', '.cursorignore': own } });
  succeed(cwd, 'install', ...Object.keys(COPIES));
  assert.equal(
    read(cwd, '.cursorignore').replaceAll('\r', ''),
    `${own.replaceAll('\r', '')}\n${read(cwd, '.aiignore')}`,
  );
  fs.appendFileSync(path.join(cwd, '.agentsignore'), 'vault\\\n');
  assert.match(agentsignore(cwd, 'audit').stdout, /\.cursorignore/);
  assert.deepEqual(new Set(outcomes(cwd, 'install')), new Set(['updated']));
  assert.doesNotMatch(agentsignore(cwd, 'audit').stdout, /\.cursorignore/);

  const repository = project(t, { files: { '.gitignore': read(cwd, '.cursorignore') } });
  git(repository, 'init');
  const paths = ['a.key', 'src/local.json', 'vault/x', '.agentsignore', 'dist/x', 'local.json'];
  const isIgnored = checkIgnore(repository, paths).map(
    (rule) => rule !== undefined && rule.pattern[0] !== '!',
  );
  assert.deepEqual(isIgnored, [true, true, true, true, true, false]);
  succeed(cwd, 'uninstall');
  assert.equal(read(cwd, '.cursorignore'), own);
});

test('a block that has lost a marker is left for the user', (t) => {
  const text = '# BEGIN agentsignore v1\n*.key\nmine\n';
  const cwd = project(t, { files: { ...RULES, '.rooignore': text } });
  assert.match(agentsignore(cwd, 'install', 'roo').stderr, /\.rooignore: /);
  assert.equal(read(cwd, '.rooignore'), text);
});

for (const agent of ['claude', 'codex', 'gemini']) {
  test(`${agent}'s command finds the package wherever it is, and blocks without it`, (t) => {
    const above = path.join(temporaryDirectory(t), `Ann's "work" $HOME`);
    const cwd = writeLayout(path.join(above, 'my app'), { files: RULES });
    succeed(cwd, 'install', agent);
    const command = installedCommand(cwd, agent);
    const inside = { cwd: path.join(cwd, 'src'), env: { CLAUDE_PROJECT_DIR: cwd } };

    const missing = runHook(command, catEvent(agent, 'app.js'), inside);
    assert.equal(missing.status, 2);
    assert.match(missing.stderr, /Blocked, since agentsignore is missing/);

    const bin = addGlobalPackage(path.join(temporaryDirectory(t), 'npm prefix'));
    assertRefuses(command, agent, '../a.key', { ...inside, bin: [bin] });
    // As pnpm, Volta and asdf install a command.
    const shim = `#!/bin/sh\nexec "${bin}/agentsignore" "$@"\n`;
    const shims = writeLayout(temporaryDirectory(t), { files: { agentsignore: shim } });
    fs.chmodSync(path.join(shims, 'agentsignore'), 0o755);
    assertRefuses(command, agent, '../a.key', { ...inside, bin: [shims] });

    const hoisted = addPackage(above);
    assertRefuses(command, agent, '../a.key', inside);
    for (const crash of ['throw new Error("crash")', 'setTimeout(() => null.x)', '(']) {
      fs.writeFileSync(hoisted, crash);
      assert.equal(runHook(command, catEvent(agent, 'app.js'), inside).status, 2);
    }
  });
}

test('--file-name and --inherit go into the hooks', (t) => {
  const above = project(t, {
    files: { '.agentsignore': 'outer', 'app/.agentsignore': '#', 'app/.aiexclude': 'named' },
  });
  const cwd = path.join(above, 'app');
  addPackage(cwd);
  succeed(cwd, 'install', 'claude');
  assert.equal(
    runHook(installedCommand(cwd, 'claude'), catEvent('claude', 'outer named'), { cwd }).answer,
    undefined,
  );
  succeed(cwd, 'install', 'claude', '--inherit', '--file-name', '.agentsignore', '--file-name', '.aiexclude');
  assert.equal(JSON.parse(read(cwd, '.claude/settings.json')).hooks.PreToolUse.length, 1);
  for (const file of ['outer', 'named'])
    assertRefuses(installedCommand(cwd, 'claude'), 'claude', file, { cwd });
});

// Projects have committed these files. Never change the fixture: a new format gets a new one.
test('what format 1 wrote still works, and can be upgraded and taken out', async (t) => {
  const stored = JSON.parse(read(root, 'tests/node/install-format-1.json'));
  const files = Object.fromEntries(Object.entries(stored).map(([file, lines]) => [file, lines.join('\n')]));
  const cwd = project(t, { files: { ...RULES, ...files } });
  addPackage(cwd);
  for (const agent of ['claude', 'codex', 'gemini'])
    assertRefuses(installedCommand(cwd, agent), agent, 'a.key', { cwd });

  const copy = path.join(cwd, '.opencode/plugins/copy.mjs');
  fs.writeFileSync(copy, files['.opencode/plugins/agentsignore.js']);
  const plugin = await (await import(pathToFileURL(copy))).AgentsIgnore({ directory: cwd });
  fs.rmSync(copy);
  await assert.rejects(
    plugin['tool.execute.before']({ tool: 'read' }, { args: { filePath: 'a.key' } }),
    /excluded/,
  );
  const output = { output: RULES['a.key'] };
  await plugin['tool.execute.after']({ tool: 'bash', args: {} }, output);
  const state = { status: 'error', error: RULES['a.key'] };
  await plugin['experimental.chat.messages.transform']({}, { messages: [{ parts: [{ tool: 'x', state }] }] });
  for (const text of [output.output, state.error]) assert.match(text, /\[hidden by \.agentsignore\]/);

  const upgraded = project(t, { files: { ...RULES, ...files } });
  const fresh = project(t, { files: RULES });
  for (const place of [upgraded, fresh]) succeed(place, 'install', ...HOOKED, 'cursor');
  assert.deepEqual(snapshot(upgraded), snapshot(fresh));
  succeed(cwd, 'uninstall');
  assert.deepEqual(fs.readdirSync(cwd).toSorted(), ['.agentsignore', 'a.key', 'node_modules', 'src']);
});
