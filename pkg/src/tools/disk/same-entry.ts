// Tells a rename that changes only the case of a name from a move onto another file.
import type { Host } from '../../api.js';
import { isRespelling } from '../../hosts/case.js';

/** The directory and the last name of a path as the guard resolved it: POSIX if it starts with `/`, else Windows. */
function split(resolved: string): { directory: string; name: string } {
  const separator = resolved.startsWith('/') ? '/' : '\\';
  const end = resolved.lastIndexOf(separator);
  const isInRoot = end === resolved.indexOf(separator);
  return { directory: resolved.slice(0, isInRoot ? end + 1 : end), name: resolved.slice(end + 1) };
}

/** Whether two resolved paths, at both of which the host finds something, are two spellings of one entry. */
export async function isSameEntry(host: Host, from: string, to: string): Promise<boolean> {
  const [source, destination] = [split(from), split(to)];
  if (source.directory !== destination.directory) return false;
  const names = (await host.list(source.directory)).map(({ name }) => name);
  return isRespelling(source.name, destination.name, names);
}
