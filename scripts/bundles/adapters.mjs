// `agentsignore/just-bash` and `agentsignore/deepagents`.
import { bundle, redirect, sharedBundle } from '../lib/bundle.mjs';

const nodeEntry = redirect(/^\.\/node\.js$/, () => ({ path: './node.js', external: true }));

await Promise.all(
  ['esm', 'cjs'].map((format) =>
    bundle(format, format, ['just-bash', 'deepagents'], [sharedBundle, nodeEntry]),
  ),
);
