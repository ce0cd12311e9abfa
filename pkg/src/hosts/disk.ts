// Tells which hosts are on one disk, so that their toolsets take turns.
import type { Host } from '../api.js';

/** Registered, since each entry point of the package is bundled on its own. */
const DISK: unique symbol = Symbol.for('agentsignore.disk');

type Write = NonNullable<Host['write']>;

/** The mark is on `write`, so that it goes along into a host that is made from this one. */
export const writingTo = (disk: object, write: Write): Write => Object.assign(write, { [DISK]: disk });

export const diskOf = (host: Host): object => (host.write as { [DISK]?: object } | undefined)?.[DISK] ?? host;
