import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { connectGuard, createGuard } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { assertCodes, assertReads, everywhere } from '../support/guards.mjs';

describe('verdicts', () => {
  const files = { '.agentsignore': '*.crt\nvault/\n', 'a.crt': '', 'vault/a': '', 'src/main.c': '' };

  everywhere('a refusal reads the same whether or not the file exists', { files }, async (guard) => {
    for (const name of ['a.crt', 'absent.crt'])
      assert.deepEqual(await guard.check('write_file', name), {
        allowed: false,
        code: 'ignored',
        path: name,
        message: `path "${name}" is excluded by .agentsignore`,
      });
  });

  everywhere('an allowed path comes back absolute', { files }, async (guard, root) => {
    assert.deepEqual(await guard.check('edit_file', './vault/../src//main.c'), {
      allowed: true,
      resolved: path.join(root, 'src/main.c'),
    });
    assert.equal(guard.root, root);
  });

  everywhere('no spelling reaches a hidden file', { files }, (guard, root) =>
    assertReads(guard, {
      'src/../a.crt': 'ignored',
      '../project/vault/a': 'ignored',
      [`${root}/a.crt`]: 'ignored',
      'a.crt/': 'ignored',
      '.agentsignore': 'ignored',
      'src/.agentsignore': 'ignored',
      'a.crt\0.txt': 'invalid-path',
      ['a/'.repeat(16_385)]: 'invalid-path',
    }),
  );

  everywhere('the directory operations take a new path for a directory', { files }, async (guard) => {
    await assertCodes((operation) => guard.check(operation, 'src/vault'), {
      write_file: 'allowed',
      list_directory: 'ignored',
      directory_tree: 'ignored',
      create_directory: 'ignored',
      remove_directory: 'ignored',
    });
    assert.equal((await guard.check('create_directory', 'src/vault/../b')).code, 'ignored');
  });

  everywhere('~/ means home', { files, options: { home: 'vault' } }, (guard) =>
    assertReads(guard, { '~/a': 'ignored', './~/a': 'allowed' }),
  );

  test('an unknown operation or option is a TypeError', () => {
    assert.throws(() => createGuard({ files }).check('read', 'a'), TypeError);
    assert.throws(() => createGuard({ files }).check('read_file', 1), TypeError);
    assert.throws(() => createGuard({ files, ignoreVCS: false }), TypeError);
  });
});

describe('links', () => {
  const layout = {
    files: {
      '.agentsignore': '/token\nvault/\n/src/x\nlater\n',
      'vault/a': '',
      'src/deep/b': '',
      '../far': '',
    },
    symlinks: {
      token: '../far',
      relay: 'token',
      door: 'vault',
      dangling: 'later',
      down: 'src/deep',
      loop: 'loop',
      'src/vault': 'deep',
    },
  };

  everywhere('a path is refused if any of its names is hidden', layout, (guard) =>
    assertReads(guard, {
      token: 'ignored',
      relay: 'ignored',
      'door/a': 'ignored',
      dangling: 'ignored',
      'src/vault/b': 'ignored',
      'down/../x': 'ignored',
      'down/../token': 'ignored',
      'down/b': 'allowed',
      loop: 'unresolvable',
    }),
  );

  everywhere('a walk lists the harmless ones and follows none', layout, async (guard) => {
    assert.deepEqual(await guard.walk(), ['down', 'src/', 'src/deep/', 'src/deep/b']);
  });

  everywhere('explain gives the links that led there', layout, async (guard) => {
    const { rule, links } = await guard.explain('door/a');
    assert.deepEqual(rule, { file: '.agentsignore', line: 2, pattern: 'vault/' });
    assert.deepEqual(links, [{ path: 'door', target: 'vault' }]);
  });

  everywhere(
    'what an ignore file links to is hidden',
    { files: { 'rules.txt': 'a' }, symlinks: { '.agentsignore': 'rules.txt' } },
    (guard) => assertReads(guard, { a: 'ignored', 'rules.txt': 'ignored', b: 'allowed' }),
  );
});

describe('which files apply', () => {
  const files = {
    '.agentsignore': 'outer',
    'app/.agentsignore': '/top\nboth',
    'app/.cursorignore': 'cursor',
    'app/src/lib/.agentsignore': 'inner\n!both',
  };

  everywhere('the nearest one and those below it', { files, cwd: 'app/src' }, async (guard, root) => {
    assert.equal(guard.root, path.join(root, 'app'));
    await assertReads(guard, {
      '../top': 'ignored',
      top: 'allowed',
      'lib/inner': 'ignored',
      inner: 'allowed',
      'lib/both': 'ignored',
      outer: 'allowed',
      '../../outer': 'ignored',
      cursor: 'allowed',
    });
    assert.deepEqual(
      (await guard.diagnostics()).map(({ file, code }) => [file, code]),
      [['../../.agentsignore', 'shadowed']],
    );
  });

  const options = { inherit: true, fileNames: ['.agentsignore', '.cursorignore'], extraRules: '/extra' };
  everywhere('inherit, fileNames and extraRules add more', { files, cwd: 'app/src', options }, (guard) =>
    assertReads(guard, {
      outer: 'ignored',
      cursor: 'ignored',
      '../.cursorignore': 'ignored',
      extra: 'ignored',
      '../extra': 'allowed',
    }),
  );

  everywhere('nothing above a ceiling does', { files, cwd: 'app/src', options: { ceiling: '.' } }, (guard) =>
    assertReads(guard, { both: 'allowed', 'lib/inner': 'ignored', '../top': 'unresolvable' }),
  );

  const damaged = { '.agentsignore': '', 'sub/.agentsignore': 'a\0b', 'sub/c': '', d: '' };
  everywhere('one that cannot be read refuses all below it', { files: damaged }, async (guard, root) => {
    await assertReads(guard, { 'sub/c': 'rules-unreadable', d: 'allowed' });
    await assert.rejects(async () => guard.walk('sub'), { code: 'rules-unreadable' });
    assert.ok(!(await guard.walk()).includes('sub/c'));
    assert.throws(() => openGuard({ cwd: `${root}/sub` }), { code: 'rules-unreadable', message: /line 1/ });
  });
});

describe('listings', () => {
  const files = {
    '.agentsignore': '*.crt\n!out/',
    '.gitignore': 'out/\n*.log\n!a.crt',
    '.git/info/exclude': 'notes',
    'a.crt': '',
    notes: '',
    'out/lib/b.log': '',
    'out/lib/c.crt': '',
    'src/.gitignore': '!kept.log',
    'src/kept.log': '',
    'src/lost.log': '',
  };

  everywhere('what git ignores is left out, but may be read', { files }, async (guard) => {
    assert.deepEqual(await guard.walk(), ['.gitignore', 'src/', 'src/.gitignore', 'src/kept.log']);
    assert.deepEqual(await guard.filter(['notes', 'src/kept.log', 'a.crt', '.git/HEAD']), ['src/kept.log']);
    await assertReads(guard, { 'src/lost.log': 'allowed', '.git/info/exclude': 'allowed' });
    const { visibility, rule } = await guard.classify(['a.crt', 'src/lost.log', 'new', 'a\0']);
    assert.deepEqual(visibility, ['hidden', 'gitignored', 'visible', 'refused']);
    assert.deepEqual(rule[1], { file: '.gitignore', line: 2, pattern: '*.log' });
  });

  everywhere('a gitignored directory is shown when it is asked for', { files }, async (guard) => {
    assert.deepEqual(await guard.walk('out/lib'), ['out/lib/b.log']);
  });

  everywhere(
    'ignoreVcs: false reveals nothing hidden',
    { files, options: { ignoreVcs: false } },
    async (guard) => {
      assert.deepEqual(await guard.filter(['notes', 'out/lib/b.log', 'out/lib/c.crt']), [
        'notes',
        'out/lib/b.log',
      ]);
    },
  );

  everywhere(
    'filterEntries takes Dirents and gives the same objects back',
    { files },
    async (guard, root) => {
      const entries = fs.readdirSync(`${root}/src`, { withFileTypes: true });
      assert.deepEqual(
        await guard.filterEntries('src', entries),
        entries.filter(({ name }) => name !== 'lost.log'),
      );
    },
  );

  everywhere('walkHidden finds what is kept back, even where git ignores it', { files }, async (guard) => {
    assert.deepEqual(
      (await guard.walkHidden()).map((hidden) => hidden.path),
      ['.agentsignore', 'a.crt', 'out/lib/c.crt'],
    );
  });

  test('a walk never opens a hidden directory', async (t) => {
    const cwd = project(t, { files: { '.agentsignore': 'vault/', 'vault/a': '', 'src/b': '' } });
    const host = nodeHost();
    const list = t.mock.method(host, 'list');
    assert.deepEqual(await (await connectGuard(host, { cwd })).walk(), ['src/', 'src/b']);
    assert.deepEqual(
      list.mock.calls.map((call) => call.arguments[0]),
      [cwd, path.join(cwd, 'src')],
    );
  });
});

describe('deletes and moves', () => {
  const layout = {
    files: {
      '.agentsignore': '/conf/token\n*.crt\n/safe/*.c',
      'conf/token': '',
      'keys/a.crt': '',
      'src/main.c': '',
    },
    symlinks: { shortcut: 'conf' },
  };

  everywhere('a tree that holds something hidden stays', layout, async (guard, root) => {
    await assertCodes((name) => guard.checkDelete(name), {
      conf: 'holds-hidden',
      'conf/token': 'ignored',
      '.': 'holds-hidden',
      src: 'allowed',
    });
    assert.equal((await guard.checkDelete('shortcut')).resolved, `${root}/shortcut`);
    assert.doesNotMatch((await guard.check('remove_directory', 'conf')).message, /token/);
  });

  everywhere('a move may neither reveal nor hide anything', layout, (guard) =>
    assertCodes((ends) => guard.checkMove(...ends.split(' ')), {
      'conf settings': 'holds-hidden',
      'src safe': 'holds-hidden',
      'keys/a.crt a.txt': 'ignored',
      'src/main.c main.crt': 'ignored',
      'src/main.c src/.agentsignore': 'ignored',
      'keys certificates': 'allowed',
      'src lib/src': 'allowed',
    }),
  );

  test('a layout must name what is to be moved', () => {
    assert.equal(createGuard(layout).checkMove('unnamed', 'b').code, 'unresolvable');
  });
});

describe('Windows', () => {
  const guard = createGuard({
    cwd: 'C:\\Work\\app',
    files: { '.agentsignore': '/conf/token.txt', 'conf\\token.txt': '', 'READ~1.ME': '' },
  });

  test('each spelling of a hidden file is refused', () => {
    const spellings = [
      'conf\\token.txt',
      'CONF/Token.TXT',
      'conf.\\token.txt. .',
      'conf\\token.txt::$DATA',
      'conf\\token.txt:stream',
      'c:conf\\token.txt',
      '\\work\\APP\\conf\\token.txt',
      'c:/Work/app/conf/token.txt',
      '\\\\?\\C:\\Work\\app\\conf\\token.txt',
      '\\\\.\\C:\\Work\\app\\conf\\token.txt',
      '\\\\localhost\\C$\\Work\\app\\conf\\token.txt',
    ];
    return assertReads(guard, Object.fromEntries(spellings.map((name) => [name, 'ignored'])));
  });

  test('a short name that the layout does not hold is refused, as is a device', () =>
    assertReads(guard, {
      'conf\\TOKEN~1.TXT': 'unresolvable',
      '\\\\.\\PhysicalDrive0': 'unresolvable',
      'READ~1.ME': 'allowed',
      'D:\\conf\\token.txt': 'allowed',
    }));

  test('a short name resolves through the stored name that a host gives', async () => {
    const entries = {
      'C:\\.agentsignore': { kind: 'file' },
      'C:\\SECRET~1.TXT': { kind: 'file', storedName: 'secret notes.txt' },
      'C:\\PUBLIC~1.TXT': { kind: 'file', storedName: 'public notes.txt' },
    };
    const host = {
      cwd: 'C:\\',
      stat: (name) => entries[name],
      list: () => [],
      read: () => Buffer.from('secret*s.txt'),
    };
    const onHost = await connectGuard(host);
    assert.equal((await onHost.check('read_file', 'SECRET~1.TXT')).code, 'ignored');
    assert.equal((await onHost.check('read_file', 'PUBLIC~1.TXT')).resolved, 'C:\\public notes.txt');
  });

  test('where the platform is unknown, a backslash is judged both ways', () =>
    assertReads(createGuard({ files: { '.agentsignore': '/a/b\nc\\\\ d' } }), {
      'a\\b': 'ignored',
      'c\\ d': 'ignored',
      'a\\c': 'allowed',
    }));
});
