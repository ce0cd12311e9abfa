//! All that is known of programs: what each does to its operands, and which of its options take values.
//!
//! A program that is not here may be given any path, since it is taken to use the file rather than show it.
//! An option is worth listing if its value could be mistaken for an operand, or is itself a file.

use Operands::*;
use Role::*;

/// What a program does with its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operands {
    /// Nothing that is judged, though its options may name files.
    Unjudged,
    Read,
    /// Reads them, and prints hits that can be redacted.
    Search,
    /// Reads the first, and writes the second.
    ReadThenWrite,
    Write,
    Delete,
    /// An empty directory shows nothing, so they are only remembered.
    MakeDirectory,
    Compress,
    /// Changes them, and the files that its input names.
    Patch,
    /// Changes only the latter.
    ApplyPatch,
    /// Each goes to the last.
    Copy,
    Move,
    Link,
    /// As `Copy`, but either end may be on another machine.
    Sync,
    /// Writes the first, from the trees that follow.
    Zip,
    Tar,
    /// They are `if=FILE` and `of=FILE`.
    Dd,
    /// They are URLs, of which `file://` ones are read.
    Urls,
    Find,
    /// They are a command to run.
    Command,
    /// Joined by spaces, they are a script to run.
    Script,
    /// They are the parameters of the script after `-c`.
    Shell,
    /// They are a script in a language other than bash.
    OtherShell,
    Xargs,
    /// The first picks another row of the table.
    Subcommand,
    /// They are git's revisions, `REVISION:path`s and paths, which it prints.
    GitRead,
    /// They are git's revisions and paths, which it overwrites.
    GitWrite,
    GitClean,
    GitReset,
}

/// What an option means. Those up to `Placeholder` take a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Its value is of no interest.
    Value,
    TwoValues,
    /// Gives the pattern or script that is otherwise the first operand.
    Pattern,
    /// The same, from a file.
    PatternFile,
    /// Its value is a file that is printed or copied.
    Reads,
    /// The same, if there is an `@` before the file's name.
    Uploads,
    Writes,
    Archive,
    /// The program runs in this directory.
    Directory,
    /// The operands go into this directory.
    Target,
    Exclude,
    Include,
    /// Its value is a script for a shell.
    Runs,
    Delimiter,
    Placeholder,
    /// The operands are changed where they are.
    InPlace,
    /// It is the mode that is otherwise the first operand.
    Mode,
    Recursive,
    /// The program only reports, or leaves the working tree alone.
    DryRun,
    /// It makes an archive, takes the operand as a script, or has git discard what it would keep.
    Enables,
    /// The last operand is the destination itself, even if it is a directory.
    NoTarget,
    /// Items of input end in NUL.
    Nul,
    IgnoreCase,
    /// A search prints only the names of files.
    NamesOnly,
    /// The destination loses what the source lacks.
    Mirrors,
}

pub struct Program {
    /// Separated by commas.
    names: &'static str,
    pub operands: Operands,
    /// The first operand is a pattern, script, mode or the like, and no file.
    pub skips_first: bool,
    /// Each role with its options, separated by spaces.
    pub options: &'static [(Role, &'static str)],
}

const fn row(names: &'static str, operands: Operands, options: &'static [(Role, &'static str)]) -> Program {
    Program { names, operands, skips_first: false, options }
}

const fn after_first(
    names: &'static str,
    operands: Operands,
    options: &'static [(Role, &'static str)],
) -> Program {
    Program { skips_first: true, ..row(names, operands, options) }
}

#[rustfmt::skip]
const PROGRAMS: &[Program] = &[
    // Programs that print files
    row("cat,tac,rev,more,most,zcat,bzcat,xzcat,zstdcat,zless,colordiff,base32,basenc,expand,unexpand", Read, &[]),
    row("less", Read, &[(Value, "-p -P")]),
    row("paste,join,column", Read, &[(Value, "-d")]),
    row("head,tail", Read, &[(Value, "-n -c -s --lines --bytes --pid")]),
    row("bat,batcat", Read, &[(Value, "-l -r -H --language --line-range --style --theme --file-name")]),
    row("nl,pr,fold,fmt,comm,cmp,strings,od,hexdump,hd,look,tsort,ptx", Read, &[]),
    row("cut", Read, &[(Value, "-d -f -c -b --delimiter --fields")]),
    row("base64", Read, &[(Value, "-w"), (Writes, "-o")]),
    row("sort,shuf", Read, &[(Value, "-k -t -S -T"), (Writes, "-o --output")]),
    row("iconv", Read, &[(Value, "-f -t"), (Writes, "-o --output")]),
    row("uniq", ReadThenWrite, &[(Value, "-f -s -w")]),
    row("xxd", ReadThenWrite, &[(Value, "-c -g -l -s -o")]),
    row("split,csplit", Read, &[(Value, "-a -b -l -n -C")]),
    row("diff,diff3,sdiff,vimdiff", Read, &[(Value, "-x -X -I -F -L -U -C -W --exclude --exclude-from --label")]),
    row("xmllint,csvlook,csvcut,glow,pygmentize,pdftotext", Read, &[]),
    after_first("grep,egrep,fgrep,zgrep,ggrep,ugrep", Search, &[
        (Pattern, "-e --regexp"), (PatternFile, "-f --file"), (Recursive, "-r -R --recursive"),
        (Exclude, "--exclude --exclude-dir"), (Include, "--include"), (IgnoreCase, "-i --ignore-case"),
        (NamesOnly, "-l --files-with-matches"), (Nul, "-Z --null"),
        (Value, "-A -B -C -m -d -D --exclude-from --label --context --after-context --before-context --max-count"),
    ]),
    after_first("rg,ag,ack", Search, &[
        (Pattern, "-e --regexp"), (PatternFile, "-f --file"), (DryRun, "--files"), (IgnoreCase, "-i --ignore-case"),
        (NamesOnly, "-l --files-with-matches"), (Nul, "-0 --null"),
        (Value, "-A -B -C -m -M -d -E -j -r -t -T -g -G --glob --iglob --type --type-not --type-add --ignore \
            --ignore-dir --ignore-file --replace --context --max-count --max-depth --max-columns --color --sort"),
    ]),
    after_first("sed,gsed", Read, &[
        (Pattern, "-e --expression"), (PatternFile, "-f --file"), (InPlace, "-i --in-place"), (Value, "-l"),
    ]),
    after_first("awk,gawk,mawk,nawk", Read, &[(Pattern, "-e --source"), (PatternFile, "-f --file"), (Value, "-F -v -i")]),
    after_first("jq,gojq,jaq", Read, &[
        (PatternFile, "-f --from-file"), (TwoValues, "--arg --argjson"), (Value, "--indent -L"),
        (DryRun, "--args --jsonargs"),
    ]),
    after_first("yq", Read, &[(InPlace, "-i --inplace"), (Value, "-o -p -I")]),
    after_first("perl,ruby", Unjudged, &[(Pattern, "-e -E"), (InPlace, "-i"), (Enables, "-n -p"), (Value, "-I -M -r")]),
    row("openssl rsa,openssl ec,openssl pkey,openssl enc,openssl base64", Unjudged, &[
        (Reads, "-in"), (Writes, "-out"), (DryRun, "-pubout -check -modulus"),
    ]),

    // Programs that change or remove them
    row("tee,sponge,rmdir,dos2unix,unix2dos,vi,vim,nvim,nano,emacs,ed,ex", Write, &[]),
    row("touch,truncate", Write, &[(Value, "-d -r -s -t --date --reference --size")]),
    after_first("chmod,chown,chgrp,chattr", Write, &[(Pattern, "--reference"), (Mode, "-r -w -x -i")]),
    after_first("sd,rename", Write, &[]),
    row("gzip,gunzip,bzip2,bunzip2,xz,unxz,zstd,unzstd,lz4,brotli", Compress, &[(Recursive, "-r"), (Value, "-S -T"), (Writes, "-o")]),
    row("rm,unlink,rimraf,yarn rimraf,pnpm rimraf,trash,trash-put,del-cli", Delete, &[]),
    row("shred", Delete, &[(Value, "-n -s")]),
    row("mkdir", MakeDirectory, &[(Value, "-m")]),
    row("prettier,eslint", Unjudged, &[(InPlace, "-w --write --fix"), (Value, "-c --config --ignore-path --ignore-pattern")]),
    row("unzip", Unjudged, &[(Writes, "-d")]),
    row("apply_patch,git apply", ApplyPatch, &[(DryRun, "--check --stat --cached")]),
    row("patch", Patch, &[(Reads, "-i --input"), (Writes, "-o --output"), (Directory, "-d"), (Value, "-p -F")]),
    row("dd", Dd, &[]),
    row("openssl genrsa,openssl genpkey,openssl req,openssl rand", Unjudged, &[(Writes, "-out -keyout")]),
    row("curl", Urls, &[
        (Writes, "-o --output"), (Reads, "-T --upload-file"), (Value, "-H -X -u -A -e -w --header --data-raw"),
        (Uploads, "-d -F --data --data-binary --data-ascii --data-urlencode --json --form"),
    ]),
    row("wget", Unjudged, &[(Writes, "-O --output-document"), (Reads, "--post-file --body-file")]),

    // Programs that copy, move or archive them
    row("cp", Copy, &[(Target, "-t --target-directory"), (NoTarget, "-T --no-target-directory"), (Value, "-S")]),
    row("install", Copy, &[(Target, "-t --target-directory"), (NoTarget, "-T"), (DryRun, "-d"), (Value, "-m -o -g")]),
    row("mv", Move, &[(Target, "-t --target-directory"), (NoTarget, "-T --no-target-directory"), (Value, "-S")]),
    row("ln", Link, &[(Target, "-t --target-directory"), (NoTarget, "-T -n"), (Enables, "-s --symbolic")]),
    row("scp", Sync, &[(Value, "-i -o -F -J -P -S -c -l")]),
    row("rsync", Sync, &[
        (Exclude, "--exclude"), (DryRun, "-n --dry-run"), (Mirrors, "--delete --delete-after --delete-before"),
        (Value, "-e -f --rsh --filter --include --exclude-from --include-from --files-from --password-file"),
    ]),
    row("zip,7z a,7za a", Zip, &[(Exclude, "-x --exclude"), (Value, "-P -b -n")]),
    row("tar,gtar,bsdtar", Tar, &[
        (Archive, "-f --file"), (Directory, "-C --directory"), (Exclude, "--exclude"),
        (Enables, "-c -r -u --create --append --update"), (InPlace, "--remove-files"),
        (Value, "-T -X -I -b --files-from --exclude-from --transform --owner --group --mtime"),
    ]),
    row("find,gfind", Find, &[]),

    // git
    row("git", Subcommand, &[(Directory, "-C"), (Value, "-c --git-dir --work-tree --namespace")]),
    row("git show,git cat-file,git diff,git blame,git annotate,git archive", GitRead, &[
        (Value, "-S -G -L -O -I"), (Writes, "--output"),
        (DryRun, "-s -t -e --stat --numstat --shortstat --name-only --name-status --quiet --no-patch"),
    ]),
    after_first("git grep", GitRead, &[
        (Pattern, "-e"), (PatternFile, "-f"), (NamesOnly, "-l --name-only"), (IgnoreCase, "-i"), (Value, "-A -B -C -m"),
    ]),
    row("git checkout,git restore", GitWrite, &[
        (Value, "-b -B -s --source --orphan"), (DryRun, "-S --staged"), (InPlace, "-W --worktree"),
    ]),
    row("git stash", GitWrite, &[(Value, "-m --message")]),
    row("git reset", GitReset, &[(Enables, "--hard")]),
    row("git rm", Delete, &[(DryRun, "-n --dry-run --cached")]),
    row("git mv", Move, &[(DryRun, "-n --dry-run")]),
    row("git clean", GitClean, &[(DryRun, "-n --dry-run"), (Exclude, "-e --exclude"), (Enables, "-x -X")]),

    // Programs that run other commands
    row("sh,bash,dash,zsh,ksh,ash", Shell, &[(Enables, "-c"), (DryRun, "-n"), (Value, "-o -O --rcfile")]),
    row("pwsh,powershell,cmd", OtherShell, &[(Value, "-File -f")]),
    row("xargs", Xargs, &[
        (Placeholder, "-I -J"), (Delimiter, "-d --delimiter"), (Nul, "-0 --null"), (Reads, "-a --arg-file"),
        (Value, "-n -L -P -s -E --max-args --max-procs"),
    ]),
    row("sudo,doas", Command, &[(Directory, "-D --chdir"), (Value, "-u -g -h -p -C -T -U --user --group")]),
    row("env,cross-env", Command, &[(Directory, "-C --chdir"), (Runs, "-S --split-string"), (Value, "-u --unset")]),
    row("command", Command, &[(DryRun, "-v -V")]),
    row("builtin,nohup,setsid,unbuffer,busybox,chronic,caffeinate,shx", Command, &[]),
    row("exec,time,nice,ionice,stdbuf", Command, &[(Value, "-a -c -e -f -i -n -o")]),
    after_first("timeout,gtimeout,flock,taskset", Command, &[(Runs, "-c"), (Value, "-k -s -w --signal --kill-after")]),
    row("su,script", Unjudged, &[(Runs, "-c --command")]),
    row("watch", Script, &[(Value, "-n --interval")]),
    row("npx,bunx,npm exec,pnpm exec,pnpm dlx,yarn exec,yarn dlx", Command, &[(Runs, "-c --call"), (Value, "-p --package")]),
    row("uv run,poetry run,pipenv run,bundle exec", Command, &[(Value, "--env-file --with --python")]),
    row("dotenv", Command, &[(Value, "-e -f -c -v")]),
    row("npm,pnpm,yarn,uv,poetry,pipenv,bundle,7z,7za,openssl", Subcommand, &[]),
];

pub fn named(name: &str) -> Option<&'static Program> {
    let is_named =
        |names: &str| names.as_bytes().split(|&byte| byte == b',').any(|known| known == name.as_bytes());
    PROGRAMS.iter().find(|program| is_named(program.names))
}

/// Whether it matters which paths a program is handed by `find` or `xargs`.
pub fn judges_found_paths(name: &str) -> bool {
    named(crate::paths::file_name(name)).is_some_and(|program| !matches!(program.operands, Search | Xargs))
}

impl Program {
    pub fn role_of(&self, option: &str) -> Option<Role> {
        let row =
            self.options.iter().find(|(_, names)| names.split_ascii_whitespace().any(|name| name == option));
        row.map(|(role, _)| *role)
    }
}

impl Role {
    pub fn takes_value(self) -> bool {
        self <= Placeholder
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_program_or_option_is_listed_twice() {
        for program in PROGRAMS {
            for name in program.names.split(',') {
                assert_eq!(named(name).map(|found| found.names), Some(program.names), "{name}");
            }
            for (role, options) in program.options {
                for option in options.split_ascii_whitespace() {
                    assert_eq!(program.role_of(option), Some(*role), "{} {option}", program.names);
                }
            }
        }
    }
}
