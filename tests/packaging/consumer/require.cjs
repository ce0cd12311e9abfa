const required = require('agentsignore');
const { openGuard } = require('agentsignore/node');
const { guardShell } = require('agentsignore/shell');
const { directoryHost } = require('agentsignore/web');

async function main() {
  const [{ scenario }, imported] = await Promise.all([import('./scenario.mjs'), import('agentsignore')]);
  // An error of one build must be an instance of the other's class.
  const result = await scenario({ ...required, AgentsIgnoreError: imported.AgentsIgnoreError }, guardShell);
  console.log(JSON.stringify({ ...result, walked: openGuard().walk(), web: typeof directoryHost }));
}

main();
