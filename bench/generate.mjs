// Seeded paths, rules and file contents, in the proportions of a large project.
import { seeded } from '../tests/support/seeded.mjs';

const ASCII = {
  syllables:
    'al ba ce di en fo gu hi io ja ke li mo nu or pa qu ri so tu un ve wi xe net core util test'.split(' '),
  lengths: [1, 3],
  depth: 5,
};
const LONG = {
  syllables: [...ASCII.syllables, ...'é ü ñ Å 資料 設計 画像 от чёт δο κι 문서 Report Final _'.split(' ')],
  lengths: [4, 9],
  depth: 9,
};
const EXTENSIONS = 'ts ts ts js js c c h py rs go md json css html yml png txt log'.split(' ');

const wordOf = (random, { syllables, lengths }) =>
  random.some(...lengths, () => random.pick(syllables)).join('');

/** In directory order. A directory ends in `/`. */
export function generatePaths(count, { long = false } = {}) {
  const random = seeded(count);
  const style = long ? LONG : ASCII;
  const paths = [];
  const fill = (directory, depth) => {
    const isDirectory = () => depth === 0 || (depth < style.depth && random.chance(0.085));
    const name = () =>
      isDirectory()
        ? `${wordOf(random, style)}/`
        : `${wordOf(random, style)}-${wordOf(random, ASCII)}.${random.pick(EXTENSIONS)}`;
    for (const entry of new Set(depth === 0 ? random.some(count, count, name) : random.some(3, 28, name))) {
      if (paths.length === count) return;
      paths.push(directory + entry);
      if (entry.endsWith('/')) fill(directory + entry, depth + 1);
    }
  };
  fill('', 0);
  // As if read from a file, and not held as pieces.
  return paths.join('\n').split('\n');
}

/** Mostly names and extensions, as in the usual templates, with some of every other form. */
export function mixedRules(count, seed) {
  const random = seeded(seed);
  const word = () => wordOf(random, { ...ASCII, lengths: [2, 4] });
  const either = (text) => `[${text[0].toUpperCase()}${text[0]}]${text.slice(1)}`;
  // prettier-ignore
  const forms = [
    word, word, () => `.${word()}`, () => `${word()}/`, () => `${word()}/`, () => `.${word()}/`,
    () => `*.${word()}`, () => `*.${word()}`, () => `*.${word()}`, () => `*.${word()}.json`, () => `${word()}.*`,
    () => `/${word()}`, () => `${word()}/${word()}/`, () => `${word()}/*.log`, () => `**/${word()}/*`,
    () => `${either(word())}x/`, () => `*.${word()}[0-9]`, () => `${word()}*.txt`, () => `*-${word()}.*`,
    () => `!${word()}.md`,
  ];
  return ['*.log', ...random.some(count - 1, count - 1, () => random.pick(forms)())].join('\n');
}

export const generateRules = (count) => mixedRules(count, count);

/** Rules that each name a place in the tree. */
export function anchoredRules(count, paths, seed = count) {
  const random = seeded(seed);
  const deep = paths.filter((path) => path.split('/').length > 3 && !/[^\w./\-\u0080-\uffff]/.test(path));
  const rule = () => {
    const path = random.pick(deep);
    const directory = path.slice(0, path.lastIndexOf('/'));
    return `/${random.pick([path, path, path, `${directory}/*.md`, `${directory}/**/*.json`, `${directory}/gen/`])}`;
  };
  return random.some(count, count, rule).join('\n');
}

/** Rules that also hide about four paths in five. */
export const hidingMost = (count) => `${generateRules(count - 6)}\n*.ts\n*.js\n*.[ch]\n*.p*\n*o/\n*.*s*`;

/** Rules whose literals do not settle a match, so that the `ignore` crate has its say. */
export function wildcardRules(count, seed) {
  const random = seeded(seed);
  const word = () => wordOf(random, { ...ASCII, lengths: [1, 2] });
  const extension = () => random.pick(EXTENSIONS);
  // prettier-ignore
  const forms = [
    () => `*.${word()}?`, () => `*${word()}*.y*ml`, () => `*${word()}[0-9][0-9]*.${extension()}`,
    () => `${word()}*-*.${extension()}`, () => `*${word()}-?${word()}*`, () => `*.${word()}[a-z]`,
    () => `?${word()}*.${extension()}`, () => `*${word()}*${word()}*/`,
  ];
  const rest = Array.from({ length: count - 3 }, (_, at) => forms[at % forms.length]());
  return ['*.sw?', '*cred*.y*ml', '*_[0-9][0-9]*.h', ...rest].join('\n');
}

export function shuffled(paths) {
  const random = seeded(1);
  const order = paths.map((path) => [random.below(2 ** 32), path]).toSorted(([one], [other]) => one - other);
  return order
    .map(([, path]) => path)
    .join('\n')
    .split('\n');
}

/** Gives a function that makes about 12 KB of something like source code. */
export function textMaker() {
  const random = seeded(2);
  const word = () => wordOf(random, ASCII);
  const lines = random.some(
    5000,
    5000,
    () => `\tconst ${word()}_${word()} = ${word()}(${word()}, ${random.below(999)});\n`,
  );
  return () =>
    random.some(10, 700, () => random.pick(lines)).join('') + (random.chance(0.002) ? 'get_random_u8\n' : '');
}
