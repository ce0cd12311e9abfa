import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { needs } from '../support/needs.mjs';
import { eventually, playground } from './playground-page.mjs';

describe('the playground explains rules', needs('chromium'), () => {
  const visit = playground();

  test('it opens on a worked example, and the tree and counts follow each keystroke', async (t) => {
    const user = await visit(t);
    assert.equal(await user.standing('.env'), 'hidden');
    assert.equal(await user.standing('dist/app.js'), 'gitignored');
    assert.equal(await user.standing('README.md'), 'visible');
    assert.deepEqual(await user.counts(), ['2', '1', '1', '1', '1', '3']);
    await user.page.locator('.cm-content').press('ControlOrMeta+End');
    await user.page.keyboard.type('*.m');
    await eventually(async () => (await user.counts()).at(-1), '0');
    await user.page.keyboard.type('d');
    await eventually(() => user.standing('README.md'), 'hidden');
    assert.equal((await user.counts()).at(-1), '1');
    assert.equal(await user.totals(), '7 visible 3 gitignored 9 hidden');
  });

  test('a path shows its link, its excluded parent and its line, which leads to the editor', async (t) => {
    const user = await visit(t);
    assert.match(
      await user.why(),
      /link to \.\.\/secrets\/stripe\.json .*secrets\/ \.agentsignore:11 excludes/,
    );
    await user.pick('data/schema.sql');
    await eventually(user.why, /\.agentsignore:8 lets it through with !\/data\/schema\.sql/);
    await user.pick('dist/app.js');
    await eventually(user.why, /gitignored .*Its parent dist\/ .*\.gitignore:1/);
    await user.click('.gitignore:1');
    await eventually(user.lineReport, 'Line 1, dist/, decides 2 paths dist/ dist/app.js');
  });

  test('a line shows what it decides and what it loses to another line', async (t) => {
    const user = await visit(t);
    assert.match(
      await user.lineReport(),
      /2 paths \.env \.env\.production .*another line decides: \.env\.example$/,
    );
    await user.page.locator('.cm-line').nth(10).click();
    await user.choose('This line');
    await eventually(user.paths, ['secrets/', 'secrets/stripe.json', 'src/', 'src/billing.json']);
    await user.choose('Everything');
    await user.paste('.agentsignore', '*.*');
    await user.click('Show all');
    assert.equal(await user.page.getByRole('radio', { name: 'This line' }).isChecked(), true);
  });

  test('a fix takes one click, and one undo takes it back even after a change of tab', async (t) => {
    const user = await visit(t, '#example=excluded-parent');
    assert.equal(await user.page.locator('.cm-lintRange').first().isVisible(), true);
    await user.click('Fix line 2');
    await eventually(() => user.standing('secrets/README.md'), 'visible');
    assert.equal(await user.standing('secrets/prod.json'), 'hidden');
    await user.page.getByRole('tab', { name: 'Paths' }).click();
    await user.page.getByRole('tab', { name: '.agentsignore' }).click();
    await user.page.locator('.cm-content').press('ControlOrMeta+z');
    await eventually(user.lines, ['secrets/', '!secrets/README.md', '']);
  });

  test('a double click on Fix applies one fix', async (t) => {
    const user = await visit(t);
    await user.paste('.agentsignore', './a\n./b\n./c\n./d\n./e\n./f');
    await user.page.getByRole('button', { name: 'Fix line 1' }).dblclick();
    assert.deepEqual(await user.lines(), ['/a', './b', './c', './d', './e', './f']);
  });

  test('a duplicate is removed from its tooltip', async (t) => {
    const user = await visit(t);
    await user.paste('.agentsignore', 'a.key\na.key\nb.key');
    await user.page.locator('.cm-lintRange').hover();
    await user.page.locator('.cm-diagnosticAction').click();
    await eventually(user.lines, ['a.key', 'b.key']);
  });

  test('a problem that appears does not cover the line being typed', async (t) => {
    const user = await visit(t);
    await user.paste('.agentsignore', Array.from({ length: 60 }, (_, at) => `${at}.key\n`).join(''));
    await user.page.keyboard.type('0.key');
    await user.page.getByRole('button', { name: 'Remove line 61' }).waitFor();
    await eventually(async () => {
      const line = await user.page.locator('.picked-line').boundingBox();
      const problems = await user.page.getByRole('list', { name: 'Problems' }).boundingBox();
      return line.y + line.height / 2 < problems.y;
    }, true);
  });

  test('a nested file is added, applies to its directory, and comes back after it is removed', async (t) => {
    const user = await visit(t);
    await user.click('Add an ignore file');
    await user.page.keyboard.type('../notes\n');
    await eventually(() => user.page.getByRole('alert').innerText(), /plain relative path/);
    await user.page.getByLabel('Path of the new ignore file').fill('src/.agentsignore');
    await user.click('Add');
    await user.page.keyboard.type('*.ts');
    await eventually(() => user.standing('src/app.ts'), 'hidden');
    await user.click('Remove src/.agentsignore');
    await eventually(() => user.standing('src/app.ts'), 'visible');
    await user.click('Undo');
    await eventually(() => user.standing('src/app.ts'), 'hidden');
  });

  test('any operation can be tried on any spelling', async (t) => {
    const user = await visit(t);
    for (const [operation, path, expected] of [
      [
        'write_file',
        '~/project/new.key',
        /^Refused.*path "~\/project\/new\.key" is excluded.*\.agentsignore:4/,
      ],
      ['read_file', 'secrets/../README.md', /^Allowed.* \/home\/me\/project\/README\.md$/],
      ['create_directory', 'src/secrets', /^Refused.*\.agentsignore:11/],
      ['delete', 'deploy', /^Refused.*holds-hidden.*It holds deploy\/tls\.pem/],
      ['remove_directory', 'data', /^Refused.*holds-hidden/],
      ['delete', 'src/app.ts', /^Allowed/],
    ]) {
      await user.ask(operation, path);
      await eventually(user.trial, expected);
    }
    await user.ask('move', 'README.md');
    await user.page.getByLabel('Destination').fill('src/README.md');
    await eventually(user.trial, /^Allowed.*project\/README\.md → \/home\/me\/project\/src\/README\.md/);
  });

  test('a refused move or copy names the path in its way, with the file and line', async (t) => {
    const user = await visit(t);
    await user.paste('.agentsignore', '/data/customers.csv\n/old/app.js');
    for (const [operation, from, to, expected] of [
      ['move', './data', 'moved', /It holds data\/customers\.csv, which is hidden by \.agentsignore:1$/],
      ['copy', 'data', 'moved', /It holds data\/customers\.csv, which is hidden by \.agentsignore:1$/],
      [
        'move',
        'dist',
        'old',
        /dist\/app\.js would land on old\/app\.js, which is hidden by \.agentsignore:2$/,
      ],
      ['move', 'README.md', 'old/app.js', /^Refused.*\.agentsignore:2 excludes/],
    ]) {
      await user.ask(operation, from);
      await user.page.getByLabel('Destination').fill(to);
      await eventually(user.trial, expected);
    }
  });

  test('deleting or moving a path that is not listed gets a hint, which adds it', async (t) => {
    const user = await visit(t);
    await user.ask('move', './notes/new.txt');
    await user.page.getByLabel('Destination').fill('other.txt');
    await eventually(user.trial, /^notes\/new\.txt is not in Paths/);
    await user.ask('delete', 'notes/new.txt');
    await user.click('Add it to Paths');
    await eventually(user.trial, /^Allowed/);
    assert.equal(await user.standing('notes/new.txt'), 'visible');
  });

  test('a command is judged by the rules, and the shell is loaded only then', async (t) => {
    const user = await visit(t);
    const loaded = () =>
      user.page.evaluate(
        () =>
          performance.getEntriesByType('resource').filter(({ name }) => /\/shell[^/]*$/.test(name)).length,
      );
    const verdict = () =>
      user.page.getByRole('region', { name: 'Try a command' }).locator('[aria-live]').innerText();
    assert.equal(await loaded(), 0);
    await user.page.getByLabel('Command', { exact: true }).fill('cd src && cat ../.env');
    await eventually(verdict, /^Refused.*"\.\.\/\.env"/s);
    assert.equal(await loaded(), 1);
    await user.paste('.agentsignore', '*.key');
    await eventually(verdict, /^Allowed/);
  });

  test('likely secrets are marked, and one click hides each', async (t) => {
    const user = await visit(t, '#example=blank');
    await user.paste('Paths', 'README.md\n.env\n.env.example\napp/[id]/id_rsa');
    await user.click('2 likely secrets');
    await eventually(user.why, /app\/\[id\]\/id_rsa visible.*Hide it$/);
    await user.click('Hide it');
    await eventually(() => user.standing('app/[id]/id_rsa'), 'hidden');
    await user.page.getByRole('button', { name: 'Hide .env', exact: true }).dblclick();
    await eventually(() => user.standing('.env'), 'hidden');
    assert.equal((await user.lines()).length, 3);
    assert.deepEqual(await user.problems(), []);
    assert.equal(await user.standing('.env.example'), 'visible');
    assert.equal(await user.page.getByText('likely secret').count(), 0);
  });

  test('the switches reach the guard', async (t) => {
    const user = await visit(t);
    await user.ask('read_file', '.ENV');
    await eventually(user.trial, /^Refused/);
    await user.choose('Sensitive');
    await eventually(user.trial, /^Allowed/);
    await user.ask('read_file', 'deploy\\tls.pem.');
    await eventually(user.trial, /^Allowed/);
    await user.choose('Windows');
    await eventually(user.trial, /^Refused/);
    await user.choose('Off');
    await eventually(() => user.standing('debug.log'), 'visible');
  });

  test('the derived permissions follow the rules', async (t) => {
    const user = await visit(t);
    await user.page.getByText('Derived permissions').click();
    await user.paste('.agentsignore', '*.key\n!public.key');
    const listed = () => user.page.locator('.permissions').innerText();
    await eventually(listed, /\.agentsignore:1\s+read_file:path=\*\.key\s+too broad\s+except public\.key/);
    await user.page.getByLabel('Tool').selectOption('write_file');
    await eventually(listed, /write_file:path=\*\.key/);
    const copied = JSON.parse(await user.copyWith('Copy all as JSON'));
    assert.ok(copied.some(({ rule }) => rule === 'edit_file:path=*.key'));
  });

  test('rules that cannot be read get a message, until they are mended', async (t) => {
    const user = await visit(t);
    await user.paste('.agentsignore', 'a\n'.repeat(100_001));
    await eventually(() => user.page.getByRole('alert').innerText(), /refuses to start.*100,?000/);
    await user.paste('.agentsignore', 'a\nb\0');
    await eventually(() => user.page.getByRole('list', { name: 'Problems' }).innerText(), /^Line 2.*NUL/s);
    await user.paste('.agentsignore', 'README.md');
    await eventually(() => user.standing('README.md'), 'hidden');
  });

  test('each trap shows what its lesson says', async (t) => {
    const lessons = {
      'excluded-parent': ['Refused', { 'secrets/README.md': 'hidden' }],
      'last-line-wins': ['Refused', { 'certs/public.pem': 'hidden' }],
      anchoring: [
        'Allowed',
        { 'config/prod.yml': 'hidden', 'api/config/prod.yml': 'visible', 'api/token.txt': 'hidden' },
      ],
      slips: [
        'Refused',
        {
          'private/': 'hidden',
          'config/master.yml': 'hidden',
          'tls.key': 'hidden',
          'app/[id]/admin.ts': 'hidden',
        },
      ],
      'allow-list': ['Allowed', { 'notes.txt': 'hidden', 'src/lib/db.ts': 'visible' }],
      gitignored: ['Allowed', { '.env': 'gitignored' }],
      nested: [
        'Refused',
        { 'vendor/signing.key': 'hidden', 'vendor/fixtures/': 'hidden', 'fixtures/': 'visible' },
      ],
      links: ['Refused', { '.env': 'hidden', latest: 'hidden', 'docs/assets': 'hidden', loop: 'refused' }],
      move: ['Refused', { 'config/': 'visible' }],
      case: [
        'Refused',
        { 'certs/SERVER.PEM': 'hidden', 'certs/public.pem': 'visible', 'old/Public.pem': 'hidden' },
      ],
      windows: ['Refused', { '.env': 'hidden' }],
    };
    const user = await visit(t);
    const offered = user.page.locator('optgroup[label="Well-known traps"] option');
    assert.deepEqual(await offered.evaluateAll((all) => all.map(({ value }) => value)), Object.keys(lessons));
    for (const [id, [verdict, standings]] of Object.entries(lessons)) {
      await user.example(id);
      assert.equal(new URL(user.page.url()).hash, `#example=${id}`);
      await eventually(user.trial, new RegExp(`^${verdict}`));
      for (const [path, standing] of Object.entries(standings))
        assert.equal(await user.standing(path), standing, `${path} in ${id}`);
    }
  });
});
