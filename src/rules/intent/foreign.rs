//! Lines in another program's syntax: a regex, an extended glob, an include.

use super::slip::{Correction, Slip};
use crate::rules::escapes::{bare_characters, split_bare};

/// Cline's `!include FILE`, and the like. `line` still has its `!`.
pub fn is_include(line: &str) -> bool {
    line.split_once([' ', '\t']).is_some_and(|(word, file)| {
        matches!(word, "!include" | "@include") || word == "include" && file.ends_with("ignore")
    })
}

/// Only marks that no glob or Windows path is likely to have count.
pub fn as_regex(pattern: &str) -> Option<Correction> {
    const MARKS: [&str; 9] = [r"\..*", r".*\.", r".+\.", r"\d+", r"\d{", r"\w+", "(?:", "(?i)", "(?!"];
    let is_mark = |(at, _): (usize, char)| {
        let rest = &pattern[at..];
        MARKS.iter().any(|mark| rest.starts_with(mark))
            || rest.starts_with('+')
                && !rest.starts_with("++")
                && pattern[..at].ends_with(']')
                && !pattern[..at].ends_with("\\]")
    };
    let ends_in_anchor = pattern.trim_end_matches('/').strip_suffix('$').is_some_and(|body| {
        !body.starts_with('*')
            && (body.ends_with(')') || body.contains('.') && body.ends_with(char::is_alphanumeric))
    });
    let is_regex = pattern.starts_with('^')
        || pattern.starts_with(".+")
        || ends_in_anchor
        || bare_characters(pattern).any(is_mark);
    is_regex.then(|| Correction::unclear(Slip::Regex))
}

/// `*.(pem|key)` and `*.@(pem|key)` → `*.{pem,key}`.
pub fn as_braces(pattern: &str) -> Option<Correction> {
    let mut braced = String::new();
    let (mut copied, mut open) = (0, None);
    for (at, character) in bare_characters(pattern) {
        if character == '(' {
            open = Some(at);
        }
        let Some(start) = open.take_if(|_| character == ')') else { continue };
        let alternatives = split_bare(&pattern[start + 1..at], &mut |character| character == '|');
        if alternatives.len() == 1 {
            continue;
        }
        let before = &pattern[copied..start];
        if before.ends_with(['!', '?', '+']) || pattern[at + 1..].starts_with(['?', '+']) {
            return Some(Correction::unclear(Slip::Regex));
        }
        braced.extend([before.strip_suffix('@').unwrap_or(before), "{", &alternatives.join(","), "}"]);
        copied = at + 1;
    }
    (copied > 0).then(|| Correction::to(Slip::Alternatives, braced + &pattern[copied..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regex_is_told_from_a_glob() {
        for regex in ["^secrets/", r".*\.pem", r"\.env$", r"key\d+", "[0-9]+.sql", r"/\.(a|b)$/"] {
            assert!(as_regex(regex).is_some(), "{regex}");
        }
        for glob in [".*.swp", "~$*", "*.$$$", "*.py[cod]", "*$py.class", "[Cc]++", r"src\data", "admin$"] {
            assert!(as_regex(glob).is_none(), "{glob}");
        }
    }

    #[test]
    fn alternatives_become_braces_unless_they_repeat_or_negate() {
        assert_eq!(as_braces("(a)/*.@(b|c)"), Some(Correction::to(Slip::Alternatives, "(a)/*.{b,c}")));
        assert_eq!(as_braces("*.!(b|c)"), Some(Correction::unclear(Slip::Regex)));
    }
}
