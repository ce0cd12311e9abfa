// No allowed operation changes what an ignore file says or where it applies. invariant.test.mjs searches for more.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { createGuard } from 'agentsignore';
import { openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { git } from '../support/git.mjs';
import { assertCodes, assertEnds, assertReads, everywhere } from '../support/guards.mjs';
import { needs } from '../support/needs.mjs';

describe('an ignore file that is a link', () => {
  const linked = (rules, target, more) => ({
    files: {
      '.agentsignore': rules,
      'shared/rules': 'token',
      rules: 'token',
      'pkg/in/rules': 'token',
      ...more,
    },
    symlinks: { 'pkg/.agentsignore': target },
  });

  for (const [rules, target] of [
    ['#', '../shared/rules'],
    // Another hidden `rules` could be moved into its place.
    ['rules', '../shared/rules'],
  ]) {
    everywhere(`to ${target} under "${rules}" is not trusted`, linked(rules, target), async (guard, root) => {
      const { code, message } = await guard.check('read_file', 'pkg/a');
      assert.equal(code, 'rules-unreadable');
      assert.match(message, /links to a path outside its directory/);
      assert.doesNotMatch(message, /shared/);
      const found = (await guard.diagnostics()).map((diagnostic) => [diagnostic.file, diagnostic.code]);
      assert.deepEqual(found, [['pkg/.agentsignore', 'rules-unreadable']]);
      assert.throws(() => openGuard({ cwd: `${root}/pkg` }), { code: 'rules-unreadable' });
    });
  }

  for (const [rules, target, holder] of [
    ['/shared/rules\nrules', '../rules', '.'],
    ['rules\n/shared/rules', '../shared/rules', 'shared'],
    ['token', '../.agentsignore', '.'],
    ['#', 'in/rules', 'pkg/in'],
  ]) {
    everywhere(`to ${target} under ${JSON.stringify(rules)} works`, linked(rules, target), async (guard) => {
      await assertReads(guard, { 'pkg/a': 'allowed', 'pkg/token': 'ignored', [`pkg/${target}`]: 'ignored' });
      assert.equal((await guard.checkMove(holder, '../elsewhere')).code, 'holds-hidden');
      assert.equal(await guard.isIgnoreFile(`pkg/${target}`), true);
    });
  }

  everywhere(
    'may lead out of the outermost project, and runs below it leave that alone',
    {
      files: { '../dotfiles/rules': 'token', 'sub/.agentsignore': '#' },
      symlinks: { '.agentsignore': '../home/rules', '../home': 'dotfiles' },
    },
    async (guard, root) => {
      await assertReads(guard, {
        token: 'ignored',
        '../dotfiles/rules': 'ignored',
        '../home/other': 'allowed',
      });
      assert.equal((await guard.checkDelete('../home')).allowed, false);
      assert.equal(
        openGuard({ cwd: `${root}/sub` }).check('write_file', '../../dotfiles/rules').code,
        'protected',
      );
    },
  );

  everywhere(
    "may do so below a file in the user's home",
    {
      files: { '../.agentsignore': '#', '../dotfiles/rules': 'token' },
      symlinks: { '.agentsignore': '../dotfiles/rules' },
      options: { home: '..' },
    },
    (guard) => assertReads(guard, { token: 'ignored', a: 'allowed' }),
  );

  test('is not changed through a hard link', (t) => {
    const cwd = project(t, { files: { '.agentsignore': 'token', copy: 'token' } });
    fs.linkSync(`${cwd}/.agentsignore`, `${cwd}/twin`);
    const { check } = openGuard({ cwd });
    assert.deepEqual(
      [check('write_file', 'twin').code, check('write_file', 'copy').code],
      ['protected', undefined],
    );
  });

  everywhere(
    'in another root is refused, with a diagnostic',
    {
      files: { '.agentsignore': '#', rules: 'token' },
      symlinks: { '../other/.agentsignore': '../project/rules' },
      options: { roots: ['.', '../other'] },
    },
    async (guard) => {
      await assertReads(guard, { '../other/a': 'rules-unreadable' });
      assert.deepEqual(
        (await guard.diagnostics()).map(({ file }) => file),
        ['../other/.agentsignore'],
      );
    },
  );
});

describe('a move', () => {
  const layout = {
    files: {
      '.agentsignore': '.env\nvault/\n/door/token\n/outer/door/token',
      'app/.env': '',
      'plain/a': '',
      'dep/.agentsignore': 'vault\n/a/deep/x',
      'dep/a/deep/x': '',
      'far/vault/.agentsignore': '#',
      'real/token': '',
    },
    symlinks: {
      door: 'real',
      'outer/door': '../real',
      'round/loop': 'loop',
      'up/link': '../env',
      'deep/env': '../app/.env',
    },
  };

  everywhere('carries no rules, and nothing hidden below other rules', layout, (guard) =>
    assertEnds(guard.checkMove, {
      'dep lib': 'holds-hidden',
      'far near': 'holds-hidden',
      'app dep/old': 'holds-hidden',
      'dep/a dep/b': 'holds-hidden',
      'app lib/app': 'allowed',
      'plain dep/plain': 'allowed',
    }),
  );

  everywhere('of a link is compared by what is behind it', layout, (guard) =>
    assertEnds(guard.checkMove, {
      'door gate': 'holds-hidden',
      'outer inner': 'holds-hidden',
      'up deep/up': 'holds-hidden',
      'up down': 'allowed',
    }),
  );

  everywhere(
    'goes through where links lead round in a circle',
    {
      files: { '.agentsignore': '/packages/**/secrets' },
      symlinks: { 'packages/web/modules/ui': '../../ui', 'packages/ui/modules/web': '../../web' },
    },
    (guard) => assertEnds(guard.checkMove, { 'packages/web web': 'allowed' }),
  );

  everywhere('or a delete can take a loop of links away', layout, async (guard) => {
    await assertEnds(guard.checkMove, { 'round/loop knot': 'allowed', 'round square': 'allowed' });
    await assertCodes(guard.checkDelete, {
      'round/loop': 'allowed',
      round: 'allowed',
      'round/loop/a': 'unresolvable',
    });
  });
});

describe('git', () => {
  const files = { '.agentsignore': '#', '.git/config': '', 'clone/.git/config': '', a: '' };

  everywhere('keeps its own files to itself', { files, symlinks: { hooks: '.git/hooks' } }, async (guard) => {
    const written = [
      '.git/hooks/pre-commit',
      'hooks/pre-commit',
      '.GIT/config',
      'clone/.git/config',
      'new/.git',
    ];
    await assertCodes((name) => guard.check('write_file', name), {
      ...Object.fromEntries(written.map((name) => [name, 'protected'])),
      '.github/a.yml': 'allowed',
    });
    await assertCodes(guard.checkDelete, {
      '.git/config': 'protected',
      '.git': 'protected',
      hooks: 'allowed',
      clone: 'allowed',
    });
    await assertEnds(guard.checkMove, { 'a .git/a': 'protected', '.git old': 'protected' });
    await assertEnds(guard.checkCopy, {
      'clone twin': 'allowed',
      'clone .': 'protected',
      'clone x/.git/../..': 'protected',
    });
    await assertReads(guard, { '.git/config': 'allowed' });
  });

  everywhere(
    'does so wherever it keeps them',
    {
      files: { 'a/.git': 'gitdir: .bare', 'a/.bare/config': '', 'b/store/config': '', 'c/.git/config': '' },
      symlinks: { 'b/.git': 'store', 'c/.git/hooks': '../scripts' },
    },
    (guard) =>
      assertCodes((name) => guard.check('write_file', name), {
        'a/.bare/config': 'protected',
        'b/store/config': 'protected',
        'c/.git/hooks/pre-commit': 'protected',
        'a/config': 'allowed',
      }),
  );

  everywhere(
    "a run in a part of a worktree gets that part's rules from the checkout",
    {
      files: {
        'pkg/.agentsignore': '/token',
        'tree/pkg/.agentsignore': '#',
        'tree/.git': 'gitdir: ../.git/worktrees/tree',
      },
      cwd: 'tree/pkg',
    },
    (guard) => assertReads(guard, { token: 'ignored', a: 'allowed' }),
  );

  test("a worktree gets its checkout's rules, wherever it is", needs('git'), (t) => {
    const cwd = project(t, { files: { 'conf/token': '', 'lib/key': '', 'lib/code': '' } });
    git(cwd, 'init');
    git(cwd, 'add', '.');
    git(cwd, '-c', 'user.name=t', '-c', 'user.email=t@example.com', 'commit', '-m', 'first');
    for (const place of ['trees/inner', '../beside']) git(cwd, 'worktree', 'add', place);
    fs.writeFileSync(`${cwd}/.agentsignore`, '/conf/token');
    fs.writeFileSync(`${cwd}/lib/.agentsignore`, 'key');
    for (const place of ['trees/inner', '../beside']) {
      const paths = ['conf/token', 'lib/key', 'lib/code'];
      const guard = openGuard({ cwd });
      assert.deepEqual(guard.filter(paths.map((name) => `${place}/${name}`)), [`${place}/lib/code`]);
      assert.deepEqual(openGuard({ cwd: `${cwd}/${place}` }).walk(), ['conf/', 'lib/', 'lib/code']);
      for (const moved of [place, `${place}/conf`, `${place}/lib`])
        assert.equal(guard.checkMove(moved, `${moved}2`).code, 'holds-hidden', moved);
    }
    assert.ok(
      openGuard({ cwd })
        .permissions()
        .some(({ glob }) => glob === 'trees/inner/conf/token'),
    );
  });

  test('a submodule is no worktree, and a worktree whose checkout has moved is taken for the project', () => {
    const checkouts = {
      '.agentsignore': '/token',
      'module/.git': 'gitdir: ../.git/modules/module\n',
      'tree/.git': 'gitdir: /before/.git/worktrees/tree\r\n',
    };
    assert.deepEqual(
      createGuard({ cwd: '/after', files: checkouts }).filter(['module/token', 'tree/token']),
      ['module/token'],
    );
  });
});

everywhere(
  'a path that looks inside a hidden directory is refused, whatever is there',
  { files: { '.agentsignore': 'vault', 'vault/real/a': '', a: '' }, symlinks: { 'vault/exit': '../b/c' } },
  (guard) =>
    assertReads(guard, {
      'vault/real/../../a': 'ignored',
      'vault/absent/../../a': 'ignored',
      'vault/exit/../../a': 'ignored',
      'vault/../a': 'allowed',
    }),
);

test('a name that is not UTF-8 is not taken for its twin', { skip: process.platform !== 'linux' }, (t) => {
  const cwd = project(t, { files: { '.agentsignore': '/n/*/token' }, directories: ['n/d\ufffd'] });
  fs.mkdirSync(Buffer.from(`${cwd}/n/d\xe9`, 'latin1'));
  fs.writeFileSync(Buffer.from(`${cwd}/n/d\xe9/token`, 'latin1'), '');
  const guard = openGuard({ cwd });
  const verdicts = [guard.checkDelete('n'), guard.checkMove('n', 'm'), guard.checkCopy('n', 'm')];
  assert.deepEqual(
    verdicts.map(({ code }) => code),
    Array(3).fill('unresolvable'),
  );
});
