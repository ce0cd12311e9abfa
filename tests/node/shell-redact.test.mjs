// What real programs print, redacted.
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { needs } from '../support/needs.mjs';
import { MARK, bash, repository, shellIn } from '../support/shell.mjs';

const withEach = (start, options, end = '') => options.map((option) => `${start} ${option} ${end}`);
const DIFF_OPTIONS = [
  '',
  '--color',
  '-U0',
  '-R',
  '--no-prefix',
  '--src-prefix=old/ --dst-prefix=new/',
  '--word-diff',
  '--color-words',
  '--word-diff=porcelain',
  '--binary',
  '--stat -p',
  '-W',
];

/** Each prints secrets, and after them something plain. */
const THINNED = [
  ...withEach('git diff', DIFF_OPTIONS),
  ...withEach('git log -p', [...DIFF_OPTIONS, '--oneline', '--graph', '--graph --color']),
  ...withEach(
    'git -c',
    ['core.quotePath=false', 'diff.mnemonicPrefix=true', 'diff.suppressBlankEmpty=true'],
    'diff',
  ),
  ...withEach('git diff |', ["grep '^[-+]'", 'cat -n', "sed 's/^/    /'", "sed 's/$/\\r/'", 'grep -v ^diff']),
  'git format-patch --stdout -2',
  'cd config && git diff',
  'cd config && git diff --relative; echo plain',
  'git diff config/prod.json | grep TOKEN; echo plain',
  ...withEach('mkdir -p ../empty; diff -rN -x .git -x notes.txt', ['', '-u', '-c'], '../empty .'),
  ...withEach(
    'grep -r --exclude-dir=.git',
    ['', '-n', '-nb', '-C2', '-nC2', '--color=always -nC1', '-Z', '-T -n', '-R'],
    '-e PIN -e TOKEN .; echo plain',
  ),
  'grep -rno "Xy9\\|plain" *',
  'grep -rn "PIN\\|TOKEN" "$PWD"; echo plain',
  'grep -rhI TOKEN . | sort',
  'grep -rh --color=always "y9.*4\\|plain" . --include=.env --include=*.md',
  'cd config && grep -rn "PIN\\|plain"',
  'cd src && grep -r "PIN\\|plain" ..',
  ...withEach(
    'rg -uu --sort path',
    [
      '',
      '-n -C1',
      '--heading',
      '--heading -n -C2',
      '--pretty',
      '--vimgrep',
      '--json',
      '--null',
      '--heading -o',
    ],
    '"PIN.*|TOKEN|plain" .',
  ),
  ...withEach(
    'git grep',
    ['', '-n -C1', '--color', '--heading -n', '--cached -n'],
    '-e PIN -e TOKEN -e plain',
  ),
  ...withEach(
    'git grep',
    ['', '-n -C1', '-C1', '--color', '--heading -n'],
    '-e PIN -e TOKEN -e plain HEAD~1',
  ),
  'git grep -e PIN -e plain $(git rev-list --all)',
  'git branch -f before HEAD~1; git grep -e PIN -e plain before',
  'set -a; . ./.env; env | grep "TOKEN\\|DB"; node src/app.js; echo plain',
  '. ./.env; echo "${API_TOKEN:0:14}... plain"',
  `node -p 'JSON.stringify([require("./config/prod.json"), fs.readFileSync("tls.key", "utf8"), "plain"])'`,
  `. ./.env; node -p "new URL('$DB').password + ' plain'"`,
];

const UNTOUCHED = [
  'node node_modules/dep/index.js',
  'node dist/app.js',
  'node --test --test-reporter=spec dist/app.js node_modules/dep/index.js',
  'cat .env.example .gitignore README.md',
  'ls -laR . | grep -v objects',
  'find . -type f',
  'grep -rc TOKEN .',
  'grep -rl TOKEN .',
  'grep -rn plain src README.md',
  'wc -c .env tls.key; du -a vault; sha256sum .env',
  'git status; git status --short; git log --stat; git diff --numstat; git diff --name-status; git ls-files',
  'git diff --color zebra.txt; git log -p zebra.txt',
  'echo "--- .env"; ls -l; echo "diff of .env"; echo " indented"',
  'echo development; echo NODE_ENV=development; echo http://localhost/app',
  'echo "AssertionError: expected 2 to equal 3"',
  'echo "dist/app.js:1:9: warning: console"; echo "dist/app.js:1:9 - error TS1: log"; echo "dist/app.js   1.2 kB"',
  'printf "%s\\n" "tls.key: |" "api.key=1" "a.key:" "INFO:app.log:started" "12:00:01 up" ".env:1:1 warning"',
  'printf "\\xef\\xbb\\xbfa\\r\\n\\0b\\rc"',
];

describe("a shell's redact", needs('git', 'bash', 'rg'), () => {
  const cwd = repository({ after }, { hasShortSecrets: true });
  const shell = shellIn(cwd);

  for (const command of THINNED) {
    test(`takes the secrets out of ${command}`, () => {
      const raw = bash(cwd, command);
      const seen = shell.redact(raw);
      assert.match(raw, /y9/);
      assert.doesNotMatch(seen, MARK);
      assert.match(seen, /plain/);
      const isVisible = (line) => /plain (\d|to|commit|PIN)/.test(line);
      assert.deepEqual(seen.split('\n').filter(isVisible), raw.split('\n').filter(isVisible));
    });
  }

  for (const command of UNTOUCHED) {
    test(`leaves alone ${command}`, () => {
      const raw = bash(cwd, command);
      assert.notEqual(raw, '');
      assert.equal(shell.redact(raw), raw);
    });
  }

  test('takes out a hit in a dependency', () => {
    const raw = bash(cwd, 'grep -rn "plain f" .');
    assert.equal(shell.redact(raw), './node_modules/dep/index.js:[hidden by .agentsignore]\n');
  });

  test('takes out a conflict in a combined diff', (t) => {
    const merging = repository(t, { hasShortSecrets: true });
    const raw = bash(
      merging,
      'git -c user.name=a -c user.email=a@b stash -q; git checkout -q HEAD~1; git stash pop -q; git diff',
    );
    assert.match(raw, /diff --cc vault\/pins/);
    assert.doesNotMatch(shellIn(merging).redact(raw), MARK);
    assert.match(shellIn(merging).redact(raw), /plain to the end/);
  });
});
