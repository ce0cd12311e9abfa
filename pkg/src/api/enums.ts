// Written from Rust's enums by `cargo test --workspace --test enums`.

export const OPERATIONS = [
  'list_directory',
  'directory_tree',
  'search_files_content',
  'read_file',
  'read_multiple_files',
  'write_file',
  'edit_file',
  'create_directory',
  'remove_directory',
] as const;
export type Operation = (typeof OPERATIONS)[number];

export const DIAGNOSTIC_CODES = [
  'whitespace',
  'trailing-comment',
  'dot-slash',
  'backslash',
  'markdown',
  'braces',
  'brackets',
  'line-end',
  'quotes',
  'bullet',
  'list',
  'absolute-path',
  'regex',
  'include',
  'excluded-parent',
  'never-matches',
  'not-a-directory',
  'duplicate',
  'undecodable',
  'shadowed',
  'rules-unreadable',
] as const;
export type DiagnosticCode = (typeof DIAGNOSTIC_CODES)[number];

export const ERROR_CODES = [
  'ignored',
  'holds-hidden',
  'unresolvable',
  'invalid-path',
  'rules-unreadable',
  'outside-roots',
  'protected',
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

export const KINDS = [
  'file',
  'directory',
  'symlink',
  'other',
] as const;
export type Kind = (typeof KINDS)[number];

export const QUESTIONS = [
  'stat',
  'version',
  'list',
  'read',
  'readAll',
  'ignoresCase',
  'isReal',
  'pause',
  'paths',
] as const;
export type Question = (typeof QUESTIONS)[number];

export const VISIBILITIES = [
  'visible',
  'gitignored',
  'hidden',
  'refused',
] as const;
export type Visibility = (typeof VISIBILITIES)[number];

export const FINDING_CODES = [
  'secret-name',
  'secret-contents',
  'link-target',
  'case-mismatch',
  'tracked',
  'misnamed',
  'stale-copy',
] as const;
export type FindingCode = (typeof FINDING_CODES)[number];

export const RULE_COPY_AGENTS = [
  'cursor',
  'cline',
  'roo',
  'aider',
  'windsurf',
  'jetbrains',
] as const;
export type RuleCopyAgent = (typeof RULE_COPY_AGENTS)[number];

export const RULE_COPY_FILES = [
  '.cursorignore',
  '.clineignore',
  '.rooignore',
  '.aiderignore',
  '.codeiumignore',
  '.aiignore',
] as const;
export type RuleCopyFile = (typeof RULE_COPY_FILES)[number];

export const BLOCK_MARKERS = [
  '# BEGIN agentsignore',
  '# END agentsignore',
] as const;
export type BlockMarker = (typeof BLOCK_MARKERS)[number];
