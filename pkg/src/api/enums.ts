// Written from Rust's enums by `cargo test --test enums`.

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
