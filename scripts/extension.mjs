// Packages the VS Code extension as a .vsix. It needs only Node.
import { buildPackage, installDependencies } from './lib/packages.mjs';
import { run } from './lib/shell.mjs';

buildPackage();
installDependencies('examples/vscode-extension');
run(process.execPath, ['examples/vscode-extension/build.mjs', ...process.argv.slice(2)]);
