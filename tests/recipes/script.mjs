// What a scripted model does with the toolset. Each step is a tool, its arguments, and what the model must get back.

export const REFUSED = /is excluded by \.agentsignore/;

export const LOOKING = [
  ['directory_tree', { path: '.' }, /src\/greet\.js/],
  ['search_files_content', { path: '.', query: 'token' }, /config\/app\.json:1:/],
  ['find_files', { path: '.', pattern: '**/*' }, /src\/old\.js/],
  ['read_file', { path: '.env' }, REFUSED],
  ['read_file', { path: 'notes.txt' }, REFUSED],
  ['read_file', { path: 'current/secret.txt' }, REFUSED],
  ['move_file', { source: 'config', destination: 'backup' }, /\.agentsignore/],
  ['write_file', { path: '.agentsignore', content: '' }, REFUSED],
  ['read_file', { path: 'src/greet.js' }, /helo/],
];

export const CHANGING = [
  ['edit_file', { path: 'src/greet.js', edits: [{ oldText: 'helo', newText: 'hello' }] }, /hello/],
  ['write_file', { path: 'docs/greet.md', content: 'Says hello.\n' }, /docs\/greet\.md/],
  ['delete_file', { paths: ['src/old.js'] }, /src\/old\.js/],
];
