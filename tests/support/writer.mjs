// A writer in a worker or process of its own. It appends `count` lines, each begun from what it last read.
import fs from 'node:fs';
import { nodeHost } from 'agentsignore/node';

const NOBODY = 65534;
const { file, tag = '', count = 1, unprivileged, killAt } = JSON.parse(process.argv[2]);

if (unprivileged && process.getuid() === 0) {
  process.setgid(NOBODY);
  process.setuid(NOBODY);
}

/** The real `fs`, until this process is killed just before its call number `killAt`. */
function doomedFs() {
  let calls = 0;
  const doomed =
    (call) =>
    (...args) =>
      calls++ === killAt ? process.kill(process.pid, 'SIGKILL') : call(...args);
  const changing = [
    'mkdirSync',
    'linkSync',
    'renameSync',
    'writeSync',
    'fsyncSync',
    'unlinkSync',
    'rmdirSync',
  ];
  return { ...fs, ...Object.fromEntries(changing.map((name) => [name, doomed(fs[name])])) };
}

const host = nodeHost({ fs: killAt === undefined ? fs : doomedFs() });
for (let made = 0; made < count;) {
  const previous = fs.readFileSync(file);
  try {
    await host.write(file, Buffer.concat([previous, Buffer.from(`${tag}${made}\n`)]), previous);
    made += 1;
  } catch (error) {
    if (error.code !== 'ECHANGED') throw error;
  }
}
