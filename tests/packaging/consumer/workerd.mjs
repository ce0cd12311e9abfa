import * as agentsignore from 'agentsignore';
import { guardShell } from 'agentsignore/shell';
import { scenario } from './scenario.mjs';

export default {
  async test() {
    console.log(JSON.stringify(await scenario(agentsignore, guardShell)));
  },
};
