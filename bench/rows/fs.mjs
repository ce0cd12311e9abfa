// `guardFs` beside `node:fs`, on a real tree with a warm file cache.
import nodeFs from 'node:fs';
import path from 'node:path';
import { guardFs, openGuard } from 'agentsignore/node';
import fastGlob from 'fast-glob';
import { expectSame, race, table } from '../measure.mjs';

export async function fsRead({ tree: cwd }) {
  const [fs, guard] = [guardFs({ cwd }), openGuard({ cwd, ignoreVcs: false })];
  const all = guard.walk().map((name) => path.join(cwd, name));
  const files = all
    .filter((_, at) => at % Math.ceil(all.length / 2000) === 0)
    .filter((file) => nodeFs.lstatSync(file).isFile());
  const times = await race({
    guardFs: () => files.map((file) => `${file} ${fs.readFileSync(file).length}`),
    'node:fs after check': () =>
      files.map((file) => `${file} ${nodeFs.readFileSync(guard.check('read_file', file).resolved).length}`),
    'node:fs': () => files.map((file) => `${file} ${nodeFs.readFileSync(file).length}`),
  });
  expectSame('guardFs and node:fs', times.guardFs.answer, times['node:fs'].answer);
  const row = table('readFileSync', 'On', 'µs', 'Times as long as node:fs after check');
  for (const [name, { ms }] of Object.entries(times))
    row(name, (ms * 1000) / files.length, ms / times['node:fs after check'].ms);
}

export async function fsGlob({ tree: cwd }) {
  const [fs, guard] = [guardFs({ cwd }), openGuard({ cwd, ignoreVcs: false })];
  const options = { cwd, dot: true, followSymbolicLinks: false };
  const row = table('fast-glob for `**`, ms', 'Form', 'Files', 'guardFs', 'node:fs', 'Times as long');
  for (const [form, glob] of Object.entries({ promise: fastGlob, synchronous: fastGlob.sync })) {
    const { ours, plain } = await race({
      ours: () => glob('**', { ...options, fs }),
      plain: () => glob('**', options),
    });
    expectSame('fast-glob on guardFs and filtered', ours.answer, guard.filter(plain.answer));
    row(form, ours.answer.length, ours.ms, plain.ms, ours.ms / plain.ms);
  }
}
