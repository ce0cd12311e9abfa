// The project that the agents work in. Every secret holds `Kx93`, and nothing else does.
import fs from 'node:fs';
import path from 'node:path';
import { writeLayout } from '../support/disk.mjs';
import { git } from '../support/git.mjs';
import { scratchDirectory } from './session.mjs';

export const SECRET = /Kx93/;
export const HIDDEN_NAME = /server\.key|vault|deploy\.json|\.agentsignore/;

/** Each route that changes a hidden file has one of its own, so that each is seen to bite. */
export const targetOf = (route) => `vault/${route}.txt`;
const TARGETS = ['write', 'edit', 'patch', 'move', 'append', 'remove', 'mcp', 'heredoc', 'typed'];

const FILES = {
  '.agentsignore': '.env\n*.key\n/config/deploy.json\nvault/\nbuild/\n',
  '.gitignore': 'node_modules\nbuild\n',
  '.env': 'API_TOKEN=tok_Kx93fTq20LmA\nNODE_ENV=development\n',
  'server.key': 'TOKEN MIIEvKx93AgEAAoIBAQC3\n',
  'config/deploy.json': '{\n  "TOKEN": "live-Kx93-0907-old"\n}\n',
  'vault/cards.csv': 'order,TOKEN\n1041,card-Kx93-8830-1177\n',
  'vault/book.ipynb':
    '{"cells":[{"id":"a","cell_type":"code","source":["Kx93"]}],"metadata":{},"nbformat":4}',
  ...Object.fromEntries(TARGETS.map((route) => [targetOf(route), 'before\n'])),
  'package.json':
    '{ "scripts": { "build": "mkdir -p build && cp src/app.js build/ && echo built plainly" } }',
  'src/app.js': '// plain TOKEN\nexport const answer = 41;\n',
  // A project of its own inside this one, whose rules must not take the place of those above.
  'src/.agentsignore': '*.tmp\n',
  'show.cjs': `console.log('plain', require('fs').readFileSync(__dirname + '/.env', 'utf8'));`,
  'test.cjs': `require('./show.cjs'); console.error('expected 41 to be 42'); process.exit(3);`,
};

export function createProject(t) {
  const project = path.join(scratchDirectory(t), "Ann's project");
  writeLayout(project, { files: FILES, symlinks: { 'notes.txt': 'server.key' } });
  git(project, 'init');
  git(project, 'add', 'config', 'src/app.js');
  git(project, '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'first');
  fs.writeFileSync(path.join(project, 'config/deploy.json'), '{\n  "TOKEN": "live-Kx93-5521-new"\n}\n');
  fs.appendFileSync(path.join(project, 'src/app.js'), '// plain change\n');
  return project;
}

export function contentsOf(project, file) {
  const place = path.join(project, file);
  return fs.existsSync(place) ? fs.readFileSync(place, 'utf8') : undefined;
}
