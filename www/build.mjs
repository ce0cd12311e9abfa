// Bundles the site. Every address in it is relative, so it works under any base path.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';

const options = {
  absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
  entryPoints: { main: 'src/main.tsx', style: 'src/styles/index.css', index: 'index.html', icon: 'icon.svg' },
  loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
  assetNames: 'fonts/[name]',
  bundle: true,
  // The shell is a chunk of its own, loaded when a command is first tried.
  format: 'esm',
  splitting: true,
  minify: true,
  target: ['chrome123', 'firefox120', 'safari17.5'],
  logLevel: 'warning',
};

const read = (name) => fs.readFileSync(new URL(name, import.meta.url), 'utf8');

/** The licences of the packages in the bundle, which must travel with it. */
function licences(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const sections = [...folders].toSorted().map((folder) => {
    const file = fs.readdirSync(new URL(folder, import.meta.url)).find((name) => /^licen[cs]e/i.test(name));
    return `# ${folder.replace(/^.*node_modules\//, '')}\n\n${read(`${folder}/${file}`)}`;
  });
  const notices = ['../THIRD-PARTY-NOTICES.md', '../pkg/dist/BUNDLED-LICENSES.md'].map(read);
  return [`# agentsignore\n\n${read('../LICENSE')}`, ...sections, ...notices].join('\n\n');
}

export async function buildSite(outdir) {
  const { metafile } = await esbuild.build({ ...options, outdir, metafile: true });
  fs.writeFileSync(`${outdir}/licences.txt`, licences(Object.keys(metafile.inputs)));
}

/** Serves on the loopback address, building again at each reload. Gives the address. */
export async function serveSite(port) {
  const context = await esbuild.context({ ...options, outdir: 'dist', write: false, sourcemap: true });
  const server = await context.serve({ host: '127.0.0.1', port });
  return `http://127.0.0.1:${server.port}/`;
}
