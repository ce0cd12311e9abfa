import { openGuard } from 'agentsignore/node';

export const allowed: boolean = openGuard().check('read_file', 'a').allowed;

// @ts-expect-error This project has none of Node's types.
export const directory = process.cwd();
