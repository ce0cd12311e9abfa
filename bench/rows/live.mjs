// A layout that follows a file tree, as in an IDE.
import { createGuard } from 'agentsignore';
import { expectSame, race, table } from '../measure.mjs';

const CHANGES = 200;

export async function update({ paths, rules: [rules] }) {
  const files = { ...Object.fromEntries(paths.map((path) => [path, ''])), '.agentsignore': rules };
  const guard = createGuard({ files });
  const shown = guard.filter(paths).filter((path) => path.endsWith('/'));
  const directories = shown.filter((_, at) => at % Math.ceil(shown.length / CHANGES) === 0);
  /** Makes and undoes a change in each directory, and asks one thing after each. */
  const changing = (name, contents) => () =>
    directories.flatMap((directory) =>
      [{ files: { [directory + name]: contents } }, { remove: [directory + name] }].map((change) => {
        guard.update(change);
        return guard.ignores(`${directory}added`);
      }),
    );
  const { anew, ...changes } = await race({
    anew: () => createGuard({ files }).ignores('added'),
    'A file': changing('added', ''),
    'An ignore file': changing('.agentsignore', 'added'),
  });
  const wrong = changes['An ignore file'].answer.filter((isHidden, at) => isHidden !== (at % 2 === 0));
  expectSame('the answers and the rules', wrong, []);
  const title = `One change and one answer, on a layout of ${paths.length} paths`;
  const row = table(title, 'Change', 'update, µs', 'A new guard, µs', 'Times faster');
  for (const [name, { ms, answer }] of Object.entries(changes))
    row(name, (ms * 1000) / answer.length, anew.ms * 1000, (anew.ms * answer.length) / ms);
}
