// Runs the real agents against a scripted model, where there is no network but loopback. It installs what it needs.
// Arguments go to `node --test`, as in `npm run test:agents -- --test-name-pattern=codex`.
import fs from 'node:fs';
import path from 'node:path';
import { AGENTS_DIRECTORY, SDK_DIRECTORY, SDK_VERSIONS, VERSIONS } from '../tests/agents/programs.mjs';
import { buildPackage } from './lib/packages.mjs';
import { installPrograms } from './lib/programs.mjs';
import { fail, run } from './lib/shell.mjs';

function installPackages(directory, dependencies, flags) {
  const manifest = JSON.stringify({ private: true, dependencies });
  const done = path.join(directory, 'installed.json');
  if (fs.existsSync(done) && fs.readFileSync(done, 'utf8') === manifest) return;
  fs.mkdirSync(directory, { recursive: true });
  fs.writeFileSync(path.join(directory, 'package.json'), manifest);
  run('npm', ['install', '--prefix', directory, '--ignore-scripts', '--no-audit', '--no-fund', ...flags]);
  fs.writeFileSync(done, manifest);
}

if (process.platform !== 'linux')
  fail('The agents are kept from the network by bubblewrap, which needs Linux.');
// Without ripgrep, opencode would try to download it.
installPrograms(['bwrap', 'rg', 'zsh']);
installPackages(AGENTS_DIRECTORY, VERSIONS, []);
installPackages(SDK_DIRECTORY, SDK_VERSIONS, ['--omit=optional', '--legacy-peer-deps']);
buildPackage();
run(
  'bwrap',
  [
    ['--unshare-net', '--unshare-pid', '--die-with-parent', '--dev-bind', '/', '/', '--proc', '/proc'],
    [process.execPath, '--test', '--test-reporter=spec', ...process.argv.slice(2)],
    'tests/agents/agents.test.mjs',
  ].flat(),
);
