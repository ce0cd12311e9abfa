//! What holds of every fix, and of every line that is written for a path.

use agentsignore::matching::{Diagnostic, DiagnosticCode, Matcher, MatcherOptions};
use agentsignore::paths::Platform;
use agentsignore::rules::pattern::line_at;
use agentsignore::rules::{Location, Syntax};
use fastrand::Rng;

const ROOT: &str = "/home/me/app";
const NAMES: [&str; 7] = ["keys", "docs", ".env", "a.md", "b.md", "id_rsa", "[id]"];
const GLOBS: [&str; 10] = ["keys", "keys", "keys", "docs", ".env", "a.md", "*.md", "*", "id_*", r"\[id\]"];

fn compile_at(root: &str, lines: &[String], syntax: Syntax) -> Matcher {
    let (syntax, platform) = (Some(syntax), Some(Platform::Posix));
    let options = MatcherOptions { syntax, ignore_case: Some(false), platform, root: Some(root.to_owned()) };
    Matcher::new((lines.join("\n") + "\n").as_bytes(), &options).unwrap()
}

fn compile(lines: &[String]) -> Matcher {
    compile_at(ROOT, lines, Syntax::Agentsignore)
}

fn pick(random: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[random.usize(..choices.len())]
}

fn pattern(random: &mut Rng) -> String {
    let names: Vec<_> = (0..random.usize(1..=3)).map(|_| pick(random, &GLOBS)).collect();
    [pick(random, &["", "", "", "/", "**/"]), &names.join("/"), pick(random, &["", "", "/"])].concat()
}

/// A pattern as someone might type it, and the patterns that it was for.
fn mistyped(random: &mut Rng) -> (String, Vec<String>) {
    let (meant, other) = (pattern(random), pattern(random));
    let anchored = format!("/{}", meant.trim_start_matches('/'));
    match random.u8(..24) {
        0 => (format!("{meant} # why"), vec![meant]),
        1 => (format!("{meant}\t\u{200e}"), vec![meant]),
        2 => (format!("\"{meant}\""), vec![meant]),
        3 => (format!("- `{meant}`"), vec![meant]),
        4 => (format!("'{meant}', '{other}'"), vec![meant, other]),
        5 => (format!("{{{meant},{other}}}"), vec![meant, other]),
        6 => (format!(".{anchored}"), vec![anchored]),
        7 => (format!("{ROOT}{anchored}"), vec![anchored]),
        8 => (meant.replace(r"\]", "]"), vec![meant]),
        9 => (meant.replace('\\', ""), vec![meant]),
        10 => (format!(".{}", anchored.replace('\\', "").replace('/', "\\")), vec![anchored]),
        11 => (anchored.replace('*', r"\*").replace('_', r"\_"), vec![anchored]),
        _ => (meant.clone(), vec![meant]),
    }
}

/// Every file, up to three names deep.
fn files() -> Vec<String> {
    let below = |paths: &[String]| -> Vec<String> {
        paths.iter().flat_map(|path| NAMES.map(|name| format!("{path}/{name}"))).collect()
    };
    let top = NAMES.map(str::to_owned).to_vec();
    [below(&below(&top)), below(&top), top].concat()
}

fn hidden(mut matcher: Matcher, files: &[String]) -> Vec<bool> {
    files.iter().map(|file| matcher.ignores(file).unwrap()).collect()
}

/// Applies one fix, chosen at random, and gives its diagnostic.
fn mend_one(lines: &mut Vec<String>, random: &mut Rng) -> Option<Diagnostic> {
    let mut found = compile(lines).diagnostics();
    found.retain(|diagnostic| diagnostic.fix.is_some());
    let diagnostic = random.choice(found)?;
    let at = diagnostic.line as usize - 1;
    lines.splice(at..=at, diagnostic.fix.iter().flat_map(|fix| fix.split('\n')).map(str::to_owned));
    Some(diagnostic)
}

#[test]
fn the_fixes_of_exclusions_reveal_nothing_and_hide_from_git_what_was_meant() {
    let (mut random, files, mut fixes) = (Rng::with_seed(1), files(), 0);
    for _ in 0..1500 {
        let (typed, meant) = mistyped(&mut random);
        let mut lines = vec![typed.clone()];
        let before = hidden(compile(&lines), &files);
        let rounds = (0..10).take_while(|_| mend_one(&mut lines, &mut random).is_some()).count();
        assert!(rounds < 10, "the fixes of {typed:?} do not end: {lines:?}");
        fixes += rounds;
        let after = hidden(compile(&lines), &files);
        let [by_git, wanted] =
            [&lines, &meant].map(|it| hidden(compile_at(ROOT, it, Syntax::Gitignore), &files));
        for (at, file) in files.iter().enumerate() {
            assert!(after[at] >= before[at], "{typed:?} → {lines:?} reveals {file}");
            assert!(before[at] >= wanted[at], "{typed:?} does not hide {file}");
            assert!(by_git[at] >= wanted[at], "{typed:?} → {lines:?} does not hide {file} from git");
        }
    }
    assert!(fixes > 400, "only {fixes} fixes");
}

#[test]
fn a_fix_reveals_only_what_an_exception_was_for() {
    let (mut random, files, mut reopened) = (Rng::with_seed(2), files(), 0);
    for _ in 0..2500 {
        let (mut lines, mut exceptions) =
            (vec![pick(&mut random, &["keys/", "keys/*", "/*"]).to_owned()], Vec::new());
        for _ in 0..random.usize(1..5) {
            let (typed, meant) = mistyped(&mut random);
            let is_exception = random.u8(..4) > 0;
            lines.push(if is_exception { format!("!{typed}") } else { typed });
            exceptions.extend(meant.into_iter().filter(|_| is_exception));
        }
        let original = lines.clone();
        let mut before = hidden(compile(&lines), &files);
        for round in 0.. {
            let unmended = lines.clone();
            let Some(Diagnostic { code, line, .. }) = mend_one(&mut lines, &mut random) else { break };
            assert!(round < 40, "the fixes of {original:?} do not end: {lines:?}");
            // Opening a directory is for the lines that name something in it, not for those like `!*.md`.
            let names_a_directory = |line: &&String| {
                line.trim_matches('/').contains('/') && !line.trim_start_matches('/').starts_with('*')
            };
            let is_reopening = code == DiagnosticCode::ExcludedParent;
            let may_reveal =
                unmended[line as usize - 1].starts_with('!') && code != DiagnosticCode::Duplicate;
            let wanted: Vec<_> = exceptions
                .iter()
                .filter(|line| may_reveal && (!is_reopening || names_a_directory(line)))
                .cloned()
                .collect();
            let wanted = hidden(compile_at(ROOT, &wanted, Syntax::Gitignore), &files);
            let after = hidden(compile(&lines), &files);
            for (at, file) in files.iter().enumerate() {
                assert!(after[at] >= before[at] || wanted[at], "{unmended:?} → {lines:?} reveals {file}");
            }
            reopened += usize::from(is_reopening && after != before);
            before = after;
        }
    }
    assert!(reopened > 200, "only {reopened} directories were opened");
}

#[test]
fn exceptions_in_one_directory_can_be_mended_in_any_order() {
    let (mut random, files) = (Rng::with_seed(3), files());
    let wanted = ["keys/a.md", "keys/docs/a.md", "keys/docs/b.md", "keys/keys/.env"];
    for _ in 0..100 {
        let mut lines = wanted.map(|path| format!("!{path}")).to_vec();
        random.shuffle(&mut lines);
        lines.insert(0, "/keys/".to_owned());
        assert!((0..40).any(|_| mend_one(&mut lines, &mut random).is_none()), "{lines:?}");
        for (file, is_hidden) in files.iter().zip(hidden(compile(&lines), &files)) {
            let is_wanted = wanted.iter().any(|path| file.starts_with(path));
            assert_eq!(is_hidden, file.starts_with("keys/") && !is_wanted, "{file} under {lines:?}");
        }
    }
}

#[test]
fn the_line_for_a_path_hides_just_that_path_and_gets_no_diagnostic() {
    let pieces = "a|b|x.pem|.env|home|me|app|Users|c|id|d| | |\t|\r|\n|\u{a0}|\u{200e}|\u{fffd}|é|[|]|{|}|,|;|\"|'|`|#|!|\\|*|?|(|)|^|$|+|-|~|.|:";
    let pieces: Vec<_> = pieces.split('|').chain(["|"]).collect();
    let mut random = Rng::with_seed(4);
    for _ in 0..20_000 {
        let root = pick(&mut random, &[ROOT, "/app", "/a", "/"]);
        let name =
            |random: &mut Rng| (0..random.usize(1..=5)).map(|_| pick(random, &pieces)).collect::<String>();
        let mut names: Vec<String> = pick(&mut random, &["", "", "", "app", "home/me/app", "Users/you"])
            .split_terminator('/')
            .map(str::to_owned)
            .collect();
        names.extend((0..random.usize(usize::from(names.is_empty())..=2)).map(|_| name(&mut random)));
        if names.iter().any(|name| name == "." || name == "..") {
            continue;
        }
        let (location, is_directory) =
            (Location { directories: vec![root.to_owned()], home: None }, random.bool());
        let line = [line_at(&location, &names.iter().map(String::as_str).collect::<Vec<_>>(), is_directory)];
        let mut matcher = compile_at(root, &line, Syntax::Agentsignore);
        let path = names.join("/") + if is_directory { "/" } else { "" };
        assert_eq!(matcher.diagnostics(), [], "{line:?} for {path:?}");
        assert_eq!(matcher.ignores(&path), Ok(true), "{line:?} for {path:?}");
        for (at, character) in path.char_indices() {
            let (before, after) = (&path[..at], &path[at + character.len_utf8()..]);
            for other in
                [format!("{before}{after}"), format!("{before}z{after}"), before.to_owned(), after.to_owned()]
            {
                let is_another = !other.starts_with('/')
                    && !other.starts_with(&path)
                    && !other.split('/').any(|it| it == "." || it == "..");
                assert!(
                    !is_another || matcher.ignores(&other) == Ok(false),
                    "{line:?} for {path:?} hides {other:?}"
                );
            }
        }
    }
}
