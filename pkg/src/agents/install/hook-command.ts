// The command that the settings hold. Teams commit it, so it names no absolute path, and it means the same to sh,
// cmd and PowerShell: inside its double quotes there is no `$`, `%`, `"`, backslash or backtick.
import { FORMAT, type HookedAgent } from '../settings-files.js';

export interface HookOptions {
  fileNames?: readonly string[];
  inherit?: boolean;
}

/** The arguments of `agentsignore`. */
export function hookArguments(agent: HookedAgent, { fileNames = [], inherit }: HookOptions): string[] {
  const unsafe = fileNames.find((name) => !/^[\w.-]+$/.test(name));
  if (unsafe !== undefined)
    throw new Error(
      `a hook's --file-name may hold only letters, digits, ".", "_" and "-", unlike "${unsafe}"`,
    );
  const names = fileNames.map((name) => `--file-name=${name}`);
  return ['hook', agent, `--format=${FORMAT}`, ...names, ...(inherit ? ['--inherit'] : [])];
}

/**
 * JavaScript for `node -e`. It loads the project's copy of the package, else npm's global one, else it starts the
 * `agentsignore` on PATH. Every failure exits 2, since the agents take 1 for a warning and go on.
 */
export function launcher(projectDirectory = 'p.cwd()'): string {
  return [
    "const p=process;p.on('exit',c=>p.exitCode=c&&2);let f;",
    "try{f=require.resolve('./agentsignore/pkg/dist/cjs/cli.js',{paths:[",
    `...require('module').createRequire(${projectDirectory}+'/x').resolve.paths('x'),`,
    "...p.env.PATH.split(':').map(d=>d+'/../lib/node_modules')]})}catch{}",
    'if(f){p.argv.splice(1,0,f);require(f)}',
    "else if(require('child_process').spawnSync('agentsignore '+p.argv.slice(1).join(' '),{shell:true,stdio:'inherit'}).status!==0)",
    "{console.error('Blocked, since agentsignore is missing or failed. The user must install it.');p.exit(2)}",
  ].join('');
}

/** Whether a command in an agent's settings is one that `install` wrote, in any version. */
export const isHookCommand = (command: unknown): boolean =>
  typeof command === 'string' && /agentsignore.* hook \w+ --format=\d+/.test(command);
