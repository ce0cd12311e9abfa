// Every function and class of `node:fs`, and what its arguments are. One that is not here is absent.

export type Form = 'sync' | 'callback' | 'promise';

/** What a call does with a path. */
export type Use =
  /** Tells whether something is there, or what it is. */
  | 'look-up'
  | 'list'
  | 'read'
  | 'write'
  /** Reads or writes, as the next argument's flags say. */
  | 'open'
  | 'make-directory'
  /** The start of the name of a directory to make. */
  | 'name-prefix'
  | 'delete'
  /** The text of a link, which is read from the directory of the next argument. */
  | 'link-target';

export interface Signature {
  /** The leading arguments that are paths. None, for a function that takes only descriptors. */
  paths: readonly Use[];
  /** A descriptor or `FileHandle` may stand for the path. */
  takesDescriptor?: true;
  /** The two paths are judged together, with all that is below them. */
  carries?: 'move' | 'copy';
  /** It can make a path lead somewhere else. */
  reroutes?: true;
  /** What its errors give as `syscall`, if not its name. */
  syscall?: string;
}

const NO_PATHS: Signature = { paths: [] };

/** By the name of the callback form. It holds for `nameSync` and `promises.name` too. */
export const FUNCTIONS: Readonly<Record<string, Signature>> = {
  access: { paths: ['look-up'] },
  exists: { paths: ['look-up'] },
  lstat: { paths: ['look-up'] },
  readlink: { paths: ['look-up'] },
  realpath: { paths: ['look-up'] },
  stat: { paths: ['look-up'] },
  statfs: { paths: ['look-up'] },

  opendir: { paths: ['list'] },
  readdir: { paths: ['list'], syscall: 'scandir' },

  open: { paths: ['open'] },
  openAsBlob: { paths: ['read'], syscall: 'open' },
  readFile: { paths: ['open'], takesDescriptor: true, syscall: 'open' },

  appendFile: { paths: ['write'], takesDescriptor: true, syscall: 'open' },
  chmod: { paths: ['write'] },
  chown: { paths: ['write'] },
  lchmod: { paths: ['write'], syscall: 'open' },
  lchown: { paths: ['write'] },
  lutimes: { paths: ['write'], syscall: 'lutime' },
  truncate: { paths: ['write'], takesDescriptor: true, syscall: 'open' },
  utimes: { paths: ['write'], syscall: 'utime' },
  writeFile: { paths: ['write'], takesDescriptor: true, syscall: 'open' },

  mkdir: { paths: ['make-directory'] },
  mkdtemp: { paths: ['name-prefix'] },
  mkdtempDisposable: { paths: ['name-prefix'], syscall: 'mkdtemp' },

  rm: { paths: ['delete'] },
  rmdir: { paths: ['delete'] },
  unlink: { paths: ['delete'] },

  copyFile: { paths: ['read', 'write'], syscall: 'copyfile' },
  cp: { paths: ['read', 'write'], carries: 'copy', reroutes: true },
  // The source can be written through its new name.
  link: { paths: ['write', 'write'], reroutes: true },
  rename: { paths: ['write', 'write'], carries: 'move', reroutes: true },
  symlink: { paths: ['link-target', 'write'], reroutes: true },

  // A descriptor was judged when it was opened.
  close: NO_PATHS,
  fchmod: NO_PATHS,
  fchown: NO_PATHS,
  fdatasync: NO_PATHS,
  fstat: NO_PATHS,
  fsync: NO_PATHS,
  ftruncate: NO_PATHS,
  futimes: NO_PATHS,
  read: NO_PATHS,
  readv: NO_PATHS,
  write: NO_PATHS,
  writev: NO_PATHS,

  Dir: NO_PATHS,
  Dirent: NO_PATHS,
  Stats: NO_PATHS,
  _toUnixTimestamp: NO_PATHS,

  // These go on meeting paths after they return. See glob.ts, watch.ts and streams.ts.
  glob: { paths: ['list'] },
  unwatchFile: { paths: ['look-up'] },
  watch: { paths: ['look-up'] },
  watchFile: { paths: ['look-up'] },
  createReadStream: { paths: ['open'] },
  createWriteStream: { paths: ['write'] },
  FileReadStream: { paths: ['open'] },
  FileWriteStream: { paths: ['write'] },
  ReadStream: { paths: ['open'] },
  Utf8Stream: { paths: ['write'] },
  WriteStream: { paths: ['write'] },
};

/** The members that are not functions. */
export const CONSTANTS: readonly string[] = ['constants', 'F_OK', 'R_OK', 'W_OK', 'X_OK'];
