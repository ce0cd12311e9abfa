// The licences of the npm packages that are bundled into pkg/dist, which must travel with it.
import fs from 'node:fs';
import path from 'node:path';
import { root } from './shell.mjs';

/**
 * The MCP SDK is published with other packages bundled into it, marked thus, and without their licences. Those
 * packages are among the root's devDependencies for their licence files alone.
 */
const PREBUNDLED = /^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm;

const directories = new Set();

/** Notes the packages that put code into a bundle, given esbuild's metafile. */
export function noteBundled({ outputs }) {
  for (const [file, { bytesInOutput }] of Object.values(outputs).flatMap(({ inputs }) =>
    Object.entries(inputs),
  )) {
    const [directory] = /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file) ?? [];
    if (!directory || bytesInOutput === 0) continue;
    directories.add(path.resolve(root, directory));
    for (const [, name] of fs.readFileSync(path.resolve(root, file), 'utf8').matchAll(PREBUNDLED))
      directories.add(path.join(root, 'node_modules', name));
  }
}

function sectionOf(directory) {
  const read = (file) => fs.readFileSync(path.join(directory, file), 'utf8').replaceAll('\r', '').trim();
  const { name } = JSON.parse(read('package.json'));
  const files = fs.readdirSync(directory).filter((file) => /^(licen[cs]e|notice|third.party)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, and has no licence file`);
  return `## ${name}\n\n\`\`\`\`text\n${files.map(read).join('\n\n')}\n\`\`\`\`\n`;
}

export function writeBundledLicences(file) {
  const preface =
    '# Bundled libraries\n\nThe JavaScript in this folder holds code from these npm packages.\n';
  fs.writeFileSync(file, [preface, ...[...directories].toSorted().map(sectionOf)].join('\n'));
}
