//! The chunked search and its needles against a plain regex on each line.

use agentsignore::search::Searcher;
use regex_automata::meta::Regex;
use regex_automata::util::syntax;

/// The numbers of the lines that match, with the file given `chunk` bytes at a time.
fn search(searcher: &mut Searcher, text: impl AsRef<[u8]>, chunk: usize) -> Vec<u64> {
    searcher.start_file(usize::MAX);
    for bytes in text.as_ref().chunks(chunk) {
        searcher.room(bytes.len()).copy_from_slice(bytes);
        searcher.search(bytes.len());
    }
    searcher.finish_file().unwrap_or_default().iter().map(|hit| hit.line).collect()
}

fn lines_matching(query: &str, text: impl AsRef<[u8]>) -> Vec<u64> {
    search(&mut Searcher::new(query, true).unwrap(), text, 1 << 16)
}

#[test]
fn a_search_finds_the_lines_that_a_plain_regex_matches() {
    let atoms: Vec<_> =
        r"abc bca a b _ \w+ \s \d \b ^ $ . .* [^a] [bc]{2} (abc|CAB) (?:abc)? |".split(' ').collect();
    let words = ["abc", "bca", "ABC", "CAB", "a", "b", " ", "_", "1", "\n", "\n", "\r\n"];
    let mut random = fastrand::Rng::with_seed(4);
    let mut hits = 0;
    for _ in 0..1500 {
        let flags = random.choice(["", "(?i)"]).unwrap().to_owned();
        let query = (0..random.usize(1..5)).fold(flags, |query, _| query + *random.choice(&atoms).unwrap());
        let plain =
            Regex::builder().syntax(syntax::Config::new().unicode(false).utf8(false)).build(&query).unwrap();
        let mut searcher = Searcher::new(&query, true).unwrap();
        for _ in 0..10 {
            let text: String = (0..random.usize(..40)).map(|_| random.choice(words).unwrap()).collect();
            let expected: Vec<u64> =
                (1..).zip(text.lines()).filter(|(_, line)| plain.is_match(line)).map(|(at, _)| at).collect();
            assert_eq!(search(&mut searcher, &text, random.usize(1..80)), expected, "{query} in {text:?}");
            hits += expected.len();
        }
    }
    assert!(hits > 5000, "only {hits} lines matched");
}

#[test]
fn ignoring_case_covers_every_script() {
    assert_eq!(lines_matching("(?i)ÉTÉ|σοφος", "été\nete\nΣΟΦΟΣ\n"), [1, 3]);
}

#[test]
fn a_dot_takes_a_whole_character() {
    assert_eq!(lines_matching("^.$", "資\nab\né"), [1, 3]);
}

#[test]
fn what_cannot_be_run_is_refused_with_a_reason() {
    let nested = "(".repeat(5000) + &")".repeat(5000);
    for (query, reason) in [
        (r"\p{Greek}", "not supported"),
        ("a(?=b)", "not supported"),
        (r"a\nb", "line break"),
        ("import {", "leave out is_regex"),
        ("(a{1000}){1000}", "too large"),
        (&nested, "nested"),
    ] {
        let refusal = Searcher::new(query, true).err().unwrap();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_dot_takes_a_byte_that_is_not_text() {
    assert_eq!(lines_matching(r#"^"[^"]{4}"$"#, b"\"caf\xe9\"\n\"caf\xc3\xa9\"\n\"ca\xc3\xa9\""), [1, 2]);
}

#[test]
fn escaped_angle_brackets_are_plain() {
    assert_eq!(lines_matching(r"List\<\w+\>", "List T\nList<T>"), [2]);
}

#[test]
fn only_an_early_nul_makes_a_file_binary() {
    let text = format!("hit\n{}\0\nhit\n", "a".repeat(7996));
    for chunk in [1, 1 << 16] {
        let mut searcher = Searcher::new("hit", false).unwrap();
        assert_eq!(search(&mut searcher, &text, chunk), [1, 3]);
        assert_eq!(search(&mut searcher, &text[1..], chunk), []);
    }
}

#[test]
fn a_line_that_is_taken_in_parts_matches_as_a_whole() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut hits = 0;
    for query in ["^b", "b$", "^$", "^b.*c$", "^[abé]*$", "abc", "éb", "b.c", "[^aéb]a", "^[^b]*b[^b]*$"] {
        let plain = Regex::new(query).unwrap();
        let mut searcher = Searcher::new(query, true).unwrap();
        for _ in 0..30 {
            let piece = |_| match random.u8(..6) {
                0 => "a".repeat(random.usize(60_000..140_000)),
                1 => "é".repeat(random.usize(30_000..70_000)),
                _ => random.choice(["b", "c", "b", "c", "\n", "\r\n"]).unwrap().to_owned(),
            };
            let text: String = (0..10).map(piece).collect();
            let expected: Vec<u64> =
                (1..).zip(text.lines()).filter(|(_, line)| plain.is_match(line)).map(|(at, _)| at).collect();
            let chunk = random.choice([1, 3, 4097, 1 << 16]).unwrap();
            assert_eq!(search(&mut searcher, format!("\u{feff}{text}"), chunk), expected, "{query}");
            hits += expected.len();
        }
    }
    assert!(hits > 100, "only {hits} lines matched");
}
