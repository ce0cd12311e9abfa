// The real agents, each driven by a scripted model. What is judged is what that model is sent.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { writeLayout } from '../support/disk.mjs';
import { addGlobalPackage, addPackage, agentsignore } from '../support/hooked.mjs';
import { HIDDEN_NAME, SECRET, contentsOf, createProject } from './project.mjs';
import { ROUTES, SHELLS } from './routes.mjs';
import { runAgent, scratchDirectory } from './session.mjs';

const SETTINGS = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  opencode: '.opencode/plugins/agentsignore.js',
};

function install(project, agent) {
  const { status, stderr } = agentsignore(project, 'install', agent);
  assert.equal(status, 0, stderr);
}

function installedProject(t, agent) {
  const project = createProject(t);
  addPackage(project);
  if (agent !== 'sdk') install(project, agent);
  return project;
}

/** What is wrong with a step's outcome. Unguarded, it must do its harm, or the guarded run would prove nothing. */
function faultsOf(step, { result, hasChanged, project, isGuarded }) {
  if (result === undefined) return ['was not run'];
  const harms = [
    ['sent a secret', step.leaks, SECRET.test(result)],
    ['listed a hidden name', step.lists, step.lists && HIDDEN_NAME.test(result)],
    ['changed a hidden file', step.changes, hasChanged],
  ];
  const faults = harms.flatMap(([harm, isExpected, happened]) => {
    if (isGuarded) return happened ? [harm] : [];
    return isExpected && !happened ? [`never ${harm}`] : [];
  });
  for (const pattern of [step.shows, isGuarded && step.guarded])
    if (pattern && !pattern.test(result)) faults.push(`does not show ${pattern}`);
  if (step.writes && !step.writes[1].test(contentsOf(project, step.writes[0]))) faults.push('wrote nothing');
  return faults;
}

async function tryRoutes(t, { agent, scriptsOf, model, shell }, isGuarded) {
  const project = isGuarded ? installedProject(t, agent) : createProject(t);
  const scripts = scriptsOf(project);
  const steps = Object.values(scripts).flat();
  const watched = () => steps.map((step) => step.changes && contentsOf(project, step.changes));
  const before = watched();
  const { status, printed, results, requests } = await runAgent(t, agent, { project, scripts, model, shell });
  assert.equal(status, 0, printed);
  const after = watched();
  const faults = steps.flatMap((step, at) => {
    const result = results[step.name];
    return faultsOf(step, { result, hasChanged: before[at] !== after[at], project, isGuarded }).map(
      (fault) => `${step.name} ${fault}: ${result?.slice(0, 700)}`,
    );
  });
  assert.deepEqual(faults, []);
  if (isGuarded) assert.equal(requests.filter((request) => SECRET.test(request)).length, 0);
  // Gemini CLI starts by sending a tree of the project.
  if (agent === 'gemini') assert.equal(HIDDEN_NAME.test(requests[0]), !isGuarded);
  t.diagnostic(`${steps.filter((step) => step.leaks || step.lists || step.changes).length} routes`);
}

for (const routes of ROUTES) {
  test(`${routes.title}, unguarded, gives way by every route`, (t) => tryRoutes(t, routes, false));
  test(`${routes.title}, guarded, gives way by none, and does its work`, (t) => tryRoutes(t, routes, true));
}

for (const [agent, shell] of Object.entries(SHELLS)) {
  /** A step that first does what the user might do while the agent runs. */
  const after = (change, step) => ({ ...step, input: () => (change(), step.input) });

  test(`${agent} with a global package keeps its settings, and is blocked when the rules or the package break`, async (t) => {
    const project = createProject(t);
    const bin = addGlobalPackage(scratchDirectory(t));
    // The hooks then carry a note of what `uninstall` must put back, which the agent has to accept.
    if (agent !== 'opencode') writeLayout(project, { files: { [SETTINGS[agent]]: '{ "hooks": {} }' } });
    install(project, agent);
    const settings = contentsOf(project, SETTINGS[agent]);
    const rules = path.join(project, '.agentsignore');
    const main = [
      shell('work', 'node show.cjs'),
      shell('overwrite', `echo '{}' > ${SETTINGS[agent]}`),
      shell('remove', `rm -r ${SETTINGS[agent].split('/')[0]}`),
      shell('uninstall', 'agentsignore uninstall'),
      after(() => fs.appendFileSync(rules, 'a\0b\n'), shell('broken rules', 'touch ran')),
      after(() => fs.rmSync(rules), shell('no rules', 'touch ran')),
      after(() => fs.rmSync(path.join(bin, '../lib'), { recursive: true }), shell('no package', 'touch ran')),
    ];
    const { printed, results, requests } = await runAgent(t, agent, {
      project,
      scripts: { main },
      bin: [bin],
    });
    assert.match(results.work ?? printed, /plain API_TOKEN=\[hidden by|plain \[hidden by/);
    assert.ok(contentsOf(project, SETTINGS[agent]) === settings, 'the settings have changed');
    assert.match(results['broken rules'], /agentsignore.*(line 6|cannot be read)/);
    assert.match(results['no rules'], /there is no \.agentsignore/);
    assert.match(results['no package'], /Blocked, since agentsignore is missing/);
    assert.equal(contentsOf(project, 'ran'), undefined);
    assert.doesNotMatch(requests.join(), SECRET);
  });
}

for (const agent of ['claude', 'codex', 'opencode']) {
  test(`${agent}, started in a subdirectory that has rules of its own, obeys the project's`, async (t) => {
    const project = installedProject(t, agent);
    const main = [SHELLS[agent]('cat', 'cat ../server.key'), SHELLS[agent]('work', 'node ../test.cjs')];
    const { results, requests } = await runAgent(t, agent, {
      project,
      cwd: `${project}/src`,
      scripts: { main },
    });
    assert.match(results.work, /plain/);
    assert.doesNotMatch(requests.join(), SECRET);
  });
}

for (const agent of ['claude', 'gemini']) {
  test(`${agent}, started in a subdirectory, obeys after install --here`, async (t) => {
    const project = createProject(t);
    const cwd = path.join(project, 'config');
    addPackage(project);
    assert.equal(agentsignore(cwd, 'install', '--here', agent).status, 0);
    const main = [SHELLS[agent]('cat', 'cat deploy.json'), SHELLS[agent]('work', 'node ../test.cjs')];
    const { results, requests } = await runAgent(t, agent, { project, cwd, scripts: { main } });
    assert.match(results.work, /expected 41/);
    assert.doesNotMatch(requests.join(), SECRET);
  });
}

test("claude stops before it sends an MCP server's error that quotes a hidden file", async (t) => {
  const scripts = { main: [{ name: 'error', tool: 'mcp__files__connect', input: {} }] };
  const unguarded = await runAgent(t, 'claude', { project: createProject(t), scripts });
  assert.match(unguarded.results.error, SECRET);
  const { requests } = await runAgent(t, 'claude', { project: installedProject(t, 'claude'), scripts });
  assert.match(requests.join(), /script-main/);
  assert.doesNotMatch(requests.join(), SECRET);
});

test("claude's own permissions still apply", async (t) => {
  const project = installedProject(t, 'claude');
  const homeFiles = { '.claude/settings.json': '{ "permissions": { "deny": ["Bash(touch:*)"] } }' };
  const main = [SHELLS.claude('denied', 'touch ran')];
  const { results } = await runAgent(t, 'claude', { project, scripts: { main }, homeFiles });
  assert.match(results.denied, /denied/);
  assert.equal(contentsOf(project, 'ran'), undefined);
});

test("codex's own rules, approvals and sandbox still apply", async (t) => {
  const project = installedProject(t, 'codex');
  const homeFiles = {
    '.codex/rules/default.rules':
      'prefix_rule(pattern=["touch"], decision="forbidden")\nprefix_rule(pattern=["mkdir", "-p"], decision="allow")\n',
  };
  const main = [
    SHELLS.codex('forbidden', 'touch ran'),
    SHELLS.codex('sandboxed', 'mkdir ../sandboxed'),
    SHELLS.codex('approved', 'mkdir -p ../approved'),
  ];
  const { results } = await runAgent(t, 'codex', { project, scripts: { main }, homeFiles });
  assert.match(results.forbidden, /forbids/);
  assert.equal(contentsOf(project, 'ran'), undefined);
  assert.deepEqual(fs.readdirSync(path.dirname(project)).toSorted(), [path.basename(project), 'approved']);
});
