//! The fuzzer's properties on seeded inputs, and on each input that once broke one.

#[path = "properties/resolver.rs"]
mod resolver;
#[path = "properties/rules.rs"]
mod rules;

#[test]
fn any_rules_hide_what_git_hides_and_explain_their_verdicts() {
    let pieces: Vec<&str> =
        "a b A é e\u{301} ß / / * ** ? [ ] [a-b] [^a] \\ { } , # . ./ ! \n \n \r \t".split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut text = |pieces: &[&str], most| -> String {
            (0..random.usize(1..=most)).map(|_| random.choice(pieces).copied().unwrap()).collect()
        };
        let rules = text(&[&pieces[..], &[" "]].concat(), 10);
        let paths: Vec<_> = (0..6).map(|_| text(&pieces[..8], 4)).collect();
        rules::hold(format!("{rules}|{}", paths.join("|")).as_bytes());
    }
}

#[test]
fn braces_that_stand_for_thousands_of_globs_are_diagnosed() {
    rules::hold(format!("?[/ #{}]|a", "{ ,b}".repeat(7)).as_bytes());
}

#[test]
fn any_spelling_is_judged_where_the_kernel_would_land() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        resolver::hold(&(0..random.usize(20..90)).map(|_| random.u8(..)).collect::<Vec<_>>());
    }
}
