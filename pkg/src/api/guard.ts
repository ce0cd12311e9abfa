/// <reference lib="esnext.disposable" preserve="true" />
import type { Finding } from './audit.js';
import type { Contents, Entry, ErrorCode, Platform } from './common.js';
import type { Operation, Visibility } from './enums.js';
import type { Diagnostic, Rule } from './matcher.js';

export type { Operation, Visibility };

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
  /** The directories outside which everything is refused, also through a link. */
  roots?: readonly string[];
  /** A leading `/` in what is asked means `cwd`, and all outside `cwd` is refused. Resolved paths stay real. */
  virtualRoot?: boolean;
}

/** A project's files. Relative keys are relative to `cwd`, and a path that is not named is an ordinary file. */
export interface Layout {
  /** Only ignore files need their real contents. */
  files: Readonly<Record<string, Contents>>;
  /** Each link's target. */
  symlinks?: Readonly<Record<string, string>>;
  directories?: readonly string[];
}

/** Removals come first. A key takes the place of whatever was at its path. */
export interface LayoutChange extends Partial<Layout> {
  /** Each goes with all that is below it. */
  remove?: readonly string[];
}

export interface FilterOptions {
  /** The directory that the paths are relative to. It is shown even if git ignores it. */
  base?: string;
  /** Takes the place of the guard's own `ignoreVcs`. */
  ignoreVcs?: boolean;
}

export interface CopyOptions {
  /** Whether the copy reads through the links inside a directory. True by default, which refuses the most. */
  dereference?: boolean;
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

/** `from` and `to` are absolute. A move leaves their last links unfollowed, and a copy follows them. */
export type MoveVerdict = { allowed: true; from: string; to: string } | Refusal;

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
  /** Refuses if either end is hidden, or if the move would reveal or hide something inside, or carry rules. */
  checkMove(from: string, to: string): MoveVerdict;
  /** Refuses if the source is or holds anything hidden, or if anything would land on a hidden name. */
  checkCopy(from: string, to: string, options?: CopyOptions): MoveVerdict;
  /** Whether reading the path is refused. */
  ignores(path: string): boolean;
  /** The paths that a listing or search may show: neither refused nor gitignored. */
  filter(paths: readonly string[], options?: FilterOptions): string[];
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
  /** One file in git's plain syntax, anchored at the root, that hides all that the project's files hide. */
  toGitignore(): string;
  /** For a person: likely secrets that are visible, and other gaps, each with its fix. */
  audit(): Finding[];
  /** Whether a change at this path can change verdicts, for a watcher. */
  isIgnoreFile(path: string): boolean;
  /** The line that, in the ignore file of `directory`, hides `path` and nothing else. */
  ruleFor(directory: string, path: string): string;
}

/** A project's rules. */
export interface Guard extends GuardMethods, Disposable {
  /** The directory of the nearest ignore file at or above `cwd`, else `cwd`, as of the last call. */
  readonly root: string;
}

/** A guard on a layout that you supply. */
export interface LayoutGuard extends Guard {
  /** Changes the layout. Afterwards the guard answers as a new one on that layout would. */
  update(change: LayoutChange): void;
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
