// The tools that go through a whole tree, beside the guard's own walk.
import { createTools } from 'agentsignore';
import { nodeHost, openGuard } from 'agentsignore/node';
import { expectSame, race, table } from '../measure.mjs';

/** Each glob, with a regex that picks the same paths out of a walk. */
const PATTERNS = [
  ['*.{c,ts}', /\.(c|ts)$/],
  ['**/*_*[0-9].h', /_[^/]*\d\.h$/],
  ['README.md', /(^|\/)README\.md$/],
];

export async function find({ tree: cwd }) {
  const row = table('find_files, ms', 'Pattern', 'Files', 'find_files', 'walk', 'Times as long');
  const findFiles = async (pattern) => {
    const tools = await createTools(nodeHost(), { cwd });
    return (await tools.call('find_files', { path: '.', pattern })).content[0].text;
  };
  for (const [pattern, regex] of PATTERNS) {
    const { ours, walk } = await race({
      ours: () => findFiles(pattern),
      walk: () => openGuard({ cwd }).walk(),
    });
    const expected = walk.answer.filter((name) => regex.test(name));
    const shown = ours.answer.split('\n').filter((line) => !line.startsWith('['));
    const total = Number(/^\[Cut after entry \d+ of (\d+)/m.exec(ours.answer)?.[1] ?? shown.length);
    expectSame(
      'find_files and walk',
      [total, ...shown.map((line) => line.replace(/ \(link\)$/, ''))],
      [expected.length, ...expected.slice(0, shown.length)],
    );
    row(`\`${pattern}\``, total, ours.ms, walk.ms, ours.ms / walk.ms);
  }
}
