// A whole shell on a real directory, which obeys the project's .agentsignore: (await guardedBash()).exec('ls').
import { guardBashFs } from 'agentsignore/just-bash';
import { openGuard } from 'agentsignore/node';
import { Bash, MountableFs, ReadWriteFs } from 'just-bash';

export async function guardedBash(cwd = process.cwd()) {
  // A guard on the real disk also finds an .agentsignore above `cwd`, which the shell cannot see.
  const guard = openGuard({ cwd, virtualRoot: true, ignoreVcs: false });
  const project = await guardBashFs(new ReadWriteFs({ root: cwd, allowSymlinks: true }), { guard });
  // Mounted, so that the shell's /tmp and /dev stay in memory and out of the project.
  const fs = new MountableFs({ mounts: [{ mountPoint: '/project', filesystem: project }] });
  return new Bash({ fs, cwd: '/project' });
}
