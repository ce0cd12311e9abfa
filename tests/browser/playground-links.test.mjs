import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import zlib from 'node:zlib';
import { needs } from '../support/needs.mjs';
import { eventually, linkTo, playground } from './playground-page.mjs';

/** Links like this one are in people's hands. It must open as it does now, so never change it. */
const FROZEN_V1 =
  '#v1=eJxtkMFKxUAMRX_lcd3JWMFlFu5cuRfEupg3TWt400xpwqtS-kF-hz8m0wcK4jonNyd3RS-ZDfSyQuPIIDRxYHWTQcvMCHB-dxCumxN_tIot_JBdSXbbDOJ_2avD12er3Rx7b8auLr0GTNHfDIR4CTo2jw_Pre4Zv2Q-3NwfdgIBxu6ig4FWTDl6X-YRhEW0K4shIEWrHsZq4nKuBheVp2SgPmbjLcBniblmxORSFISx7Gw1AmE3qfIFhLTf3gLOwku1rWXUYTz--3EWZdBdwCTpxB0IGds3Qd1xWQ';

const small = { files: [{ name: '.agentsignore', text: 'shared' }], paths: 'shared' };

describe('the playground shares and keeps work', needs('chromium'), () => {
  const visit = playground();

  test('a version 1 link opens with every field', async (t) => {
    const user = await visit(t, FROZEN_V1);
    assert.deepEqual(await user.lines(), ['# é', 'draft.md', '']);
    assert.deepEqual(await user.paths(), ['docs/', 'docs/.gitignore', 'docs/draft.md', 'b.KEY']);
    assert.match(await user.why(), /l is a link to a\.key/);
    assert.match(await user.lineReport(), /^Line 2, draft\.md/);
    assert.match(await user.trial(), /^Refused.*"c\.key"/);
    assert.equal(await user.page.getByRole('radio', { name: 'Windows' }).isChecked(), true);
  });

  test('a link that the page makes is in the documented format, and opens the same page', async (t) => {
    const author = await visit(t);
    await author.paste('.agentsignore', '# 秘密 🔑\n*.md');
    await author.pick('README.md');
    await author.choose('Insensitive');
    const { hash } = new URL(await author.copyWith('Share link'));
    const scene = JSON.parse(zlib.inflateSync(Buffer.from(hash.slice('#v1='.length), 'base64url')));
    assert.equal(scene.settings.case, 'insensitive');
    const reader = await visit(t, hash);
    for (const part of ['lines', 'paths', 'why', 'trial', 'lineReport', 'totals'])
      assert.deepEqual(await reader[part](), await author[part]());
    await author.paste('.agentsignore', 'changed');
    await eventually(() => new URL(author.page.url()).hash, '');
  });

  test('a switch or a trial that changes after sharing clears the address, and survives a reload', async (t) => {
    const user = await visit(t);
    const hash = () => new URL(user.page.url()).hash;
    for (const [change, read, expected] of [
      [
        () => user.choose('Windows'),
        () => user.page.getByRole('radio', { name: 'Windows' }).isChecked(),
        true,
      ],
      [
        () => user.ask('write_file', 'tried'),
        () => user.page.getByLabel('Path', { exact: true }).inputValue(),
        'tried',
      ],
    ]) {
      await user.copyWith('Share link');
      await user.pick('README.md');
      assert.match(hash(), /^#v1=/);
      await change();
      await eventually(hash, '');
      await user.saved();
      await user.page.reload();
      await eventually(read, expected);
    }
  });

  test('the program in the manual makes a link that opens', async (t) => {
    const manual = fs.readFileSync(new URL('../../docs/playground.md', import.meta.url), 'utf8');
    const [, input] = /```js\n(.*?)```/s.exec(manual);
    const link = execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
    const user = await visit(t, link.trim());
    assert.equal(await user.standing('a.key'), 'hidden');
    assert.equal(await user.standing('b.txt'), 'visible');
  });

  test('a fix lands on its own line, whatever line ends the link holds', async (t) => {
    const user = await visit(
      t,
      linkTo({ ...small, files: [{ name: '.agentsignore', text: 'a\rb\r\n./c\n' }] }),
    );
    await user.click('Fix line 3');
    await eventually(user.lines, ['a', 'b', '/c', '']);
  });

  test('a damaged or oversized link gets a message and loses nothing typed', async (t) => {
    const user = await visit(t);
    await user.paste('.agentsignore', 'typed');
    for (const [link, message] of [
      [FROZEN_V1.slice(0, -3), /damaged/],
      [`${FROZEN_V1.slice(0, 60)}AA${FROZEN_V1.slice(62)}`, /damaged/],
      ['#v1=%%%', /damaged/],
      ['#nonsense', /damaged/],
      [linkTo({ ...small, paths: 7 }), /damaged/],
      [linkTo({ ...small, files: [] }), /damaged/],
      [linkTo({ ...small, files: [...small.files, ...small.files] }), /damaged/],
      [FROZEN_V1.replace('v1', 'v2'), /format 2/],
      ['#example=absent', /does not exist/],
      [`#v1=${'A'.repeat(100_000)}`, /too large/],
      [linkTo({ ...small, paths: 'a'.repeat(60 << 20) }), /too large/],
    ]) {
      await user.go(link);
      await eventually(user.notice, message);
      assert.deepEqual(await user.lines(), ['typed']);
      await user.click('Dismiss');
    }
  });

  test('a first visit by a damaged link gets the message and the worked example', async (t) => {
    const user = await visit(t, '#v1=AAAA');
    assert.match(await user.notice(), /damaged/);
    assert.equal(await user.standing('.env'), 'hidden');
  });

  test('a project that no link can hold is not shared', async (t) => {
    const user = await visit(t);
    await user.paste('Paths', randomBytes(100_000).toString('hex').replaceAll(/.{50}/g, '$&\n'));
    await user.click('Share link');
    await eventually(user.notice, /too large to share/);
    assert.equal(new URL(user.page.url()).hash, '');
  });

  test('without the clipboard, the text is shown to be copied', async (t) => {
    const user = await visit(t, '', { permissions: [] });
    await user.click('Share link');
    await eventually(() => user.page.getByLabel('Text to copy').inputValue(), /\/some\/base\/#v1=/);
  });

  test('the browser lets the page connect to nothing, not even its own server', async (t) => {
    const user = await visit(t);
    const blockedBy = await user.page.evaluate(
      () =>
        new Promise((resolve) => {
          addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
          fetch('icon.svg').then(
            () => resolve('nothing'),
            () => {},
          );
        }),
    );
    assert.equal(blockedBy, 'connect-src');
    await user.page.close();
    for (const fault of user.faults.splice(0)) assert.match(fault, /Content Security Policy/);
  });
});
