// Writes the licence notices of the crates that are linked into the wasm.
import fs from 'node:fs';
import path from 'node:path';
import { MODULES } from './digest.mjs';
import { output, root } from './shell.mjs';
import { TARGET } from './toolchain.mjs';

function linkedCrates() {
  const tree = [
    'tree',
    ...MODULES.flatMap(({ crate }) => ['--package', crate]),
    '--locked',
    '--target',
    TARGET,
    '--edges',
    'normal,no-proc-macro',
    '--prefix',
    'none',
  ];
  const linked = new Set(
    output('cargo', tree)
      .split('\n')
      .map((line) => line.split(' ', 2).join(' ')),
  );
  const { packages } = JSON.parse(
    output('cargo', ['metadata', '--locked', '--format-version', '1', '--filter-platform', TARGET]),
  );
  return packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`));
}

/** The MIT text where a crate offers a choice, and any licence that applies besides. */
function licenceOf({ name, license, authors, manifest_path: manifest }) {
  const directory = path.dirname(manifest);
  const files = fs
    .readdirSync(directory)
    .filter((file) => /^LICENSE(-MIT|-UNICODE)?(\.md|\.txt)?$/.test(file));
  // Its package holds no text. That of the Apache licence comes with other crates.
  if (name === 'utf8-chars') return `Copyright ${authors.join(', ')}. Licensed under ${license}.`;
  if (files.length === 0) throw new Error(`${name} has no licence file that this script knows`);
  return files
    .map((file) => fs.readFileSync(path.join(directory, file), 'utf8').replaceAll('\r', '').trim())
    .join('\n\n');
}

export function writeNotices() {
  const byLicence = new Map();
  for (const crate of linkedCrates()) {
    const licence = licenceOf(crate);
    byLicence.set(licence, [...(byLicence.get(licence) ?? []), `${crate.name} ${crate.version}`]);
  }
  const sections = [...byLicence].map(
    ([licence, crates]) => `## ${crates.join(', ')}\n\n\`\`\`text\n${licence}\n\`\`\`\n`,
  );
  const preface = `# Third-party notices

The WebAssembly modules are built from these crates and from Rust's standard library (MIT, copyright The Rust
Project Contributors), which holds tables from the Unicode Character Database (Unicode License,
copyright Unicode, Inc.). \`npm run build\` writes this file.
`;
  fs.writeFileSync(path.join(root, 'THIRD-PARTY-NOTICES.md'), [preface, ...sections].join('\n'));
}
