import * as agentsignore from 'agentsignore';
import { scenario } from './scenario.mjs';

export default {
  async test() {
    console.log(JSON.stringify(await scenario(agentsignore)));
  },
};
