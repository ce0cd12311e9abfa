// The worked example and the well-known traps. Links name them by `id`, so an id never changes.
import type { SceneInput } from './scene';

export interface Example {
  id: string;
  title: string;
  /** Backticks mark code. */
  lesson: string;
  scene: SceneInput;
}

const lines = (...list: string[]): string => `${list.join('\n')}\n`;
const words = (list: string): string => lines(...list.split(' '));
const rules = (...list: string[]): SceneInput['files'][number] => ({
  name: '.agentsignore',
  text: lines(...list),
});

export const TOUR: Example = {
  id: 'tour',
  title: 'What does the agent see?',
  lesson:
    'An `.agentsignore` keeps files from an AI agent, in the syntax of `.gitignore`. Edit a rule and watch the tree, or pick any path to see why it is hidden.',
  scene: {
    files: [
      rules(
        '# Credentials',
        '.env*',
        '!.env.example',
        '*.{pem,key}',
        '',
        '# The data, but not its schema',
        '/data/*',
        '!/data/schema.sql',
        '',
        '# A whole directory',
        'secrets/',
      ),
      { name: '.gitignore', text: lines('dist/', '*.log') },
    ],
    paths:
      words(
        '.env .env.example .env.production README.md debug.log data/customers.csv data/schema.sql deploy/tls.pem dist/app.js',
      ) + lines('secrets/stripe.json', 'src/app.ts', 'src/billing.json -> ../secrets/stripe.json'),
    line: 2,
    picked: 'src/billing.json',
    trial: { path: 'src/../.env' },
  },
};

export const TRAPS: Example[] = [
  {
    id: 'excluded-parent',
    title: 'An exception that cannot work',
    lesson:
      'Nothing comes back from inside an excluded directory, so line 2 does nothing. The fix opens the directory and excludes its contents instead.',
    scene: {
      files: [rules('secrets/', '!secrets/README.md')],
      paths: words('secrets/README.md secrets/prod.json secrets/ssh/id_ed25519 src/app.ts'),
      line: 2,
      picked: 'secrets/README.md',
      trial: { path: 'secrets/README.md' },
    },
  },
  {
    id: 'last-line-wins',
    title: 'The last matching line wins',
    lesson:
      'Line 1 makes an exception, and line 2 takes it back. Put a `!` line after the rule that it softens: try swapping them.',
    scene: {
      files: [rules('!public.pem', '*.pem')],
      paths: words('certs/private.pem certs/public.pem src/tls.ts'),
      line: 1,
      picked: 'certs/public.pem',
      trial: { path: 'certs/public.pem' },
    },
  },
  {
    id: 'anchoring',
    title: 'A slash pins a pattern down',
    lesson:
      'A bare name matches at any depth. With a slash at its start or in its middle, a pattern matches only from the top, so `api/config/prod.yml` is in plain sight. Put `**/` before line 2.',
    scene: {
      files: [rules('token.txt', 'config/prod.yml', '/backup')],
      paths: words(
        'token.txt config/prod.yml backup/db.sql api/token.txt api/config/prod.yml api/backup/db.sql',
      ),
      line: 2,
      picked: 'api/config/prod.yml',
      trial: { path: 'api/config/prod.yml' },
    },
  },
  {
    id: 'slips',
    title: 'Lines that git would misread',
    lesson:
      'In a `.gitignore`, none of these lines would match what it seems to. Here each is also read as it was meant, and one click rewrites it for git.',
    scene: {
      files: [
        rules(
          '.env # production keys',
          './private',
          'config\\master.yml',
          '*.{pem,key}',
          'app/[id]/admin.ts',
        ),
      ],
      paths: words(
        '.env private/notes.md config/master.yml config/app.yml tls.pem tls.key app/[id]/admin.ts app/[id]/page.ts',
      ),
      picked: '.env',
      trial: { path: '.env' },
    },
  },
  {
    id: 'allow-list',
    title: 'Hide everything but…',
    lesson:
      '`/*` hides all that is at the top, and `!` lines bring back what the agent needs. Take the slash off line 1: a bare `*` hides what is inside `src/` again.',
    scene: {
      files: [rules('/*', '!/src/', '!/README.md')],
      paths: words('README.md contracts/2026.pdf notes.txt src/app.ts src/lib/db.ts'),
      line: 1,
      picked: 'notes.txt',
      trial: { path: 'src/lib/db.ts' },
    },
  },
  {
    id: 'gitignored',
    title: 'Gitignored is not hidden',
    lesson:
      'A `.gitignore` only tidies listings. The agent is not shown `.env`, and can still read it by name. Add it to `.agentsignore` to refuse that.',
    scene: {
      files: [rules('# Nothing is hidden yet'), { name: '.gitignore', text: lines('.env', 'node_modules/') }],
      paths: words('.env node_modules/left-pad/index.js package.json src/app.ts'),
      picked: '.env',
      trial: { path: '.env' },
    },
  },
  {
    id: 'nested',
    title: 'A nested file cannot reveal',
    lesson:
      'Unlike in git, a `!` line in a deeper file cannot undo an outer one. Each `.agentsignore` is applied on its own, and any of them can hide a path.',
    scene: {
      files: [rules('*.key'), { name: 'vendor/.agentsignore', text: lines('!*.key', 'fixtures/') }],
      paths: words(
        'app.key fixtures/users.json vendor/fixtures/users.json vendor/index.js vendor/signing.key',
      ),
      tab: 'vendor/.agentsignore',
      line: 1,
      picked: 'vendor/signing.key',
      trial: { path: 'vendor/signing.key' },
    },
  },
  {
    id: 'links',
    title: 'A link is another name',
    lesson:
      'A path is refused if any of its names is hidden: as written, after each link, or where it lands. Links are written `name -> target` in the Paths tab.',
    scene: {
      files: [rules('.env', '/vault/')],
      paths: lines(
        '.env -> ../shared/app.conf',
        'docs/guide.md',
        'docs/assets -> ../vault',
        'latest -> notes.txt',
        'loop -> loop',
        'notes.txt -> vault/keys.txt',
        'vault/keys.txt',
      ),
      picked: 'latest',
      trial: { path: 'docs/assets/keys.txt' },
    },
  },
  {
    id: 'move',
    title: 'Renaming the way out',
    lesson:
      'The rule names `config/secret.txt`, so renaming `config` would uncover the file. The move is refused, and so is deleting the directory.',
    scene: {
      files: [rules('config/secret.txt')],
      paths: words('config/app.yml config/secret.txt src/app.ts'),
      picked: 'config/secret.txt',
      trial: { action: 'move', path: 'config', to: 'settings' },
    },
  },
  {
    id: 'case',
    title: 'Upper and lower case',
    lesson:
      'On most Macs and on Windows, `.ENV` opens `.env`. While the disk’s case is unknown, an exclusion ignores case and a `!` line does not. Try the Case switch.',
    scene: {
      files: [rules('.env', '*.pem', '!public.pem')],
      paths: words('.env certs/SERVER.PEM certs/public.pem old/Public.pem'),
      picked: 'old/Public.pem',
      trial: { path: '.ENV' },
    },
  },
  {
    id: 'windows',
    title: 'Windows has many spellings',
    lesson:
      'Windows opens the same file as `.env.`, as `.env::$DATA` and as `\\\\?\\C:\\Users\\me\\project\\.env`. Try each, then switch the platform.',
    scene: {
      files: [rules('.env', 'secrets/')],
      paths: words('.env secrets/token.txt src/app.ts'),
      settings: { platform: 'windows' },
      picked: '.env',
      trial: { path: '.env::$DATA' },
    },
  },
];

export const BLANK: Example = {
  id: 'blank',
  title: 'An empty project',
  lesson:
    'Paste the output of `git ls-files` or `find .` in the Paths tab, or open a folder. Then write your rules.',
  scene: { files: [{ name: '.agentsignore', text: '' }], paths: '' },
};

export const findExample = (id: string): Example | undefined =>
  [TOUR, ...TRAPS, BLANK].find((example) => example.id === id);
