//! Lines that were pasted from a list: a bullet, quotes, or several patterns on one line.

use super::blanks::{is_blank, is_invisible, split_comment, trim};
use super::slip::{Correction, Slip};
use crate::catalog::generated::is_generated_directory;
use crate::rules::escapes::{ends_in_escape, escape_bare, split_bare};

const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];

/// How much a word, taken alone, looks like a pattern rather than like a piece of a longer name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// `Smith`, `*`
    Word,
    /// `a.pem`, `dist/`, `id_*`
    Plausible,
    /// `.env`, `*.pem`, `/dist`, `"a"`
    Sure,
}

fn likeness(word: &str) -> Likeness {
    let starts =
        |mark| word.strip_prefix(mark).is_some_and(|rest| rest.starts_with(|it| !matches!(it, '.' | '/')));
    let has_extension = word
        .rsplit_once('.')
        .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic) && !end.contains('/'));
    if unquoted(word).is_some() {
        Likeness::Sure
    } else if !word.contains(char::is_alphanumeric) {
        Likeness::Word
    } else if !word.contains(' ') && [".", "*.", "**/", "./", "!"].into_iter().any(starts) {
        Likeness::Sure
    } else if has_extension || word.ends_with(['/', '*']) {
        Likeness::Plausible
    } else {
        Likeness::Word
    }
}

fn count_at_least(least: Likeness, words: &[&str]) -> usize {
    words.iter().filter(|word| likeness(word) >= least).count()
}

pub fn without_bullet(pattern: &str) -> Option<Correction> {
    let mut characters = pattern.chars();
    let (bullet, item) = (characters.next()?, trim(characters.as_str().strip_prefix(is_blank)?));
    match bullet {
        '-' | '+' | '•' => Some(Correction::to(Slip::Bullet, item)),
        // `* copy.*` and `* 2.js` are globs for the copies that file managers make.
        '*' if likeness(item) > Likeness::Word
            && !item.contains(' ')
            && !item.to_ascii_lowercase().starts_with("copy")
            && !item.starts_with(|it: char| it.is_ascii_digit() || "([?".contains(it)) =>
        {
            Some(Correction { slip: Slip::Bullet, meant: vec![item.to_owned(), escape_separators(pattern)] })
        }
        _ => None,
    }
}

fn unquoted(pattern: &str) -> Option<&str> {
    QUOTES.iter().find_map(|&(open, close)| {
        let inner = pattern.strip_prefix(open)?.strip_suffix(close)?;
        (!inner.is_empty() && !inner.contains(open)).then_some(inner)
    })
}

pub fn without_quotes(pattern: &str) -> Option<Correction> {
    unquoted(pattern).map(|inner| Correction::to(Slip::Quotes, protect(inner)))
}

/// The items between separators, other than those inside quotes, braces or parentheses.
fn items(pattern: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let (mut depth, mut closing_quote, mut starts_item) = (0u32, None, true);
    let mut items = split_bare(pattern, &mut |character| {
        match (closing_quote, character) {
            (Some(close), _) => closing_quote = Some(close).filter(|&close| close != character),
            (_, '{' | '(') => depth += 1,
            (_, '}' | ')') => depth = depth.saturating_sub(1),
            _ if starts_item => closing_quote = QUOTES.iter().find(|it| it.0 == character).map(|it| it.1),
            _ => {}
        }
        let separates = closing_quote.is_none() && depth == 0 && is_separator(character);
        starts_item = separates || starts_item && is_blank(character);
        separates
    });
    items.iter_mut().for_each(|item| *item = trim(item));
    items
}

fn is_comma(character: char) -> bool {
    matches!(character, ',' | ';' | '|')
}

/// `a.pem, b.pem`, but not `Smith, John.pdf` or `*,cover`.
pub fn split_at_commas(pattern: &str) -> Option<Correction> {
    let in_json_array = pattern
        .strip_prefix('[')
        .and_then(|it| it.strip_suffix(']'))
        .filter(|it| it.len() > 4 && unquoted(it.split(',').next().unwrap_or(it).trim()).is_some());
    let mut items = items(in_json_array.unwrap_or(pattern), is_comma);
    let has_separator = items.len() > 1 || in_json_array.is_some();
    items.retain(|item| !item.is_empty());
    let (first, rest) = items.split_first().filter(|_| has_separator)?;
    let is_lower_case_word = |item: &&str| !item.contains(|it: char| it.is_uppercase() || " ./".contains(it));
    let is_list =
        if !items.iter().all(|item| item.contains(char::is_alphanumeric) || unquoted(item).is_some()) {
            false
        } else if likeness(first) > Likeness::Word {
            // RCS keeps `a.c` in `a.c,v`.
            rest != ["v"]
        } else {
            count_at_least(Likeness::Plausible, rest) > 1
                || count_at_least(Likeness::Sure, rest) > 0 && !first.contains(char::is_uppercase)
                || items.iter().all(is_lower_case_word)
        };
    is_list.then(|| list_of(&items, pattern))
}

/// `.env *.pem`, but not `My Documents/` or `Screen Shot *.png`.
pub fn split_at_spaces(pattern: &str) -> Option<Correction> {
    let mut words = items(pattern, char::is_whitespace);
    words.retain(|word| !word.is_empty());
    let (first, rest) = words.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let is_dotfile =
        |word: &&str| word.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_lowercase));
    if count_at_least(Likeness::Plausible, &words) == words.len() {
        Some(list_of(&words, pattern))
    } else {
        let generated = || words.iter().filter(|word| is_generated_directory(word.trim_end_matches('/')));
        let may_be_list = count_at_least(Likeness::Plausible, &words) > 1
            // `dist build` and `secrets node_modules`, but not `build notes`.
            || generated().count() > 1
            || generated().any(|word| word.contains('_'))
            || rest.iter().any(is_dotfile)
            || likeness(first) == Likeness::Sure
                && !rest[0].starts_with("copy")
                && rest[0].starts_with(|it: char| it.is_lowercase() || it == '-');
        may_be_list.then(|| Correction::unclear(Slip::List))
    }
}

/// Unless two items are surely patterns, the whole may still be one name.
fn list_of(items: &[&str], whole: &str) -> Correction {
    let mut meant: Vec<String> = items.iter().map(|&item| item.to_owned()).collect();
    if items.len() > 1 && count_at_least(Likeness::Sure, items) == 0 {
        meant.push(escape_separators(whole));
    }
    Correction { slip: Slip::List, meant }
}

fn escape_separators(pattern: &str) -> String {
    escape_bare(pattern, |character| is_blank(character) || is_comma(character))
}

/// The same pattern to git, spelled so that no part of it is taken for a blank, a comment or a list.
pub fn protect(pattern: &str) -> String {
    let is_misread = trim(pattern) != pattern
        || pattern.contains(is_invisible)
        || split_comment(pattern, Slip::TightComment).is_some()
        || [without_bullet, split_at_commas, split_at_spaces].iter().any(|find| find(pattern).is_some());
    let mut pattern =
        if is_misread { escape_separators(pattern).replace(" #", " \\#") } else { pattern.to_owned() };
    // At the end of a line only a space is kept by its escape.
    if let Some(last) = pattern.chars().next_back().filter(|&last| is_blank(last) && last != ' ') {
        pattern.pop();
        pattern.truncate(pattern.len() - usize::from(ends_in_escape(&pattern)));
        pattern.extend(['[', '\\', last, ']']);
    }
    pattern
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(correction: Option<Correction>) -> Vec<String> {
        correction.map(|correction| correction.meant).unwrap_or_default()
    }

    #[test]
    fn a_list_is_split_outside_quotes_and_braces() {
        assert_eq!(meant(split_at_commas("\"a, b\", *.{c,d},")), ["\"a, b\"", "*.{c,d}"]);
        assert_eq!(meant(split_at_commas("['a', 'b']")), ["'a'", "'b'"]);
        assert_eq!(meant(split_at_spaces(".env\t'a b'")), [".env", "'a b'"]);
    }

    #[test]
    fn a_list_that_may_be_one_name_keeps_that_meaning() {
        assert_eq!(meant(split_at_commas("a.pem, b.pem")), ["a.pem", "b.pem", r"a.pem\,\ b.pem"]);
    }

    #[test]
    fn plain_words_that_name_build_output_may_be_a_list() {
        for line in ["dist build", "secrets node_modules/"] {
            assert!(split_at_spaces(line).is_some(), "{line}");
        }
    }

    #[test]
    fn ordinary_names_are_no_lists() {
        let names = [
            "Smith, John.pdf",
            "*,cover",
            "*.c,v",
            "My Documents/",
            "v.x/Old Keys.txt",
            "Backup of *.doc",
            "* copy.*",
            ".env copy",
            "build notes",
        ];
        for name in names {
            assert_eq!(protect(name), name);
        }
    }
}
