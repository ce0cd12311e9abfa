#!/usr/bin/env node
import { main } from './cli/main.js';

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`agentsignore: cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : 2);
});

void main(process.argv.slice(2));
