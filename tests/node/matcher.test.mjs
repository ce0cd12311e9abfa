import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { AgentsIgnoreError, compile } from 'agentsignore';
import { seeded } from '../support/seeded.mjs';

function assertHides(rules, hidden, kept, options) {
  const matcher = compile(rules, options);
  assert.deepEqual(matcher.filter([...hidden, ...kept]), kept);
  assert.deepEqual(
    [...hidden, ...kept].filter((path) => matcher.ignores(path)),
    hidden,
  );
}

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('a line is also read as it was meant', () => {
  const slips = [
    ['  token.txt', 'token.txt', 'whitespace', 'token.txt'],
    ['token.txt\t', 'token.txt', 'whitespace', 'token.txt'],
    ['token.txt\u00a0', 'token.txt', 'whitespace', 'token.txt'],
    ['token.txt # rotate it', 'token.txt', 'trailing-comment', '# rotate it\ntoken.txt'],
    ['token.txt #rotate', 'token.txt', 'trailing-comment', '#rotate\ntoken.txt'],
    ['./vault', 'vault/a', 'dot-slash', '/vault'],
    ['vault\\token.txt', 'vault/token.txt', 'backslash', 'vault/token.txt'],
    ['vault\\*', 'vault/a', 'backslash', 'vault/*'],
    ['vault\\', 'vault/a', 'backslash', 'vault/'],
    ['.\\vault', 'vault', 'backslash', '/vault'],
    ['*.{crt,p12}', 'a.p12', 'braces', '*.crt\n*.p12'],
    ['pages/[user]/admin', 'pages/[user]/admin', 'brackets', 'pages/\\[user\\]/admin'],
    ['[...rest].ts', 'a/[...rest].ts', 'brackets', '\\[...rest\\].ts'],
    ['\u202atoken.txt', 'token.txt', 'whitespace', 'token.txt'],
    ['vault/\u200etoken.txt', 'vault/token.txt', 'whitespace', 'vault/token.txt'],
    ['"my notes.txt"', 'my notes.txt', 'quotes', 'my notes.txt'],
    ['“a.crt, b.crt”', 'a.crt, b.crt', 'quotes', 'a.crt\\,\\ b.crt'],
    ['- `token.txt`', 'token.txt', 'bullet', 'token.txt'],
    ['*.crt, .env', '.env', 'list', '*.crt\n.env'],
    ['.env *.crt', 'a.crt', 'list', '.env\n*.crt'],
    ['.env.\\*', '.env.local', 'markdown', '.env.*'],
    ['\\*\\*/\\*.db', 'a/b.db', 'markdown', '**/*.db'],
    ['.env\\*', '.envrc', 'backslash', '.env/*\n.env*'],
    ['*.(crt|p12)', 'a.p12', 'regex', '*.crt\n*.p12'],
  ];
  for (const [line, path, code, fix] of slips) {
    test(`${JSON.stringify(line)} hides ${path}, and its fix does so for git`, () => {
      assertHides(line, [path], ['other']);
      assertHides(line, [], [path], { syntax: 'gitignore' });
      assert.deepEqual(
        compile(line)
          .diagnostics()
          .map((found) => [found.line, found.code, found.fix]),
        [[1, code, fix]],
      );
      assertHides(fix, [path], [], { syntax: 'gitignore' });
      assert.deepEqual(compile(fix).diagnostics(), []);
    });
  }

  test('an absolute path is read from the root', () => {
    for (const [root, line] of [
      ['/srv/app', '/srv/app/db/a'],
      ['C:\\Users\\Me\\app', '"c:\\users\\me\\app\\db\\a"'],
    ]) {
      assertHides(line, ['db/a'], ['a', 'x/db/a'], { root });
      assert.equal(compile(line, { root }).diagnostics()[0].fix, '/db/a');
    }
  });

  test('a line whose meaning is unclear gets a diagnostic and no fix', () => {
    for (const [line, code] of [
      ['^.*\\.pem$', 'regex'],
      ['.*\\.pem # keys', 'regex'],
      ['!include ../.gitignore', 'include'],
      ['~/.ssh/', 'absolute-path'],
      ['D:\\keys\\', 'absolute-path'],
      ['/Users/you/app/db', 'absolute-path'],
      ['secrets .env', 'list'],
      ['!a.crt, *.key', 'list'],
    ]) {
      const found = compile(line, { root: '/srv/app' }).diagnostics();
      assert.deepEqual(
        found.map((it) => [it.code, it.fix]),
        [[code, undefined]],
        line,
      );
    }
  });

  test('ordinary names with spaces, commas and quotes are left alone', () => {
    const names = [
      'My Documents/',
      'Smith, John.pdf',
      'Backup of *.doc',
      '* copy.*',
      '*,cover',
      '~$*',
      "it's.txt",
      '/home/',
      '~/',
    ];
    assert.deepEqual(compile(names.join('\n')).diagnostics(), []);
  });

  test('a ! line reveals despite blanks, a spaced comment or ./', () => {
    for (const line of ['  !a.crt', '!a.crt # public', '!./a.crt'])
      assertHides(`*.crt\n${line}`, ['b.crt'], ['a.crt']);
  });

  test('a ! line reveals nothing on a guess', () => {
    for (const line of ['!d/a.crt #public', '!d\\a.crt', '!d/{a,b}.crt'])
      assertHides(`*.crt\n${line}`, ['d/a.crt'], []);
  });
});

describe('a file as it is saved', () => {
  const text = '# clés\nclé.txt\nvault/\n';
  const forms = {
    CRLF: text.replaceAll('\n', '\r\n'),
    'CR alone': text.replaceAll('\n', '\r'),
    'mixed line ends': '# clés\nclé.txt\rvault/\r\n',
    'UTF-8 with a byte order mark': Buffer.from(`\ufeff${text.slice(7)}`),
    'UTF-16LE': utf16(text.replaceAll('\n', '\r\n')),
    'UTF-16BE': utf16(text).swap16(),
    'decomposed accents': text.normalize('NFD'),
    'Latin-1 in a comment': Buffer.concat([Buffer.from('# clés\n', 'latin1'), Buffer.from(text.slice(7))]),
  };
  for (const [name, rules] of Object.entries(forms))
    test(`${name} hides the same`, () =>
      assertHides(rules, ['clé.txt', 'cle\u0301.txt', 'vault/a'], ['cle.txt']));

  test('what does not decode is an error that names the line', () => {
    const damaged = [
      Buffer.from('a\nclé.txt\n', 'latin1'),
      Buffer.concat([Buffer.from('a\n'), Buffer.from('b\r\n', 'utf16le')]),
      Buffer.concat([utf16('a\r\n'), Buffer.from('token.txt\n')]),
    ];
    for (const rules of damaged)
      assert.throws(() => compile(rules), { code: 'rules-unreadable', message: /line 2/ });
  });

  test('in a .gitignore it only spoils its line', () => {
    assertHides(Buffer.from('clé\nb\n', 'latin1'), ['b'], ['clé'], { syntax: 'gitignore' });
  });
});

describe('case', () => {
  test('when it is unknown, an exclusion ignores it and a ! line does not', () => {
    assertHides('*.crt\n!ca.crt', ['a.CRT', 'CA.crt'], ['ca.crt']);
  });

  test('ignoreCase folds fully, and skips what HFS+ skips', () => {
    const rules = 'secrets\nstrasse*\n*.crt\n!ca.crt';
    assertHides(rules, ['ſecretſ', 'STRAẞE.txt', 'sec\u200crets'], ['CA.crt'], { ignoreCase: true });
    assertHides(rules, ['secrets'], ['Secrets', 'straße'], { ignoreCase: false });
  });
});

describe('paths', () => {
  test('they are normalised, and what leaves the directory is not ignored', () => {
    assertHides(
      '/a/b\n*.x',
      ['./a/b', 'a//b', 'c/../a/b', 'a\\b', 'k.x\0.txt'],
      ['', '.', '../k.x', 'a/b/..'],
    );
  });

  test('filter answers as ignores does, whatever comes before a path in the list', () => {
    const random = seeded(5);
    const long = 'Längé-名前-'.repeat(8);
    const names = [
      'a',
      'a',
      'b',
      'out',
      'x.k',
      '..',
      '.',
      '',
      '.agentsignore',
      '\u200c.AgentsIgnore',
      'x.k.',
      'a\\b',
      'é',
      long,
      `${long}.k`,
      '\ud83d',
      '\ude00',
      '😀',
    ];
    for (const platform of ['posix', 'windows', undefined]) {
      for (const rules of ['/a/b/*.k\n/b\n/😀', 'out/\n*.k\nl*É-名前-']) {
        const paths = random
          .some(600, 600, () => random.some(1, 5, () => random.pick(names)).join('/'))
          .filter((path) => !path.startsWith('/'));
        const matcher = compile(rules, { platform });
        for (const list of [
          paths,
          paths.toSorted(),
          [long, ...paths],
          paths.filter((path) => /^[ -~]*$/.test(path)).toSorted(),
        ])
          assert.deepEqual(
            matcher.filter(list),
            list.filter((path) => !matcher.explain(path).ignored),
          );
      }
    }
    assert.deepEqual(compile('😀').filter(['\ud83d', '\ude00', '😀']), ['\ud83d', '\ude00']);
  });

  test('below a directory that no rule reaches, an ignore file is still hidden and .. still leads out', () => {
    const kept = ['src/a', 'src/b/c', 'src/b/d', 'src/z'];
    const hidden = [
      'src/b/.agentsignore',
      'src/b/\u200c.AGENTSIGNORE',
      'src/b/../../key',
      'src/b\\..\\..\\key',
    ];
    for (const path of hidden) assert.deepEqual(compile('/key').filter(kept.toSpliced(2, 0, path)), kept);
  });

  test('a trailing slash marks a directory', () => assertHides('out/', ['out/', 'out/a', 'b/out/'], ['out']));

  test('an absolute path needs a root', () => {
    for (const path of ['/srv/a', 'C:\\a']) {
      assert.throws(() => compile('a').ignores(path), { code: 'invalid-path' });
      assert.throws(() => compile('a').filter(['b', path]), AgentsIgnoreError);
    }
    assertHides('/a', ['/srv/a', '../srv/a'], ['/a', '/srv2/a'], { root: '/srv' });
    assertHides('/a', ['c:/SRV/a', 'C:\\srv\\a. ', './a::$DATA'], ['D:\\srv\\a'], { root: 'C:\\srv' });
  });

  test('the ignore file hides itself, whatever it says', () => {
    assertHides('!.agentsignore', ['.agentsignore', 'a/.agentsignore'], []);
  });

  test('a wrong type or an unknown option is a TypeError', () => {
    const calls = [
      () => compile(7),
      () => compile('', { ignorecase: true }),
      () => compile('', { syntax: 'docker' }),
      () => compile('').ignores(null),
      () => compile('').filter('a'),
      () => compile('').filter(['a', 7]),
      () => compile('').filter(['a', ['b']]),
    ];
    for (const call of calls) assert.throws(call, TypeError);
  });
});

test('explain gives the deciding line and what it matched', () => {
  const matcher = compile('# keys\nvault/\n*.crt\n!ca.crt\n!vault/a\n');
  assert.deepEqual(matcher.explain('x/vault/a'), {
    ignored: true,
    rule: { line: 2, pattern: 'vault/' },
    matched: 'x/vault/',
  });
  assert.deepEqual(matcher.explain('ca.crt'), {
    ignored: false,
    rule: { line: 4, pattern: '!ca.crt' },
    matched: 'ca.crt',
  });
  assert.deepEqual(matcher.explain('b'), { ignored: false });
});

describe('diagnostics', () => {
  test('they name a duplicate and a pattern that can match nothing', () => {
    const found = compile('a\n[b\na\n../c\n').diagnostics();
    assert.deepEqual(
      found.map(({ line, code }) => `${line} ${code}`),
      ['2 never-matches', '3 duplicate', '4 never-matches'],
    );
  });

  test('the fix for a ! line under an excluded parent reveals that path alone', () => {
    const [{ code, fix }] = compile('vault/\n!vault/open/a\n').diagnostics();
    assert.equal(code, 'excluded-parent');
    assertHides(`vault/\n${fix}`, ['vault/b', 'vault/open/b'], ['vault/open/a']);
  });
});

test('a backslash parts the marked names of web projects too, but still escapes', () => {
  assertHides(
    'app\\(admin)\\k.ts\npkg\\@corp\nr\\+page.ts\nr\\$id.tsx',
    ['app/(admin)/k.ts', 'pkg/@corp/a', 'r/+page.ts', 'r/$id.tsx'],
    ['app/k.ts'],
  );
  assert.deepEqual(compile('c\\+\\+\ncopy \\(a\\)').diagnostics(), []);
});

test('a line that git may well read as it was meant keeps that reading when it is fixed', () => {
  assert.deepEqual(compile('keys/[12].pem\n[abc].txt\n[Dd]').diagnostics(), []);
  const [{ fix }] = compile('Invoice #*.pdf').diagnostics();
  assertHides(fix, ['Invoice #12.pdf', 'Invoice'], ['Invoice.pdf']);
  assert.deepEqual(compile(fix).diagnostics(), []);
});

test('UTF-8 added to a UTF-16 file is refused wherever it ends up', () => {
  const wide = (text) => Buffer.from(text, 'utf16le');
  for (const pieces of [
    [wide('\ufeff.env\r\n'), Buffer.from('*.key\n'), wide('*.pem\r\n')],
    [wide('\ufeff*.key\r\n'), Buffer.from('.env')],
    [wide('\ufeff# keys'), Buffer.from('\n*.key\n')],
  ])
    assert.throws(() => compile(Buffer.concat(pieces)), { code: 'rules-unreadable', line: 2 });
  assertHides(wide('\ufeff密码上\r\nਪਤਾ\r\n'), ['密码上', 'ਪਤਾ'], ['密码']);
});
