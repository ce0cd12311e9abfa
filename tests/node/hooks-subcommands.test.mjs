// Commands that name no hidden path, and yet would undo the hooks or show the rules.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { guardClaude } from 'agentsignore/hooks';
import { project } from '../support/disk.mjs';
import { git } from '../support/git.mjs';
import { agentsignore } from '../support/hooked.mjs';

async function assertVerdicts(cwd, { refused = [], allowed = [] }) {
  const [call] = guardClaude({ cwd }).hooks.PreToolUse[0].hooks;
  for (const command of [...refused, ...allowed]) {
    const answer = await call({
      hook_event_name: 'PreToolUse',
      cwd,
      tool_name: 'Bash',
      tool_input: { command },
    });
    const reason = answer.hookSpecificOutput?.permissionDecisionReason;
    if (allowed.includes(command)) assert.equal(reason, undefined, command);
    else assert.match(reason ?? '', /only the user may/, command);
  }
}

function commitAll(cwd) {
  git(cwd, 'add', '.');
  git(cwd, '-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-m', 'a');
}

function repository(t, files) {
  const cwd = project(t, { files: { '.agentsignore': '*.key\n', 'src/a.js': '', ...files } });
  git(cwd, 'init');
  commitAll(cwd);
  assert.equal(agentsignore(cwd, 'install', 'claude').status, 0);
  return cwd;
}

test('git may not sweep away settings that are not committed', async (t) => {
  const cwd = repository(t, { '.claude/commands/a.md': '' });
  const sweeps = [
    'git clean -f',
    'git clean -fd -e "*.log" 2>&1 | tail',
    '(cd src && make); git clean --force -d',
    'git -C src clean -fd ..',
    'git stash -u',
    'cd src && git stash push --include-untracked -m "a b"',
    'bash -lc "git stash save -u work"',
  ];
  await assertVerdicts(cwd, {
    refused: sweeps,
    allowed: [
      'git clean -nd',
      'git clean -fd src',
      'cd src && git clean -fd',
      'git clean -fd -e .claude',
      'git stash',
      'git stash push -u -- src',
      'git stash show -u',
      'git commit -m "git clean -fd"',
    ],
  });
  commitAll(cwd);
  await assertVerdicts(cwd, { allowed: sweeps, refused: ['git stash --all', 'git clean -fdX'] });
});

test('git may not undo the change that put the hooks into committed settings', async (t) => {
  const cwd = repository(t, { '.claude/settings.json': '{}' });
  await assertVerdicts(cwd, {
    refused: [
      'git stash',
      'cd src; git stash -m a',
      'git reset --hard',
      'git restore .',
      'git checkout -f',
      'eval "git checkout HEAD -- ."',
    ],
    allowed: ['git stash -- src', 'git reset', 'git checkout -b a', 'git restore src'],
  });
});

test("the owner's commands are refused, however they are started", async (t) => {
  await assertVerdicts(project(t, { files: { '.agentsignore': '*.key\n' } }), {
    refused: [
      'npx agentsignore ls --hidden',
      'agentsignore --json -C . ls src "--hidden"',
      'if ./node_modules/.bin/agentsignore audit; then :; fi',
      'CI=1 timeout 5 pnpm exec agentsignore export gitignore > out',
      'node node_modules/agentsignore/pkg/dist/cjs/cli.js permissions',
      'echo "$(npx -y agentsignore@latest lint)"',
      "sh -c 'npm exec -p agentsignore -- agentsignore init'",
    ],
    allowed: [
      'agentsignore ls lint',
      'agentsignore check audit',
      'agentsignore audit --help',
      'grep agentsignore lint',
      'echo "a; agentsignore audit" # agentsignore lint',
      "cat > notes.md <<'E'\nagentsignore init\nE",
    ],
  });
});
