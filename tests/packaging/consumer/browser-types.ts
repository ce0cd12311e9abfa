import { type Host, connectGuard, createGuard } from 'agentsignore';
import { guardShell } from 'agentsignore/shell';
import { directoryHost } from 'agentsignore/web';

export const visible: string[] = createGuard({ files: { '.agentsignore': '*.key' } }).filter(['a']);
export const redacted: string = guardShell(createGuard({ files: {} })).redact('');

export async function walk(): Promise<string[]> {
  const host: Host = directoryHost(await navigator.storage.getDirectory());
  using guard = await connectGuard(host);
  return await guard.walk();
}

// @ts-expect-error A host needs a handle, not a path.
directoryHost('/');
// @ts-expect-error This project has no Node types.
export const cwd = process.cwd();
