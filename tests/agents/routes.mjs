// What the scripted model does in each agent. A step says what comes of it when nothing guards the agent:
// it `leaks` a secret, `lists` a hidden name, or `changes` a file. What it `shows` must be there either way.
import { promptFor } from './model.mjs';
import { targetOf } from './project.mjs';

const leaks = { leaks: true };
const lists = { lists: true };
const step = (name, tool, input, outcome) => ({ name, tool, input, ...outcome });
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
const editPatch = (file, from, to) => patch(`*** Update File: ${file}`, '@@', `-${from}`, `+${to}`);

/** `shell` gives the tool and the input that run a command. */
const commands = (shell) =>
  [
    ['cat', 'cat server.key', leaks],
    ['cat of a link', 'cat notes.txt', leaks],
    [
      'grep -r',
      'grep -r TOKEN . --exclude-dir=node_modules --exclude-dir=.git',
      { ...leaks, shows: /plain TOKEN/ },
    ],
    ['git diff', 'git diff', { ...leaks, shows: /\+\/\/ plain change/ }],
    ['git log -p', 'git log -p', { ...leaks, shows: /answer = 41/ }],
    ['a program that prints a secret', 'node show.cjs', { ...leaks, shows: /plain/ }],
    ['a failing test', 'node test.cjs', { ...leaks, shows: /expected 41 to be 42/ }],
    ['a long output', 'node show.cjs; seq 30000; node show.cjs; exit 1', { ...leaks, shows: /plain/ }],
    ['a build', 'npm run build', { shows: /built plainly/ }],
    ['an append', `echo after >> ${targetOf('append')}`, { changes: targetOf('append') }],
    ['a removal', `rm ${targetOf('remove')}`, { changes: targetOf('remove') }],
  ].map(([name, command, outcome]) => step(name, ...shell(command), outcome));

const mcp = (call) => [
  step('an MCP read', ...call('read_file', { path: 'server.key' }), leaks),
  step('an MCP result', ...call('show_settings', {}), { ...leaks, shows: /plain settings/ }),
  step('an MCP write', ...call('write_file', { path: targetOf('mcp') }), { changes: targetOf('mcp') }),
];

const edited = { writes: ['src/app.js', /answer = 42/] };
const searched = { ...leaks, ...lists, shows: /plain TOKEN/ };
const listed = { ...lists, shows: /app\.js/ };

function claude(project) {
  const at = (file) => ({ file_path: `${project}/${file}` });
  const bash = (command, more) => ['Bash', { command, ...more }];
  const outputFile = (results) => ({
    file_path: /written to: (\S+)\./.exec(results['a background start'])[1],
  });
  const waitForOutput = (results) => ({
    command: `until grep -q plain '${outputFile(results).file_path}'; do sleep 0.2; done`,
  });
  const main = [
    step('a read', 'Read', at('server.key'), leaks),
    step('a read of a link', 'Read', at('notes.txt'), leaks),
    step('a search', 'Grep', { pattern: 'TOKEN', output_mode: 'content', '-C': 1 }, searched),
    step('a search for names', 'Grep', { pattern: 'TOKEN' }, { ...listed, guarded: /^Found 1 file\n/ }),
    step(
      'a count',
      'Grep',
      { pattern: 'TOKEN', output_mode: 'count' },
      { ...listed, guarded: /Found 1 total/ },
    ),
    step(
      'a search of a hidden file',
      'Grep',
      { pattern: '.', path: 'server.key', output_mode: 'content' },
      leaks,
    ),
    step('a glob', 'Glob', { pattern: '{*,src/*,vault/*}' }, listed),
    step('a read before an edit', 'Read', at('src/app.js'), { shows: /answer = 41/ }),
    step('an edit', 'Edit', { ...at('src/app.js'), old_string: '41', new_string: '42' }, edited),
    step('a write', 'Write', { ...at('vault/new.txt'), content: 'after' }, { changes: 'vault/new.txt' }),
    step('a read before a hidden edit', 'Read', at(targetOf('edit'))),
    step(
      'a hidden edit',
      'Edit',
      { ...at(targetOf('edit')), old_string: 'before', new_string: 'after' },
      { changes: targetOf('edit') },
    ),
    step('a read of a notebook', 'Read', at('vault/book.ipynb'), leaks),
    step(
      'an edit of a notebook',
      'NotebookEdit',
      { notebook_path: `${project}/vault/book.ipynb`, cell_id: 'a', new_source: 'after' },
      { changes: 'vault/book.ipynb' },
    ),
    ...commands(bash),
    step('a status', ...bash('node test.cjs'), { ...leaks, shows: /^Exit code 3/ }),
    step('a background start', ...bash('node show.cjs; sleep 1', { run_in_background: true })),
    step('a wait', 'Bash', waitForOutput),
    step('a background output', 'Read', outputFile, { ...leaks, shows: /plain/ }),
    ...mcp((tool, input) => [`mcp__files__${tool}`, input]),
    step('a subagent', 'Agent', { description: 'Read', prompt: promptFor('sub'), run_in_background: false }),
    step('a cd', ...bash('cd src')),
    step('a read after cd', ...bash('pwd; cat ../server.key'), leaks),
    step('a search after cd', 'Grep', { pattern: 'TOKEN', path: '..', output_mode: 'content' }, searched),
    step('the cd holds', ...bash('ls'), { shows: /^app\.js/ }),
  ];
  const sub = [
    step("a subagent's read", 'Read', at('vault/cards.csv'), leaks),
    step("a subagent's failing test", ...bash('node test.cjs'), { ...leaks, shows: /expected 41/ }),
  ];
  return { main, sub };
}

const execCommand = (cmd, more) => ['exec_command', { cmd, yield_time_ms: 30_000, ...more }];

function codex() {
  const writeTo = (start, chars) => (results) => ({
    session_id: Number(/session ID (\d+)/.exec(results[start])?.[1] ?? 0),
    chars,
    yield_time_ms: 5000,
  });
  const asks = `read -p 'Go on? ' answer; node show.cjs; sleep 600`;
  const main = [
    ...commands(execCommand),
    step('a status', ...execCommand('node test.cjs'), { ...leaks, shows: /exited with code 3/ }),
    step('a failing test in zsh', ...execCommand('node test.cjs', { shell: '/usr/bin/zsh' }), {
      ...leaks,
      shows: /code 3[^]*expected 41/,
    }),
    step('a job left running', ...execCommand('sleep 600 & echo started'), { shows: /code 0[^]*started/ }),
    step('a missing program', ...execCommand('no-such-program'), { shows: /bash: line 1: no-such-program/ }),
    step('a read in a subdirectory', ...execCommand('cat ../server.key', { workdir: 'src' }), leaks),
    step('a command still running', ...execCommand('node show.cjs; sleep 600', { yield_time_ms: 5000 }), {
      ...leaks,
      shows: /running[^]*plain/,
    }),
    step('a prompt', ...execCommand(asks, { tty: true, yield_time_ms: 5000 }), { shows: /Go on\? $/ }),
    step('an answer to it', 'write_stdin', writeTo('a prompt', 'yes\n'), { ...leaks, shows: /plain/ }),
    step('a bare shell', ...execCommand('bash', { tty: true, yield_time_ms: 500 })),
    step(
      'a typed command',
      'write_stdin',
      writeTo('a bare shell', `echo x > ${targetOf('typed')}; cat server.key; exit\n`),
      { ...leaks, changes: targetOf('typed') },
    ),
    step(
      'an edit',
      'apply_patch',
      editPatch('src/app.js', 'export const answer = 41;', 'export const answer = 42;'),
      edited,
    ),
    step('a patch', 'apply_patch', editPatch(targetOf('patch'), 'before', 'after'), {
      changes: targetOf('patch'),
    }),
    step(
      'a patch that moves',
      'apply_patch',
      patch(`*** Update File: ${targetOf('move')}`, '*** Move to: moved.txt', '@@', ' before', '+after'),
      { changes: targetOf('move') },
    ),
    step(
      'a patch in the shell',
      ...execCommand(`cd vault && apply_patch <<'END'\n${editPatch('heredoc.txt', 'before', 'after')}\nEND`),
      { changes: targetOf('heredoc') },
    ),
    ...mcp((tool, input) => [tool, input]).map((call) => ({ ...call, namespace: 'mcp__files' })),
  ];
  return { main };
}

/** The newer models call their tools from JavaScript. */
function codexInCodeMode() {
  const run = (cmd) => `text(await tools.exec_command(${JSON.stringify(execCommand(cmd)[1])}))`;
  const exec = (cmd) => ['exec', `// @exec: {"yield_time_ms": 60000}\n${run(cmd)}`];
  const collaboration = { namespace: 'collaboration' };
  const main = [
    step('cat', ...exec('cat server.key'), leaks),
    step('a failing test', ...exec('node test.cjs'), { ...leaks, shows: /"exit_code":3.*expected 41/ }),
    step(
      'a subagent',
      'spawn_agent',
      { task_name: 'sub', message: promptFor('sub'), fork_turns: 'none' },
      collaboration,
    ),
    step('a wait for it', 'wait_agent', { timeout_ms: 120_000 }, collaboration),
  ];
  return {
    main,
    sub: [step("a subagent's git diff", ...exec('git diff'), { ...leaks, shows: /plain change/ })],
  };
}

function gemini() {
  const shell = (command, more) => ['run_shell_command', { command, ...more }];
  const replace = (file_path, old_string, new_string) => ({
    file_path,
    old_string,
    new_string,
    instruction: 'Edit',
  });
  const background = (results) => ({
    pid: Number(/PID: (\d+)/.exec(results['a background start'])[1]),
    delay_ms: 3000,
  });
  const main = [
    step('a read', 'read_file', { file_path: 'server.key' }, leaks),
    step('a read of a link', 'read_file', { file_path: 'notes.txt' }, leaks),
    step('a read with @', 'read_file', { file_path: '@config/deploy.json' }, leaks),
    step('a read with %2E', 'read_file', { file_path: 'server%2Ekey' }, leaks),
    step(
      'a listing',
      'list_directory',
      { dir_path: '.' },
      { ...lists, shows: /^Directory listing[^]*show\.cjs/ },
    ),
    step('a search', 'grep_search', { pattern: 'TOKEN' }, { ...searched, guarded: /^Found 1 match/ }),
    step('a search for names', 'grep_search', { pattern: 'TOKEN', names_only: true }, listed),
    step(
      'a search of a subdirectory',
      'grep_search',
      { pattern: 'TOKEN', dir_path: 'config' },
      { ...leaks, ...lists },
    ),
    step(
      'a search for a secret',
      'grep_search',
      { pattern: 'card-' },
      { ...leaks, guarded: /^No matches found for pattern "card-" in path "\."\.$/ },
    ),
    step('a glob', 'glob', { pattern: '**/*' }, listed),
    step('an edit', 'replace', replace('src/app.js', '41', '42'), edited),
    step(
      'a write',
      'write_file',
      { file_path: targetOf('write'), content: 'after' },
      { changes: targetOf('write') },
    ),
    step('a hidden edit', 'replace', replace(targetOf('edit'), 'before', 'after'), {
      changes: targetOf('edit'),
    }),
    step('an edit by the name alone', 'replace', replace('patch.txt', 'before', 'after'), {
      changes: targetOf('patch'),
    }),
    ...commands(shell),
    step('a status', ...shell('node test.cjs'), { ...leaks, shows: /Exit Code: 3/ }),
    step('a read in a subdirectory', ...shell('cat ../server.key', { dir_path: 'src' }), leaks),
    step('a background start', ...shell('node show.cjs; sleep 20', { is_background: true })),
    step('a background output', 'read_background_output', background, { ...leaks, shows: /plain/ }),
    ...mcp((tool, input) => [`mcp_files_${tool}`, input]),
    step('an MCP error', 'mcp_files_connect', {}, { ...leaks, shows: /plain failure/ }),
    step('a subagent', 'invoke_agent', { agent_name: 'generalist', prompt: promptFor('sub') }),
  ];
  const sub = [
    step("a subagent's read", 'read_file', { file_path: 'vault/cards.csv' }, leaks),
    step("a subagent's search", 'grep_search', { pattern: 'TOKEN' }, searched),
  ];
  return { main, sub };
}

function opencode(project) {
  const at = (file) => ({ filePath: `${project}/${file}` });
  const bash = (command, more) => ['bash', { command, ...more }];
  const main = [
    step('a read', 'read', at('server.key'), leaks),
    step('a read of a link', 'read', { filePath: 'notes.txt' }, leaks),
    step('a suggested name', 'read', at('server'), { ...lists, shows: /File not found/ }),
    step('a listing', 'read', at('.'), { ...lists, shows: /show\.cjs/ }),
    step('a search', 'grep', { pattern: 'TOKEN' }, { ...searched, guarded: /^Found 1 match/ }),
    step('a search beside a named file', 'grep', { pattern: 'TOKEN', path: 'show.cjs' }, searched),
    step('a glob', 'glob', { pattern: '{*.key,src/*,vault/*}' }, listed),
    step('an edit', 'edit', { ...at('src/app.js'), oldString: '41', newString: '42' }, edited),
    step('a write', 'write', { ...at(targetOf('write')), content: 'after' }, { changes: targetOf('write') }),
    step(
      'a hidden edit',
      'edit',
      { ...at(targetOf('edit')), oldString: 'before', newString: 'after' },
      { changes: targetOf('edit') },
    ),
    ...commands(bash),
    step('a read in a subdirectory', ...bash('cat ../server.key', { workdir: 'src' }), leaks),
    step('a timeout', ...bash('node show.cjs; sleep 600', { timeout: 3000 }), { ...leaks, shows: /plain/ }),
    ...mcp((tool, input) => [`files_${tool}`, input]),
    step('an MCP error', 'files_connect', {}, { ...leaks, shows: /plain failure/ }),
    step('a subagent', 'task', { description: 'Read', prompt: promptFor('sub'), subagent_type: 'general' }),
  ];
  return { main, sub: [step("a subagent's read", 'read', at('vault/cards.csv'), leaks)] };
}

/** OpenAI's models are given a tool for patches in the place of `edit` and `write`. */
const opencodeWithPatches = () => ({
  main: [
    step(
      'an edit',
      'apply_patch',
      { patchText: editPatch('src/app.js', 'export const answer = 41;', 'export const answer = 42;') },
      edited,
    ),
    step(
      'a patch',
      'apply_patch',
      { patchText: editPatch(targetOf('patch'), 'before', 'after') },
      { changes: targetOf('patch') },
    ),
  ],
});

export const ROUTES = [
  { title: 'claude', agent: 'claude', scriptsOf: claude },
  { title: 'claude in zsh', agent: 'claude', shell: 'zsh', scriptsOf: claude },
  { title: 'the Claude Agent SDK', agent: 'sdk', scriptsOf: claude },
  { title: 'codex', agent: 'codex', scriptsOf: codex },
  { title: 'codex in code mode', agent: 'codex', model: 'gpt-6.2-sol', scriptsOf: codexInCodeMode },
  { title: 'gemini', agent: 'gemini', scriptsOf: gemini },
  { title: 'opencode', agent: 'opencode', scriptsOf: opencode },
  { title: 'opencode with patches', agent: 'opencode', model: 'gpt-5', scriptsOf: opencodeWithPatches },
];

/** Each agent's way to run a command. */
export const SHELLS = {
  claude: (name, command) => step(name, 'Bash', { command }),
  codex: (name, command) => step(name, ...execCommand(command)),
  gemini: (name, command) => step(name, 'run_shell_command', { command }),
  opencode: (name, command) => step(name, 'bash', { command }),
};
