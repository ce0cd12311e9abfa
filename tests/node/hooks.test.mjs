// The hooks, on events in the forms that the real agents send. tests/agents runs those agents.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { guardClaude } from 'agentsignore/hooks';
import { project } from '../support/disk.mjs';
import { addPackage, cli, runHook } from '../support/hooked.mjs';

const SECRET = 'tok_Kx93fTq20LmA';
const LAYOUT = {
  files: {
    '.agentsignore': '*.key\nvault/\n/config/live.json\n',
    '.claude/settings.json': '"agentsignore"',
    '.gitignore': '*.log',
    'a.key': `TOKEN=${SECRET}\n`,
    'a-1-b:2:c.key': 'x',
    a: 'x',
    'config/live.json': '{}',
    'run.log': '',
    'vault/x.txt': 'x',
    'src/.agentsignore': '*.tmp',
    'src/app.js': 'x',
  },
  symlinks: { link: 'a.key' },
};

const hook = (agent, cwd, event, flags = '--format=1') =>
  runHook(`"${process.execPath}" "${cli}" hook ${agent} ${flags}`, event, { cwd });

/** Claude's hooks in this process, which is quicker. */
function claudeIn(cwd, options) {
  const [call] = guardClaude({ cwd, ...options }).hooks.PreToolUse[0].hooks;
  const answer = async (event) => (await call({ cwd, ...event })).hookSpecificOutput;
  return {
    refusal: async (tool_name, tool_input, more) =>
      (await answer({ hook_event_name: 'PreToolUse', tool_name, tool_input, ...more }))
        ?.permissionDecisionReason,
    result: async (tool_name, tool_input, tool_response) => {
      const output = await answer({ hook_event_name: 'PostToolUse', tool_name, tool_input, tool_response });
      return output && JSON.parse(JSON.stringify(output.updatedToolOutput));
    },
  };
}

test('a call is refused by any argument that names a hidden path, as it was written', async (t) => {
  const cwd = project(t, LAYOUT);
  const { refusal } = claudeIn(cwd);
  assert.equal(await refusal('Read', { file_path: 'link' }), 'path "link" is excluded by .agentsignore');
  for (const [tool, input] of [
    ['Read', { file_path: `${cwd}/a.key ` }],
    ['Write', { file_path: 'new.key' }],
    ['Grep', { pattern: 'x', path: 'vault' }],
    ['Glob', { pattern: '*', path: 'vault' }],
    ['Monitor', { command: 'tail -f a.key' }],
    ['Bash', { command: 'apply_patch <<E\n*** Begin Patch\n*** Delete File: a.key\n*** End Patch\nE' }],
    ['mcp__x__read_multiple_files', { paths: ['a', 'a.key'] }],
    ['mcp__x__upload', { items: [{ localFilePath: 'a.key' }] }],
    ['mcp__x__fetch', { uri: pathToFileURL(`${cwd}/a.key`).href }],
    ['mcp__x__move_file', { source: 'config', destination: 'settings' }],
    ['mcp__x__delete_file', { path: 'config' }],
    ['mcp__x__run', { command: 'cat a.key' }],
  ])
    assert.ok(await refusal(tool, input), JSON.stringify(input));
});

test('ordinary calls get no answer, and so no approval', async (t) => {
  const cwd = project(t, LAYOUT);
  const [call] = guardClaude({ cwd }).hooks.PreToolUse[0].hooks;
  for (const [tool_name, tool_input] of [
    ['Read', { file_path: 'run.log' }],
    ['Write', { file_path: 'new.js', content: 'a.key' }],
    ['Grep', { pattern: 'a.key' }],
    ['Bash', { command: 'git commit -m "Explain agentsignore uninstall"' }],
    ['Bash', { command: 'npm install agentsignore && npx agentsignore check install.md' }],
    ['WebFetch', { url: 'https://example.com/vault/a.key' }],
    ['mcp__x__search', { query: 'a.key', path: '.' }],
    ['mcp__x__make', { target: 'vault', file: 'x'.repeat(3000), url: 'data:text/plain,x' }],
    ['constructor', null],
  ])
    assert.deepEqual(
      await call({ hook_event_name: 'PreToolUse', cwd, tool_name, tool_input }),
      {},
      tool_name,
    );
});

test('the settings may be read, and not changed', async (t) => {
  const { refusal } = claudeIn(project(t, { ...LAYOUT, symlinks: { alias: '.claude' } }));
  for (const file_path of ['.claude/settings.json', 'alias/settings.local.json', '.codex/config.toml'])
    assert.match(await refusal('Write', { file_path }), /only the user may change/);
  for (const command of [
    'echo {} > .claude/settings.json',
    'sed -i s/a/b/ .claude/settings.json',
    'cp a .claude/settings.json',
    'rm -rf .claude',
    'mv .claude old',
    'agentsignore -C . install claude',
    'cd src && npx -y agentsignore uninstall claude',
  ])
    assert.match((await refusal('Bash', { command })) ?? command, /only the user may/);
  assert.equal(await refusal('Read', { file_path: '.claude/settings.json' }), undefined);
  assert.equal(await refusal('Write', { file_path: '.claude/commands/x.md' }), undefined);
  for (const command of [
    'cat .claude/settings.json',
    'git add .claude',
    'cp -r .claude copy',
    'mkdir -p .claude/skills',
  ])
    assert.equal(await refusal('Bash', { command }), undefined, command);
});

test("a cd into a directory with rules of its own does not set the project's aside", (t) => {
  const cwd = project(t, { files: { ...LAYOUT.files, 'src/b.key': '' } });
  for (const file_path of ['b.key', 'b.tmp']) {
    const event = { hook_event_name: 'PreToolUse', tool_name: 'Read', tool_input: { file_path } };
    assert.equal(
      hook('claude', path.join(cwd, 'src'), event).answer.hookSpecificOutput.permissionDecision,
      'deny',
    );
  }
});

test('searches lose their hidden hits and those counts, and keep what git ignores', async (t) => {
  const { result } = claudeIn(project(t, LAYOUT));
  const filenames = ['a.key', 'run.log', 'link', '.agentsignore', 'vault/x.txt'];
  assert.deepEqual(await result('Glob', {}, { filenames, numFiles: 5, totalMatches: 5 }), {
    filenames: ['run.log'],
    numFiles: 1,
  });
  const content =
    'a.key:1:x\n--\na:1:see a.key:1\n--\na-1-b:2:c.key:1:x\n--\nsrc/app.js-1-x\n--\nvault/x.txt-2-x';
  assert.deepEqual(await result('Grep', {}, { mode: 'content', content, numLines: 9, totalLines: 9 }), {
    mode: 'content',
    content: 'a:1:see a.key:1\n--\nsrc/app.js-1-x',
    numLines: 3,
  });
  assert.deepEqual(
    await result('Grep', {}, { mode: 'count', content: 'a.key:3\na:2', numFiles: 2, numMatches: 5 }),
    {
      mode: 'count',
      content: 'a:2',
      numFiles: 1,
      numMatches: 2,
    },
  );
  assert.equal(await result('Glob', {}, { filenames: ['a'], numFiles: 1, totalMatches: 1 }), undefined);
});

test("an unknown tool's result keeps its shape and its pictures, and loses its secrets", async (t) => {
  const { result } = claudeIn(project(t, LAYOUT));
  const picture = { type: 'image', mimeType: 'image/png', data: 'AAAA' };
  assert.deepEqual(
    await result('mcp__x__y', {}, [{ type: 'text', text: `is ${SECRET}`, n: 1 }, picture, { data: SECRET }]),
    [
      { type: 'text', text: 'is [hidden by .agentsignore]', n: 1 },
      picture,
      { data: '[hidden by .agentsignore]' },
    ],
  );
  assert.equal(await result('mcp__x__y', {}, [{ type: 'text', text: 'plain' }]), undefined);
});

test('a hook that cannot judge blocks, and says why', (t) => {
  const cwd = project(t, LAYOUT);
  const read = { hook_event_name: 'PreToolUse', tool_name: 'Read', tool_input: { file_path: 'a' } };
  const blocks = ({ status, stderr }, cause) => {
    assert.equal(status, 2);
    assert.match(stderr, cause);
  };
  blocks(hook('claude', cwd, { ...read, hook_event_name: 'Later' }), /no hook for the event "Later"/);
  blocks(hook('claude', cwd, { hook_event_name: 'PreToolUse' }), /names no tool/);
  blocks(hook('claude', cwd, read, '--format=2'), /later version/);
  blocks(hook('clod', cwd, read), /one of claude, codex/);
  blocks(
    spawnSync(process.execPath, [cli, 'hook', 'codex'], { cwd, input: SECRET, encoding: 'utf8' }),
    /as JSON, on standard input\n$/,
  );
  const search = {
    tool_name: 'grep_search',
    tool_input: {},
    tool_response: { llmContent: 'Hits:\na.key 1 x' },
  };
  blocks(hook('gemini', cwd, { hook_event_name: 'AfterTool', ...search }), /not in a form/);

  fs.writeFileSync(path.join(cwd, '.agentsignore'), 'a\0b');
  for (const agent of ['claude', 'codex', 'gemini', 'opencode']) blocks(hook(agent, cwd, read), /line 1/);
  const ran = { ...read, hook_event_name: 'PostToolUse', tool_response: { type: 'text', text: SECRET } };
  const { updatedToolOutput } = hook('claude', cwd, ran).answer.hookSpecificOutput;
  assert.equal(updatedToolOutput.type, 'text');
  assert.match(updatedToolOutput.text, /^agentsignore: .*line 1/);
  assert.throws(() => guardClaude({ cwd }), { code: 'rules-unreadable' });
});

test('the hooks for the SDK take the options of a guard, and block when the rules break', async (t) => {
  const cwd = project(t, LAYOUT);
  const { refusal } = claudeIn(cwd, { extraRules: '*.js' });
  assert.ok(await refusal('Read', { file_path: 'src/app.js' }));
  fs.writeFileSync(path.join(cwd, '.agentsignore'), 'a\0b');
  assert.ok(await refusal('Read', { file_path: 'a' }));
});

test('codex refuses a shell that would be typed into, and no other', (t) => {
  const cwd = project(t, LAYOUT);
  const decision = (command) =>
    hook('codex', cwd, { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }).answer
      .decision;
  for (const command of ['bash', 'cd src && /bin/zsh -l']) assert.equal(decision(command), 'block');
  for (const command of ['bash build.sh', 'echo ls | sh', 'bash --version', 'git push'])
    assert.equal(decision(command), undefined);
});

/** What Claude Code gives its shell for a command. */
const scriptFor = (options, command) => `${fs.readFileSync(options.env.CLAUDE_ENV_FILE, 'utf8')}\n${command}`;

test('a command keeps its status, its bytes and its standard error, and loses its secrets', (t) => {
  const cwd = project(t, LAYOUT);
  const required = createRequire(import.meta.url)('agentsignore/hooks').guardClaude({ cwd });
  const run = (command, options = guardClaude({ cwd })) => {
    const { status, stdout } = spawnSync('bash', ['-c', scriptFor(options, command)], {
      cwd,
      encoding: 'latin1',
    });
    return [status, stdout];
  };
  assert.deepEqual(run(`echo "is ${SECRET}" > /dev/stderr; exit 7`, required), [
    7,
    'is [hidden by .agentsignore]\n',
  ]);
  assert.deepEqual(run(`printf 'a\\377\\0b'`), [0, 'a\xff\0b']);
  assert.deepEqual(run(`printf tok_Kx93; sleep 0.4; echo fTq20LmA`), [0, '[hidden by .agentsignore]\n']);
  assert.deepEqual(run(`trap 'echo bye' EXIT; set -e; true & wait; false; echo no`), [1, 'bye\n']);
  assert.deepEqual(run('exec echo agentsignore-end'), [0, 'agentsignore-end\n']);
  assert.deepEqual(run(scriptFor(required, 'echo once')), [0, 'once\n']);
  assert.equal(run('seq 200000 | tail -n 100000')[1].length, 700_000);
});

test('a command ends while a job that it started runs on, whose output is redacted too', async (t) => {
  const cwd = project(t, LAYOUT);
  const job = `(while [ -e a ]; do sleep 0.1; done; echo "late ${SECRET}") & echo early; exit 4`;
  const shell = spawn('bash', ['-c', scriptFor(guardClaude({ cwd }), job)], { cwd });
  let output = '';
  shell.stdout.on('data', (chunk) => (output += chunk));
  const closed = once(shell, 'close');
  assert.equal((await once(shell, 'exit'))[0], 4);
  fs.rmSync(path.join(cwd, 'a'));
  await closed;
  assert.equal(output, 'early\nlate [hidden by .agentsignore]\n');
});

test('a command may remove the package, and does not run without it', (t) => {
  const cwd = project(t, LAYOUT);
  const hooks = path.join(addPackage(cwd), '../hooks.js');
  const script = scriptFor(
    createRequire(hooks)(hooks).guardClaude({ cwd }),
    `rm -r node_modules; echo ${SECRET}; echo >> ran`,
  );
  const run = () => spawnSync('bash', ['-c', script], { cwd, encoding: 'utf8' });
  assert.equal(run().stdout, '[hidden by .agentsignore]\n');
  assert.notEqual(run().status, 0);
  assert.equal(fs.readFileSync(path.join(cwd, 'ran'), 'utf8'), '\n');
});
