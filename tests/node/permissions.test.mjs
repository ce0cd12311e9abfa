import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { createGuard } from 'agentsignore';
import { rounds, seeded } from '../support/seeded.mjs';

const globsOf = (rules) =>
  createGuard({ files: { '.agentsignore': rules } })
    .permissions()
    .filter(({ tool, source }) => tool === 'read_file' && source);

test('a pattern gives the globs for where it applies, and for what is below', () => {
  const globs = (rules) => globsOf(rules).map(({ glob }) => glob);
  assert.deepEqual(globs('*.crt'), ['*.crt', '*.crt/*']);
  assert.deepEqual(globs('token'), ['token', 'token/*', '*/token', '*/token/*']);
  assert.deepEqual(globs('/conf/token'), ['conf/token', 'conf/token/*']);
});

test('a later ! line makes a rule inexact, unless it cannot meet it', () => {
  const [crt] = globsOf('*.crt\n!ca.crt\n!*.md');
  assert.deepEqual(crt, {
    rule: 'read_file:path=*.crt',
    tool: 'read_file',
    glob: '*.crt',
    exact: false,
    except: ['ca.crt'],
    source: { file: '.agentsignore', line: 1 },
  });
  assert.equal(globsOf('*.crt\n!*.md')[0].exact, true);
});

test('the tools that take a list get paths=, and no rule comes twice', () => {
  const rules = createGuard({ files: { '.agentsignore': 'a\na\n/a' } })
    .permissions()
    .map(({ rule }) => rule);
  assert.ok(rules.includes('read_multiple_files:paths=a') && rules.includes('edit_file:path=.agentsignore'));
  assert.equal(new Set(rules).size, rules.length);
});

const NAMES = ['a', 'b', 'ab', 'a.x', '.x', 'b.y'];
const PIECES = [...NAMES, '*', '*.x', 'a*', '*b*', '**', '?', '[ab]', 'a?', '.*', '{a,b}'];
const asRegex = (glob) => new RegExp(`^${glob.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`);

test('each hidden path is denied, and an exact rule denies nothing that is allowed', () => {
  const random = seeded(7);
  const line = () =>
    random.pick(['', '', '', '/', '!']) +
    random.some(1, 3, () => random.pick(PIECES)).join('/') +
    random.pick(['', '', '/']);
  const counts = { hidden: 0, exactlyDenied: 0 };
  for (let round = 0; round < rounds(300); round += 1) {
    const files = {
      '/p/.agentsignore': random.some(1, 4, line).join('\n'),
      '/p/b/a/.agentsignore': random.some(0, 2, line).join('\n'),
    };
    const cwd = random.pick(['/p', '/p', '/p/a', '/p/b']);
    const guard = createGuard({ files, directories: [cwd], cwd, ignoreCase: false });
    const permissions = guard.permissions();
    for (const tool of ['read_file', 'list_directory']) {
      const rules = permissions
        .filter((rule) => rule.tool === tool)
        .map((rule) => [asRegex(rule.glob), rule]);
      for (let attempt = 0; attempt < 60; attempt += 1) {
        const name = path.relative(cwd, `/p/${random.some(1, 4, () => random.pick(NAMES)).join('/')}`);
        if (name === '') continue;
        const denying = rules.filter(([regex]) => regex.test(name)).map(([, rule]) => rule);
        const isHidden = !guard.check(tool, name).allowed;
        const isExactlyDenied = denying.some(({ exact }) => exact);
        const message = JSON.stringify({ files, cwd, tool, name, denying });
        assert.ok(isHidden ? denying.length > 0 : !isExactlyDenied, message);
        counts.hidden += isHidden;
        counts.exactlyDenied += isExactlyDenied;
      }
    }
  }
  assert.ok(counts.hidden > 3000 && counts.exactlyDenied > 1000, JSON.stringify(counts));
});
