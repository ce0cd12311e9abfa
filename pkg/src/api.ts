/// <reference lib="esnext.disposable" preserve="true" />
// The public types. A path is a string, and a trailing `/` marks a directory.

export type Platform = 'posix' | 'windows';

/** An ignore file's contents. Bytes are UTF-8, or UTF-16 with a byte order mark. */
export type Contents = string | Uint8Array;

export type ErrorCode =
  /** The path is hidden. */
  | 'ignored'
  /** A visible directory cannot be removed or moved because of what is inside. */
  | 'holds-hidden'
  /** A link loop, a link whose target is unknown, or a host that failed. */
  | 'unresolvable'
  /** A NUL, over 32,768 characters, or an absolute path given to a matcher that has no `root`. */
  | 'invalid-path'
  /** An ignore file that applies cannot be read or decoded, or is too large. */
  | 'rules-unreadable'
  /** The path is outside a toolset's `roots`. */
  | 'outside-roots';

export interface MatcherOptions {
  /** `'agentsignore'` (the default) also reads a line as it was meant; `'gitignore'` is git exactly. */
  syntax?: 'agentsignore' | 'gitignore';
  /** Left out, exclusions ignore case and `!` lines do not; `'gitignore'` is then case-sensitive. */
  ignoreCase?: boolean;
  /** Left out, `\` is judged both as a separator and as a character; `'gitignore'` then takes POSIX. */
  platform?: Platform;
  /** The rules' directory, which lets the matcher take absolute paths. */
  root?: string;
}

/** A line of an ignore file. */
export interface Rule {
  /** From 1. */
  line: number;
  /** The line as it was typed. */
  pattern: string;
}

export interface Explanation {
  ignored: boolean;
  /** The line that decided, a `!` line included. */
  rule?: Rule;
  /** The path, or the directory above it, that was matched. */
  matched?: string;
}

export type DiagnosticCode =
  | 'whitespace'
  | 'trailing-comment'
  | 'dot-slash'
  | 'backslash'
  | 'braces'
  | 'brackets'
  | 'line-end'
  | 'excluded-parent'
  | 'never-matches'
  | 'duplicate'
  | 'undecodable'
  | 'shadowed'
  | 'exposed-rules'
  | 'rules-unreadable';

export interface Diagnostic {
  /** From 1. */
  line: number;
  code: DiagnosticCode;
  message: string;
  /** The text to put in the line's place. It may be several lines, and is empty if the line should go. */
  fix?: string;
}

/** One file's rules. Paths are relative to the rules' directory. */
export interface Matcher extends Disposable {
  /** Whether the path or a directory above it is excluded. */
  ignores(path: string): boolean;
  /** The paths that are not excluded, in order and as they were given. */
  filter(paths: readonly string[]): string[];
  explain(path: string): Explanation;
  diagnostics(): Diagnostic[];
}

export type Operation =
  | 'list_directory'
  | 'directory_tree'
  | 'search_files_content'
  | 'read_file'
  | 'read_multiple_files'
  | 'write_file'
  | 'edit_file'
  | 'create_directory'
  | 'remove_directory';

export interface GuardOptions {
  /** Where the run starts. The host's by default, else `/`. */
  cwd?: string;
  /** A directory that is taken as real, and outside which nothing is looked at or allowed. */
  ceiling?: string;
  /** Whether listings leave out what `.gitignore` files name. True by default. */
  ignoreVcs?: boolean;
  /** Probed on a real disk. Elsewhere, left out, exclusions ignore case and `!` lines do not. */
  ignoreCase?: boolean;
  /** The host's by default, else what a given `cwd` looks like. */
  platform?: Platform;
  /** What a leading `~/` means. The host's by default. */
  home?: string;
  /** Also apply the ignore files above the nearest one. */
  inherit?: boolean;
  /** The names of the ignore files to obey. `['.agentsignore']` by default. */
  fileNames?: readonly string[];
  /** Your own rules, anchored at `cwd` and applied as one more file. */
  extraRules?: Contents;
}

/** A project's files. Relative keys are relative to `cwd`, and a path that is not named is an ordinary file. */
export interface Layout {
  /** Only ignore files need their real contents. */
  files: Readonly<Record<string, Contents>>;
  /** Each link's target. */
  symlinks?: Readonly<Record<string, string>>;
  directories?: readonly string[];
}

export interface Refusal {
  allowed: false;
  code: ErrorCode;
  /** As it was written. */
  path: string;
  /** Safe to show to the model: it holds no rule and no link's target. */
  message: string;
}

/** `resolved` is the absolute path to open. */
export type Verdict = { allowed: true; resolved: string } | Refusal;

/** `from` and `to` are absolute, with their last links unfollowed. */
export type MoveVerdict = { allowed: true; from: string; to: string } | Refusal;

export type Kind = 'file' | 'directory' | 'symlink' | 'other';

export interface Entry {
  name: string;
  kind: Kind;
}

/** The part of Node's `Dirent` that is used. */
export interface DirentLike {
  name: string;
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

export interface ProjectRule extends Rule {
  /** Relative to `cwd`, or `extraRules`. */
  file: string;
}

/** For a person, never the model. Its paths are relative to `cwd`. */
export interface GuardExplanation {
  /** Reading the path is refused. */
  ignored: boolean;
  /** Listings and searches show it. */
  listed: boolean;
  /** Why it is refused. */
  code?: ErrorCode;
  /** The line that decided, a `!` line or one of a `.gitignore` included. */
  rule?: ProjectRule;
  /** Why it is refused or left out, where no line says. */
  reason?: string;
  /** The name of the path, or the directory above it, that was matched. */
  matched?: string;
  /** The links that were followed, in order. */
  links: { path: string; target: string }[];
}

/** `gitignored` is left out of listings but may be read. `refused` could not be judged. */
export type Visibility = 'visible' | 'gitignored' | 'hidden' | 'refused';

/** For a person, never the model. Both arrays are in the order of the paths. */
export interface Classification {
  visibility: Visibility[];
  /** The line that decided, if any. Paths that one line decided share one object. */
  rule: (ProjectRule | undefined)[];
}

export interface HiddenPath {
  path: string;
  explanation: GuardExplanation;
}

export interface ProjectDiagnostic extends Diagnostic {
  /** Relative to `cwd`, or `extraRules`. */
  file: string;
}

/** A deny rule for a runtime's permission system. Show them all, and enforce only the exact ones. */
export interface Permission {
  /** `<tool>:path=<glob>`, or `paths=` for a tool that takes a list. */
  rule: string;
  tool: Operation;
  /** Relative to `cwd`. Its only wildcard is `*`, which crosses `/`. */
  glob: string;
  /** It denies no plain path in the project that the guard allows. */
  exact: boolean;
  /** The later `!` patterns that may punch a hole in it. */
  except: string[];
  /** Absent from the rules that hide the ignore files themselves. */
  source?: { file: string; line: number };
}

/** The questions that a guard answers. */
export interface GuardMethods {
  /** The verdict on one operation. It never throws for any string. */
  check(operation: Operation, path: string): Verdict;
  /** The verdict on deleting a file or a whole tree. `resolved` leaves the last link unfollowed. */
  checkDelete(path: string): Verdict;
  /** Refuses if either end is hidden, or if the move would reveal or newly hide something inside. */
  checkMove(from: string, to: string): MoveVerdict;
  /** Whether reading the path is refused. */
  ignores(path: string): boolean;
  /** The paths that a listing or search may show: neither refused nor gitignored. */
  filter(paths: readonly string[]): string[];
  /** The same for one directory's entries, with no stat for each. Throws if the directory is refused. */
  filterEntries<T extends Entry | DirentLike>(directory: string, entries: readonly T[]): T[];
  /** Every visible path below a directory, by name. Links are listed, not followed. */
  walk(directory?: string): string[];
  /** For a person: what is kept back below a directory, and why. Hidden directories are not opened. */
  walkHidden(directory?: string): HiddenPath[];
  /** For a person: why a path is hidden, left out or shown. */
  explain(path: string): GuardExplanation;
  /** For a person: the visibility of each of many paths, and the line that decided it. */
  classify(paths: readonly string[]): Classification;
  /** Deny rules derived from all of the project's ignore files. */
  permissions(): Permission[];
  /** What is wrong in the project's ignore files. */
  diagnostics(): ProjectDiagnostic[];
}

/** A project's rules. */
export interface Guard extends GuardMethods, Disposable {
  /** The directory of the nearest ignore file at or above `cwd`, else `cwd`, as of the last call. */
  readonly root: string;
}

type Promised<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never;
};

/** A {@link Guard} whose methods give promises. */
export interface AsyncGuard
  extends Promised<Omit<GuardMethods, 'filterEntries'>>, Pick<Guard, 'root'>, Disposable {
  filterEntries<T extends Entry | DirentLike>(directory: string, entries: readonly T[]): Promise<T[]>;
}

export type Awaitable<T> = T | PromiseLike<T>;

export interface Stat {
  kind: Kind;
  /** A link's target. Without it, a path through the link is refused. */
  target?: string;
  /** The name as the disk has it, on a disk where the name asked for may be an alias. */
  storedName?: string;
  size?: number;
  /** Anything that changes when the file does. Without it, ignore files are read at each call. */
  version?: string | number | bigint;
  /** When it last changed, in milliseconds since 1970. It lets a `version` be trusted sooner. */
  modified?: number;
}

/** A disk. Paths are absolute. A method that throws or rejects leads to a refusal. */
export interface Host {
  cwd: string;
  platform?: Platform;
  home?: string;
  /** Does not follow a link. Gives `undefined` if nothing is there. */
  stat(path: string): Awaitable<Stat | undefined>;
  list(path: string): Awaitable<readonly Entry[]>;
  read(path: string): Awaitable<Uint8Array>;
  /** Spares the tools loading a file whole. If given `buffer`, it may yield views of that, refilled each time. */
  readChunks?(path: string, buffer?: Uint8Array): AsyncIterable<Uint8Array>;
  /** Whether a directory's names ignore case. Asked only when a verdict turns on it. */
  ignoresCase?(directory: string): Awaitable<boolean | undefined>;
  /** Creates or replaces a file, in a directory that exists. */
  write?(path: string, bytes: Uint8Array): Awaitable<unknown>;
  /** Creates one directory, in a directory that exists. */
  createDirectory?(path: string): Awaitable<unknown>;
  /** Removes an empty directory. */
  removeDirectory?(path: string): Awaitable<unknown>;
  /** Moves a file, link or directory to a path where nothing is. */
  rename?(from: string, to: string): Awaitable<unknown>;
}

export interface ToolOptions extends GuardOptions {
  /** The directories outside which every tool refuses. `[cwd]` by default. */
  roots?: readonly string[];
  /** Offer only the tools that change nothing. */
  readOnly?: boolean;
}

export type ToolName = Operation | 'move_file';

export type JsonValue = string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

export type InputSchema = {
  type: 'object';
  properties: Record<string, { [key: string]: JsonValue }>;
  required: string[];
  additionalProperties: false;
};

/** A tool as MCP describes it. */
export type ToolDefinition = {
  name: ToolName;
  description: string;
  inputSchema: InputSchema;
  annotations: {
    title: string;
    readOnlyHint: boolean;
    destructiveHint: boolean;
    idempotentHint: boolean;
    openWorldHint: boolean;
  };
};

/** An MCP tool result. */
export type ToolResult = {
  content: { type: 'text'; text: string }[];
  isError?: boolean;
  /** Set on an error. */
  structuredContent?: {
    code: ErrorCode | 'invalid-arguments' | 'unknown-tool' | 'cancelled' | 'failed';
    message: string;
  };
};

export interface Toolset {
  definitions: ToolDefinition[];
  /** The guard that the tools go through. It refuses what is outside `roots` too. */
  guard: AsyncGuard;
  /** Never rejects: a refusal, a bad argument or a cancellation is a result with `isError`. */
  call(name: string, args?: unknown, signal?: AbortSignal | { signal?: AbortSignal }): Promise<ToolResult>;
}
