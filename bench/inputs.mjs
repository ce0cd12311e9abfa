// What the rows run on: what was given, else generated data.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { fdir } from 'fdir';
import { anchoredRules, generatePaths, generateRules, hidingMost, shuffled, textMaker } from './generate.mjs';

const SIZES = [11, 203, 563, 3511];

const countOf = (rules) => rules.split('\n').filter((line) => /^[^#\s]/.test(line)).length;

export function scratchDirectory() {
  const directory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentsignore-bench-')));
  process.on('exit', () => fs.rmSync(directory, { recursive: true }));
  return directory;
}

function writeTree() {
  const root = scratchDirectory();
  const text = textMaker();
  for (const name of generatePaths(30_000)) {
    if (name.endsWith('/')) fs.mkdirSync(path.join(root, name));
    else fs.writeFileSync(path.join(root, name), text());
  }
  fs.writeFileSync(path.join(root, '.gitignore'), generateRules(100));
  fs.writeFileSync(path.join(root, '.agentsignore'), generateRules(11));
  return root;
}

export class Inputs {
  #given;
  #tree;

  constructor(given) {
    this.#given = given;
    this.#tree = given.tree && fs.realpathSync(given.tree);
  }

  get tree() {
    return (this.#tree ??= writeTree());
  }

  /** The smallest first. */
  get rules() {
    const given = this.#given.rules?.map((file) => fs.readFileSync(file, 'utf8'));
    return given?.toSorted((one, other) => countOf(one) - countOf(other)) ?? SIZES.map(generateRules);
  }

  get paths() {
    const { paths, tree } = this.#given;
    if (paths) {
      const bytes = fs.readFileSync(paths);
      return `${paths.endsWith('.gz') ? gunzipSync(bytes) : bytes}`.split(/\r?\n/).filter(Boolean);
    }
    if (!tree) return generatePaths(80_000);
    const found = new fdir().withDirs().withRelativePaths().crawl(this.tree).sync();
    return found
      .filter((name) => name !== '.')
      .toSorted()
      .join('\n')
      .split('\n');
  }

  /** Each list of paths with each set of rules that goes with it. */
  *cases() {
    const { paths, rules } = this;
    const sets = [
      ['directory order', paths, rules],
      ['shuffled', shuffled(paths), rules],
    ];
    if (!this.#given.rules) {
      sets.push(['anchored rules', paths, SIZES.map((size) => anchoredRules(size, paths))]);
      sets.push(['most hidden', paths, SIZES.map(hidingMost)]);
    }
    if (!this.#given.paths && !this.#given.tree)
      sets.push(['long, non-ASCII', generatePaths(40_000, { long: true }), rules]);
    for (const [name, list, texts] of sets)
      for (const text of texts) yield { name, paths: list, rules: text, count: countOf(text) };
  }
}
