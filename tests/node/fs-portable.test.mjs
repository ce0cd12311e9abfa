// What `guardFs` does on a disk with no links, so that this runs on Windows too.
import assert from 'node:assert/strict';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { guardFs } from 'agentsignore/node';
import { project } from '../support/disk.mjs';
import { HIDDEN, VISIBLE } from '../support/marked.mjs';

const files = { ...HIDDEN, ...VISIBLE };

for (const virtualRoot of [false, true]) {
  test(`with the system's separators, and virtualRoot ${virtualRoot}`, async (t) => {
    const cwd = project(t, { files });
    const fs = guardFs({ cwd, virtualRoot });
    const absolute = (...names) => path.join(virtualRoot ? '/' : cwd, ...names);
    const visible = [...Object.keys(VISIBLE), 'config', 'src'].map((name) => path.normalize(name));
    assert.deepEqual(fs.readdirSync(absolute(), { recursive: true }).toSorted(), visible.toSorted());
    for (const file of [path.join('config', 'secret.txt'), absolute('config', 'secret.txt'), 'src/../.env']) {
      assert.throws(() => fs.readFileSync(file), { code: 'EACCES', path: file });
      assert.throws(() => fs.statSync(file), { code: 'ENOENT', path: file });
    }
    assert.throws(() => fs.rmSync(`config${path.sep}`, { recursive: true }), { code: 'EACCES' });

    assert.equal(path.basename(fs.mkdirSync(path.join('a', 'b'), { recursive: true })), 'a');
    const made = fs.mkdtempSync(path.join('a', 'b') + path.sep);
    assert.equal(path.dirname(made), path.join('a', 'b'));
    await fs.promises.writeFile(path.join(made, 'new.txt'), 'new');
    await fs.promises.cp(made, 'copy', { recursive: true });
    fs.renameSync('copy', absolute('moved'));
    assert.equal(await text(fs.createReadStream(absolute('moved', 'new.txt'))), 'new');
    assert.equal(path.normalize(fs.realpathSync('moved')), absolute('moved'));
    fs.rmSync('a', { recursive: true });
    assert.deepEqual(fs.readdirSync('.').toSorted(), ['README.md', 'config', 'moved', 'src']);
  });
}
