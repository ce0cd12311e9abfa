// What a runtime needs besides `check`: copies, lists with a base, roots and a virtual root.
import assert from 'node:assert/strict';
import path from 'node:path';
import { describe, test } from 'node:test';
import { compile, connectGuard, createGuard } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { assertEnds, assertReads, everywhere } from '../support/guards.mjs';

describe('checkCopy', () => {
  const layout = {
    files: {
      '.agentsignore': '/conf/token\n*.key\n/safe/*.c',
      'conf/token': '',
      'lib/a.key': '',
      'src/main.c': '',
      'src/sub/token': '',
      'staged/conf/token': '',
      'nested/.agentsignore': 'main.c',
    },
    symlinks: { 'doors/conf': '../conf', 'out/sub': '../conf', 'round/self': '.' },
  };

  everywhere('takes nothing hidden, and lands on nothing hidden', layout, (guard) =>
    assertEnds(guard.checkCopy, {
      'conf/token a': 'ignored',
      'src/main.c a.key': 'ignored',
      'conf backup': 'holds-hidden',
      'lib backup': 'holds-hidden',
      'nested backup': 'holds-hidden',
      'src safe': 'holds-hidden',
      'src nested': 'holds-hidden',
      'src out': 'holds-hidden',
      'doors backup': 'holds-hidden',
      'staged ': 'holds-hidden',
      'src backup': 'allowed',
      'round backup': 'allowed',
    }),
  );

  everywhere('gives both ends, and can leave links unread', layout, async (guard, root) => {
    const ends = { allowed: true, from: path.join(root, 'doors'), to: path.join(root, 'b') };
    assert.deepEqual(await guard.checkCopy('doors', 'b', { dereference: false }), ends);
    assert.equal((await guard.checkCopy('src', 'safe')).path, 'safe');
  });
});

describe('filter', () => {
  const layout = {
    files: {
      '.agentsignore': '/src/token\n/door/other',
      '.gitignore': 'out/\n*.log',
      'src/a': '',
      'out/a': '',
    },
    symlinks: { door: 'src' },
  };

  everywhere(
    'takes paths from a base, which is shown even if git ignores it',
    layout,
    async (guard, root) => {
      const paths = ['a', 'token', 'other', '../src/token', 'b.log', `${root}/src/token`];
      assert.deepEqual(await guard.filter(paths, { base: 'src' }), ['a', 'other']);
      assert.deepEqual(await guard.filter(paths, { base: 'door' }), ['a']);
      assert.deepEqual(await guard.filter(['a'], { base: 'out' }), ['a']);
      assert.deepEqual(await guard.filter(['out/a', 'src/token'], { ignoreVcs: false }), ['out/a']);
      await assert.rejects(async () => guard.filter([], { base: 'src/token' }), { code: 'ignored' });
    },
  );

  test("of a whole tree's paths lists directories, and agrees with a path at a time", async (t) => {
    const files = { '.agentsignore': 'd1/f1\nd2/\nf3/', '.gitignore': 'f4', 'd5/.agentsignore': 'f5' };
    for (let at = 0; at < 1100; at += 1) files[`d${at % 11}/f${Math.floor(at / 11)}`] = '';
    const cwd = project(t, {
      files,
      symlinks: { 'd0/link': '../d1/f1', door: 'd1' },
      directories: ['d0/x/f3'],
    });
    const paths = [
      ...Object.keys(files),
      'd0/link',
      'door/f1',
      'door/f2',
      'd0/x/f3',
      'd0/new',
      'new/f3/',
      'd0/f3/',
    ];
    const host = nodeHost();
    const [stat, list] = ['stat', 'list'].map((name) => t.mock.method(host, name));
    const filtered = await (await connectGuard(host, { cwd })).filter(paths);
    const single = openGuard({ cwd });
    assert.deepEqual(
      filtered,
      paths.filter((name) => single.explain(name).listed),
    );
    assert.ok(stat.mock.callCount() < 100, `${stat.mock.callCount()} stats`);
    assert.ok(!list.mock.calls.some((call) => /d2$|door$/.test(call.arguments[0])));
  });
});

describe('where a guard may go', () => {
  const layout = {
    files: { '.agentsignore': '/token', a: '', '../far/b': '' },
    symlinks: { exit: '../far/b' },
  };

  everywhere(
    'roots confine it, through links too',
    { ...layout, options: { roots: ['.'] } },
    async (guard) => {
      await assertReads(guard, { a: 'allowed', exit: 'outside-roots', '../far/b': 'outside-roots' });
      assert.deepEqual(await guard.filter(['a', 'exit', '../far/b']), ['a']);
    },
  );

  everywhere('virtualRoot takes / for cwd', { ...layout, options: { virtualRoot: true } }, async (guard) => {
    await assertReads(guard, { '/token': 'ignored', '/exit': 'outside-roots', '/../far/b': 'outside-roots' });
    assert.equal(
      (await guard.check('read_file', '/a')).resolved,
      (await guard.check('read_file', 'a')).resolved,
    );
    assert.deepEqual(await guard.walk('/'), ['/a']);
    assert.deepEqual(await guard.filter(['/a', '/token', 'token']), ['/a']);
  });
});

test('ruleFor spells the line that hides just one path', () => {
  const guard = createGuard({ cwd: '/p', files: { 'app/[id]/a': '', 'photo[1].jpg': '' } });
  const matcher = compile([guard.ruleFor('.', 'app/[id]'), guard.ruleFor('/p', 'photo[1].jpg')].join('\n'));
  const others = ['app/i/a', 'photo1.jpg', 'photo/1.jpg', 'b/photo[1].jpg'];
  assert.deepEqual(matcher.filter(['app/[id]/a', 'photo[1].jpg', ...others]), others);
  assert.deepEqual(matcher.diagnostics(), []);
  assert.throws(() => guard.ruleFor('app', 'photo[1].jpg'), { code: 'invalid-path' });
});
