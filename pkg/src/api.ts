// The public types. A path is a string, and a trailing `/` marks a directory.
export type * from './api/audit.js';
export type * from './api/common.js';
export type * from './api/fs.js';
export type * from './api/guard.js';
export type * from './api/host.js';
export type * from './api/matcher.js';
export type * from './api/tools.js';
