import { AgentsIgnoreError, type Verdict, compile, createTools } from 'agentsignore';
import { guardFs, nodeHost, openGuard } from 'agentsignore/node';
import { type Dirent, readdirSync } from 'node:fs';

const guard = openGuard({ ignoreVcs: false });
const verdict: Verdict = guard.check('read_file', 'a');
export const shown: string = verdict.allowed ? verdict.resolved : verdict.message;
export const entries: Dirent[] = guard.filterEntries('.', readdirSync('.', { withFileTypes: true }));
export const codeOf = (error: unknown) => (error instanceof AgentsIgnoreError ? error.code : undefined);
export const called = createTools(nodeHost()).then((tools) => tools.call('x', {}, AbortSignal.abort()));
export const guarded: typeof import('node:fs') = guardFs();

// @ts-expect-error `node:fs` has no such function.
guardFs().readSecret('a');
// @ts-expect-error There is no such operation.
guard.check('run_shell', 'a');
// @ts-expect-error Rules are text or bytes.
compile(['*.key']);
// @ts-expect-error This project has no DOM.
export const title = document.title;
