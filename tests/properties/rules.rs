//! What holds of any bytes as an ignore file. The seeded tests and the fuzzer share it.

use std::rc::Rc;

use agentsignore::glob::Case;
use agentsignore::matching::{Matcher, MatcherOptions, RuleSet, diagnose};
use agentsignore::paths::Platform;
use agentsignore::rules::{Location, Syntax};
use agentsignore_reports::export::permissions::derive;
use agentsignore_reports::export::placed::Placed;

/// The input is the rules, then paths, with a `|` before each path.
pub fn hold(input: &[u8]) {
    let mut pieces = input.split(|&byte| byte == b'|');
    let rules = pieces.next().unwrap_or_default();
    let paths: Vec<_> = pieces.take(8).map(String::from_utf8_lossy).collect();
    let compile = |syntax, ignore_case| {
        let platform = Some(Platform::Posix);
        Matcher::new(rules, &MatcherOptions { syntax: Some(syntax), ignore_case, platform, root: None })
    };
    let Ok(mut git) = compile(Syntax::Gitignore, None) else { return };
    git.diagnostics();
    for ignore_case in [None, Some(false), Some(true)] {
        let Ok(mut matcher) = compile(Syntax::Agentsignore, ignore_case) else { return };
        let verdicts: Vec<_> = paths.iter().map(|path| matcher.ignores(path).ok()).collect();
        // Backwards, so that what the matcher remembers of the last path differs.
        for (path, &verdict) in paths.iter().zip(&verdicts).rev() {
            assert_eq!(matcher.explain(path).ok().map(|it| it.ignored), verdict, "explain on {path:?}");
            // A `!` line may reveal more than it does to git, and folding changes what a negated class holds.
            if ignore_case != Some(true) && !rules.contains(&b'!') && git.ignores(path) == Ok(true) {
                assert_eq!(verdict, Some(true), "git hides {path:?}");
            }
        }
    }

    let location = Location { directories: vec!["/a/b".to_owned()], home: Some("/a".to_owned()) };
    let Ok(set) = RuleSet::compile(rules, Syntax::Agentsignore, &location) else { return };
    let line_count = rules.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u32 + 1;
    for diagnostic in diagnose(&set) {
        assert!((1..=line_count).contains(&diagnostic.line), "{diagnostic:?}");
    }
    let excludes =
        set.rules.readings.iter().any(|reading| !reading.negated && set.rules.pattern(reading).is_ok());
    let placed = Placed {
        rules: Rc::new(set),
        file: None,
        way_down: vec!["a".to_owned()],
        way_there: Vec::new(),
        case: Case::Unknown,
    };
    if let Ok(permissions) = derive(&[placed]) {
        assert_eq!(!permissions.is_empty(), excludes, "each exclusion gives a permission");
    }
}
