import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { openGuard } from 'agentsignore/node';
import { project, writeLayout } from '../support/disk.mjs';

const LAYOUT = {
  files: { '.agentsignore': '/Conf/token\n*.crt\n!ca.crt\né', 'Conf/token': 'hush', 'ca.crt': '', é: 'hush' },
};

/** A directory on a disk that ignores case: the usual one on macOS and Windows, else NTFS through FUSE. */
function mountIgnoringCase() {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-')));
  const [image, mount] = [`${base}/image`, `${base}/mount`];
  fs.mkdirSync(mount);
  after(() => {
    spawnSync('umount', [mount]);
    fs.rmSync(base, { recursive: true });
  });
  if (fs.existsSync(`${base}/MOUNT`)) return mount;
  fs.writeFileSync(image, Buffer.alloc(8 << 20));
  spawnSync('mkntfs', ['-FQq', image]);
  return spawnSync('lowntfs-3g', ['-o', 'ignore_case', image, mount]).status === 0 ? mount : undefined;
}

const mount = mountIgnoringCase();
// Mounting takes a right that no installer can grant, so this skip is never a failure.
const skip = !mount && 'needs ntfs-3g and the right to mount with FUSE';

test('on a disk that ignores case, each spelling that opens a hidden file is refused', { skip }, () => {
  const cwd = writeLayout(path.join(mount, 'Project'), LAYOUT);
  const guard = openGuard({ cwd });
  for (const name of [
    'CONF/TOKEN',
    'conf/Token',
    'É',
    '../PROJECT/conf/token',
    `${mount}/project/CONF/token`,
  ]) {
    assert.equal(fs.readFileSync(path.resolve(cwd, name), 'utf8'), 'hush');
    assert.equal(guard.check('read_file', name).code, 'ignored', name);
  }
  for (const name of ['.AGENTSIGNORE', 'new.CRT', 'new/deeper/a.CRT'])
    assert.equal(guard.check('write_file', name).code, 'ignored', name);
  assert.equal(guard.check('read_file', 'CA.CRT').allowed, true);
  assert.equal(guard.checkMove('CONF', 'settings').code, 'holds-hidden');
  assert.deepEqual(
    guard
      .walk()
      .map((name) => name.toLowerCase())
      .toSorted(),
    ['ca.crt', 'conf/'],
  );
});

test('case counts as the temporary directory takes it', (t) => {
  const cwd = project(t, LAYOUT);
  assert.equal(openGuard({ cwd }).ignores('Conf/TOKEN'), fs.existsSync(`${cwd}/Conf/TOKEN`));
});
