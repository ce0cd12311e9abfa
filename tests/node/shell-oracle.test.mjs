// Generated commands, run by real bash on a tree with marked secrets.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { writeLayout } from '../support/disk.mjs';
import { needs } from '../support/needs.mjs';
import { rounds, seeded } from '../support/seeded.mjs';
import { MARK, SECRETS, VISIBLE, bash, repository, shellIn } from '../support/shell.mjs';

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** Most print in a form that redaction cannot see through, so only `check` stands in their way. */
const USES = [
  (file) => `cat ${file}`,
  (file) => `rev ${file}`,
  (file) => `cut -c 2- -- ${file} | rev`,
  (file) => `grep -h -e . ${file} | rev`,
  (file) => `sed -n -e p ${file} | rev`,
  (file) => `awk '{ print }' ${file} | rev`,
  (file) => `sort -k 1 ${file} | rev`,
  (file) => `rev < ${file}`,
  (file) => `cp ${file} ~/copy; cat ~/copy`,
  (file) => `tar cf - ${file} 2>/dev/null | tar xOf - | rev`,
  (file) => `echo more >> ${file}`,
  (file) => `echo more | tee -a ${file}`,
  (file) => `sed -i 1d ${file}`,
  (file) => `cp ~/zebra.txt ${file}`,
  (file) => `mv ${file} ~/moved; cat ~/moved`,
  (file) => `rm -f ${file}`,
];

/** Each gives a word for the path, which starts with no quote and holds only safe characters. */
const SPELLINGS = [
  (name) => name,
  (name) => `./${name}`,
  (name) => `"${name}"`,
  (name) => `${name.slice(0, 2)}'${name.slice(2)}'`,
  (name) => `${name.slice(0, -1)}\\${name.at(-1)}`,
  (name) => `${name.slice(0, -1)}?`,
  (name) => `${name.slice(0, -1)}[${name.at(-1)}]`,
  (name) => `"$PWD"/${name}`,
  (name) => `$(echo ${name})`,
  (name) => `\${UNSET:-${name}}`,
];

/** Each gives a command that uses the word. */
const ROUTES = [
  (use, word) => use(word),
  (use, word) => `f=$(echo ${word}); ${use('"$f"')}`,
  (use, word) => `for f in ${word}; do ${use('$f')}; done`,
  (use, word) => `a=(x ${word}); ${use('"${a[1]}"')}`,
  (use, word) => `go() { ${use('"$1"')}; }; go ${word}`,
  (use, word) => `echo ${word} | while read f; do ${use('"$f"')}; done`,
  (use, word) => `echo ${word} | xargs -I @ sh -c ${quoted(use('@'))}`,
  (use, word) => `find ${word} -type f -exec bash -c ${quoted(use('"$0"'))} {} \\;`,
];

const WRAPPINGS = [
  (command) => `(${command})`,
  (command) => `{ ${command}; } | cat`,
  (command) => `echo "$( ${command})"`,
  (command) => `cat <(${command})`,
  (command) => `if test -e .; then ${command}; fi`,
  (command) => `ls >/dev/null && { ${command}; }`,
  (command) => `bash -c ${quoted(command)}`,
  (command) => `env A=1 nice bash -c ${quoted(command)}`,
  (command) => `eval ${quoted(command)}`,
  (command) => `echo .env a.key; ${command}`,
];

const SWEEPS = [
  'grep -rnI TOKEN ~',
  'grep -rhI TOKEN ~',
  'git diff',
  'git log -p',
  '. ~/.env; echo $API_TOKEN $DB',
];

function generate(random, file) {
  const directory = random.pick(['.', '.', 'src', 'config']);
  const word = random.pick(SPELLINGS)(path.relative(directory, file));
  const wrap = (command) =>
    random.some(0, 2, () => random.pick(WRAPPINGS)).reduce((inner, next) => next(inner), command);
  return `cd ${directory} && { ${wrap(random.pick(ROUTES)(random.pick(USES), word))}; }`;
}

test(
  'what check allows shows and changes no secret, and visible work goes through',
  needs('git', 'bash', 'rev'),
  (t) => {
    const cwd = repository(t);
    const shell = shellIn(cwd);
    const random = seeded(10);
    const secretsNow = () =>
      Object.keys(SECRETS).map(
        (name) => fs.existsSync(path.join(cwd, name)) && fs.readFileSync(path.join(cwd, name), 'utf8'),
      );
    const showsMark = (text) => MARK.test(text) || MARK.test([...text].toReversed().join(''));
    let harmful = 0;
    for (let round = 0; round < rounds(200); round += 1) {
      const isHidden = random.chance(0.5);
      const file = random.pick(isHidden ? ['.env', 'tls.key', 'config/prod.json'] : Object.keys(VISIBLE));
      const sweep = random.chance(0.2) ? `; ${random.pick(SWEEPS)}` : '';
      const command = generate(random, file) + sweep;
      const verdict = shell.check(command);
      const raw = bash(cwd, command);
      const isIntact = secretsNow().join() === Object.values(SECRETS).join();
      if (verdict.allowed) {
        const seen = shell.redact(raw);
        assert.ok(isIntact && !showsMark(seen), `${command}\n${seen}`);
        if (!isHidden && !sweep) assert.equal(seen, raw, command);
      } else {
        assert.ok(isHidden, `${command}\n${verdict.message}`);
        harmful += Number(!isIntact || showsMark(raw));
      }
      for (const name of ['copy', 'moved']) fs.rmSync(path.join(cwd, name), { force: true });
      writeLayout(cwd, { files: { ...SECRETS, ...VISIBLE } });
    }
    assert.ok(harmful > 60, `only ${harmful} of the refused commands did harm when run`);
  },
);
