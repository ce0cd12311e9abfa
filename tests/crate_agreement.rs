//! The index, the screen and the cursor against the `ignore` crate, asked plainly.

use agentsignore::matching::{Matcher, MatcherOptions};
use agentsignore::rules::Syntax;
use fastrand::Rng;
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

const LETTERS: [&str; 7] = ["a", "b", "ab", "A", ".c", "x.", "a-name-of-over-sixteen-bytes"];
/// Those that the crate reads as git does.
const WILDCARDS: [&str; 10] = ["*a", "a*b", "?", "[ab]", "[aA]", "[a-z]", "[AB]", "A", "b", "*[b.]"];

fn joined(random: &mut Rng, most: usize, between: &str, make: fn(&mut Rng) -> String) -> String {
    (0..random.usize(1..=most)).map(|_| make(random)).collect::<Vec<_>>().join(between)
}

fn letters(random: &mut Rng) -> String {
    random.choice(LETTERS).unwrap().to_owned()
}

fn glob(random: &mut Rng) -> String {
    match random.u8(..6) {
        0 => letters(random) + "*",
        1 => "*".to_owned() + &letters(random),
        2 => format!("*{}*", letters(random)),
        3 => joined(random, 3, "", |random| random.choice(WILDCARDS).unwrap().to_owned()),
        _ => joined(random, 2, "", letters),
    }
}

fn rule(random: &mut Rng) -> String {
    let start = random.choice(["", "", "", "!", "/", "!/", "**/"]).unwrap();
    let between = random.choice(["/", "/", "/**/"]).unwrap();
    [start, &joined(random, 2, between, glob), random.choice(["", "", "", "/", "/*"]).unwrap()].concat()
}

/// The verdict and the deciding line, from the top down.
fn plainly(set: &Gitignore, path: &str) -> (bool, Option<String>) {
    let mut decided = Match::None;
    let mut end = 0;
    for name in path.split_inclusive('/') {
        end += name.len();
        decided = set.matched(path[..end].trim_end_matches('/'), name.ends_with('/'));
        if decided.is_ignore() {
            break;
        }
    }
    (decided.is_ignore(), decided.inner().map(|glob| glob.original().to_owned()))
}

#[test]
fn the_fast_path_gives_the_crates_verdict_and_line() {
    let mut random = Rng::with_seed(3);
    let mut verdicts = [0; 2];
    for round in 0..400 {
        let (rules, ignores_case) = (joined(&mut random, 12, "\n", rule), round % 2 == 1);
        let mut builder = GitignoreBuilder::new(".");
        builder.case_insensitive(ignores_case).unwrap();
        for line in rules.lines() {
            builder.add_line(None, line).unwrap();
        }
        let set = builder.build().unwrap();
        let options = MatcherOptions {
            syntax: Some(Syntax::Gitignore),
            ignore_case: Some(ignores_case),
            ..MatcherOptions::default()
        };
        let mut matcher = Matcher::new(rules.as_bytes(), &options).unwrap();
        for _ in 0..100 {
            let path = joined(&mut random, 4, "/", |random| joined(random, 2, "", letters))
                + random.choice(["", "", "/"]).unwrap();
            let expected = plainly(&set, &path);
            assert_eq!(matcher.ignores(&path), Ok(expected.0), "{path} under {rules:?}");
            let line = matcher.explain(&path).unwrap().rule.map(|rule| rule.pattern);
            assert_eq!(line, expected.1, "{path} under {rules:?}");
            verdicts[usize::from(expected.0)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 5000), "both verdicts are common: {verdicts:?}");
}
