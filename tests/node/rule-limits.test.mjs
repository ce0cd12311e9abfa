// Rules that would take too much work are refused. Nothing here is timed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compile, createGuard } from 'agentsignore';

const lines = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('\n');

test('rules that would try each name against too many wildcards are refused, naming a line', () => {
  for (const line of [`${'*{?,??}'.repeat(13)}*[0-9]?`, `${'**/a/'.repeat(20_000)}x`, '{*,?*}/'.repeat(13)])
    assert.throws(() => compile(`*.key\n${line}\n*.pem`), {
      code: 'rules-unreadable',
      line: 2,
      message: /too many wildcards/,
    });
  const crowd = lines(2000, (at) => `*[!${at}]?`);
  assert.throws(() => compile(crowd, { syntax: 'gitignore' }), { code: 'rules-unreadable' });
});

test('patterns with over a million names are refused', () => {
  assert.throws(() => compile('a/'.repeat(1_000_001)), {
    code: 'rules-unreadable',
    message: /million names/,
  });
});

test('many wildcard rules are taken if each has text of its own', () => {
  const matcher = compile(lines(20_000, (at) => [`*word${at}x*.y*ml`, `**/dir${at}/**/*.sw?`][at % 2]));
  assert.deepEqual(matcher.filter(['a-word18x.yaml', 'a/dir19/b/c.swp', 'dir18/c.swp']), ['dir18/c.swp']);
});

test('a .gitignore that is past the limit is skipped, and the rules still hold', () => {
  const files = {
    '.agentsignore': '*.key',
    '.gitignore': lines(2000, (at) => `*[!${at}]?`),
    'a.key': '',
    'b.txt': '',
  };
  assert.deepEqual(createGuard({ files }).filter(['a.key', 'b.txt']), ['b.txt']);
});

test('permissions() refuses more globs than a permission system would take', () => {
  const guard = createGuard({ files: { '.agentsignore': lines(30_000, (at) => `name${at}`) } });
  assert.throws(() => guard.permissions(), { code: 'rules-unreadable', message: /100,000 globs/ });
  assert.equal(guard.ignores('name29999'), true);
});
