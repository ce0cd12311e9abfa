// Imports point one way, as docs/architecture.md says.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';

const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');

const filesIn = (folder, ending) =>
  fs
    .readdirSync(path.join(root, folder), { recursive: true })
    .filter((name) => ending.test(name))
    .map((name) => path.join(folder, name));

/** Runs of files, each importing the next, that come back to their first. */
function findCircles(importsOf, files) {
  const [cleared, circles] = [new Set(), []];
  function from(file, trail) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    else if (files.includes(file) && !cleared.has(file))
      for (const next of new Set(importsOf(file))) from(next, [...trail, file]);
    cleared.add(file);
  }
  for (const file of files) from(file, []);
  return circles;
}

/** The names of each path that starts with `prefix::` in a Rust file, outside its tests and comments. */
function usedBy(file, prefix) {
  const code = read(file)
    .split(/#\[cfg\(test\)\]\s+mod tests \{/)[0]
    .replace(/\/\/.*/g, '');
  return [...code.matchAll(new RegExp(`\\b${prefix}((?:::\\w+)*)(?:::\\{([^}]*)\\})?`, 'g'))].flatMap(
    ([, start, list = '']) =>
      list.split(',').map((end) => `${start}::${end.trim()}`.split('::').filter(Boolean)),
  );
}

/** The file of the deepest module that some names lead to from a folder. */
function moduleAt(folder, names, files) {
  const places = names.map((_, at) => path.join(folder, ...names.slice(0, at + 1)));
  const candidates = [folder, ...places].flatMap((place) => [`${place}.rs`, path.join(place, 'mod.rs')]);
  return candidates.findLast((file) => files.includes(file));
}

test("the core's folders import only from those above them in the documented table", () => {
  const table = read('docs/architecture.md').split('| In `src` |')[1].split('\n\n')[0];
  const rows = table.split('\n').slice(2);
  const layerOf = (name) =>
    Math.max(
      rows.findIndex((row) => row.split('|')[1].includes(`\`${name}\``)),
      0,
    );
  const upward = filesIn('src', /(?<!tests)\.rs$/).flatMap((file) =>
    usedBy(file, 'crate').flatMap(([used]) =>
      layerOf(used) > layerOf(file.split(path.sep)[1]) ? `${file}: ${used}` : [],
    ),
  );
  assert.ok(layerOf('query') > layerOf('disk'));
  assert.deepEqual(upward, []);
});

test('no Rust modules import each other in a circle', () => {
  const files = ['src', 'reports/src', 'shell/src', 'binding/src'].flatMap((folder) =>
    filesIn(folder, /(?<!tests)\.rs$/),
  );
  const importsOf = (file) => {
    const siblings = path.join(file, file.endsWith('mod.rs') ? '../..' : '..');
    const top = file.slice(0, file.indexOf('src') + 3);
    const declared = [...read(file).matchAll(/^(?:pub )?mod (\w+);/gm)].map(([, name]) => [name]);
    return [
      // An inline module's `super` is the file itself.
      ...usedBy(file, 'use super').map((names) => moduleAt(siblings, names, files)),
      ...usedBy(file, 'crate').map((names) => moduleAt(top, names, files)),
      ...declared.map((names) => moduleAt(path.dirname(file), names, files)),
    ].filter((other) => other !== file);
  };
  assert.deepEqual(findCircles(importsOf, files), []);
});

test('no TypeScript files import each other in a circle', () => {
  const files = ['pkg/src', 'www/src', 'examples/vscode-extension/src'].flatMap((folder) =>
    filesIn(folder, /\.tsx?$/),
  );
  const importsOf = (file) =>
    [...read(file).matchAll(/from '(\.[^']+?)(?:\.js)?'/g)].flatMap(([, name]) =>
      ['.ts', '.tsx'].map((ending) => path.join(file, '..', name + ending)),
    );
  assert.ok(importsOf(path.join('pkg/src/index.ts')).some((file) => files.includes(file)));
  assert.deepEqual(findCircles(importsOf, files), []);
});
