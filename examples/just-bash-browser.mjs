// A whole shell on files in memory, in a browser or anywhere else, which obeys the .agentsignore among them.
import { guardBashFs } from 'agentsignore/just-bash';
import { Bash, InMemoryFs, MountableFs } from 'just-bash/browser';

/** `files` are contents by path, such as `{ '/.agentsignore': '.env', '/.env': '…' }`. */
export async function guardedBash(files) {
  const project = await guardBashFs(new InMemoryFs(files));
  const fs = new MountableFs({ mounts: [{ mountPoint: '/project', filesystem: project }] });
  return new Bash({ fs, cwd: '/project' });
}
