// Lays the extension out in dist/, and packages that as a .vsix, at the path given or else beside this file.
// `--repository URL` names the public repository, from which a marketplace loads the README's picture.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { build } from 'esbuild';

const {
  values: { repository },
  positionals: [output],
} = parseArgs({ options: { repository: { type: 'string' } }, allowPositionals: true });
const here = path.dirname(fileURLToPath(import.meta.url));
const dist = path.join(here, 'dist');
const read = (name) => fs.readFileSync(path.join(here, name), 'utf8');

const FOLDER_ARGUMENT = {
  type: 'string',
  description:
    'In a workspace of several folders, the name of the one that is the working directory. Not needed with absolute paths.',
};

/** VS Code takes a tool's description from the manifest only, so that is made from the toolset's own. */
function contribution({ name, description, inputSchema, annotations }) {
  return {
    name: `agentsignore_${name}`,
    toolReferenceName: `guarded_${name}`,
    canBeReferencedInPrompt: true,
    displayName: annotations.title,
    userDescription: `${annotations.title}, obeying .agentsignore`,
    modelDescription: description,
    icon: '$(shield)',
    tags: ['agentsignore'],
    inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, folder: FOLDER_ARGUMENT } },
  };
}

const { definitions } = await createTools(nodeHost(), { cwd: here, ceiling: here });
const manifest = JSON.parse(read('package.json'));
manifest.contributes.languageModelTools = definitions.map(contribution);
if (repository) manifest.repository = { type: 'git', url: repository };
delete manifest.dependencies;
delete manifest.devDependencies;

const files = {
  // An installed README shows only https images.
  'README.md': repository ? read('README.md') : read('README.md').replace(/^!\[.*\n\n/m, ''),
  'CHANGELOG.md': read('CHANGELOG.md'),
  'icon.png': fs.readFileSync(path.join(here, 'icon.png')),
  LICENSE: read('../../LICENSE'),
  'THIRD-PARTY-NOTICES.md': read('../../THIRD-PARTY-NOTICES.md'),
  'BUNDLED-LICENSES.md': read('../../pkg/dist/BUNDLED-LICENSES.md'),
};
manifest.files = ['extension.js', ...Object.keys(files)];
files['package.json'] = JSON.stringify(manifest, undefined, 2);

fs.rmSync(dist, { recursive: true, force: true });
await build({
  entryPoints: [path.join(here, 'src/extension.ts')],
  outdir: dist,
  bundle: true,
  minify: true,
  format: 'cjs',
  target: 'es2022',
  external: ['vscode'],
  define: {
    TOOLS: JSON.stringify(
      definitions.map(({ name, annotations }) => ({
        name,
        title: annotations.title,
        isReadOnly: annotations.readOnlyHint,
      })),
    ),
  },
});
for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(dist, name), text);

await createVSIX({
  cwd: dist,
  packagePath: path.resolve(output ?? path.join(here, 'agentsignore.vsix')),
  dependencies: false,
  allowMissingRepository: !repository,
  baseImagesUrl: repository && `${repository.replace(/\.git$/, '')}/raw/HEAD/examples/vscode-extension`,
});
