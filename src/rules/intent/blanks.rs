//! What cannot be seen in a line, and the comment that may end it.

use super::slip::{Correction, Slip};
use crate::rules::escapes::{ends_in_escape, escape_bare, split_bare};

/// Direction marks and zero-width spaces, which come along when a path is copied from a dialog or a page.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// Without the blanks at either end, but for an escaped space.
pub fn trim(text: &str) -> &str {
    // The one file whose name does end in a CR: a folder's icon on a Mac.
    if text == "Icon\r" {
        return text;
    }
    let text = text.trim_start_matches(is_blank);
    let kept = text.trim_end_matches(is_blank).len();
    &text[..kept + usize::from(ends_in_escape(&text[..kept]) && text[kept..].starts_with(' '))]
}

/// A CR that is neither in a class nor last ends a line in a file whose line ends were mixed.
pub fn split_at_carriage_returns(line: &str) -> Vec<&str> {
    let content = line.trim_end_matches('\r');
    if !content.bytes().any(|byte| byte == b'\r') {
        return vec![line];
    }
    let mut pieces = split_bare(content, &mut |character| character == '\r');
    let last = pieces.len() - 1;
    pieces[last] = &line[content.len() - pieces[last].len()..];
    pieces
}

pub fn without_invisibles(pattern: &str) -> Option<Correction> {
    let pieces = split_bare(pattern, &mut is_invisible);
    (pieces.len() > 1).then(|| {
        let mut correction = Correction::to(Slip::Invisible, pieces.concat());
        // Names in right-to-left scripts do hold such marks.
        if !correction.meant[0].is_ascii() {
            correction.meant.push(escape_bare(pattern, is_invisible));
        }
        correction
    })
}

/// The pattern before a comment of this kind, and the comment from its `#` on.
pub fn split_comment(text: &str, kind: Slip) -> Option<(&str, &str)> {
    let quoted = text.strip_prefix(['"', '\'', '`']).and_then(|rest| rest.find(&text[..1])).unwrap_or(0);
    for (at, _) in text.match_indices('#').filter(|&(at, _)| at > quoted) {
        let Some(before) = text[..at].strip_suffix(is_blank) else { continue };
        if kind == Slip::Comment && text[at + 1..].starts_with(|next| !is_blank(next)) {
            continue;
        }
        if !ends_in_escape(before) {
            return Some((trim(before), &text[at..]));
        }
        // `my\ #1.txt` is a name, but `certs\ # why` is a Windows directory with a comment.
        if text[before.len()..].starts_with(" # ") {
            return Some((before, &text[at..]));
        }
    }
    None
}

/// The part of a line that is not a comment of any kind.
pub fn without_comment(line: &str) -> &str {
    let line = trim(line);
    if line.starts_with('#') {
        return "";
    }
    split_comment(line, Slip::TightComment).map_or(line, |(pattern, _)| pattern)
}

/// The comment after a line's pattern, from its `#` on.
pub fn comment_of(line: &str) -> Option<&str> {
    split_comment(trim(line), Slip::TightComment).map(|(_, comment)| comment)
}

/// In an exclusion, what looks like a comment may also be the end of a name, as in `Invoice #*.pdf`.
pub fn without_tight_comment(pattern: &str, negated: bool) -> Option<Correction> {
    let (before, comment) = split_comment(pattern, Slip::TightComment)?;
    let mut correction = Correction::to(Slip::TightComment, before);
    if !negated
        && comment.trim_end_matches('.').contains(|it: char| "*?/.".contains(it) || it.is_ascii_digit())
    {
        correction.meant.push(pattern.replace(" #", " \\#"));
    }
    Some(correction)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_starts_at_a_hash_after_a_bare_blank() {
        assert_eq!(split_comment("a  # b # c", Slip::Comment), Some(("a", "# b # c")));
        assert_eq!(split_comment("a #b", Slip::Comment), None);
        assert_eq!(split_comment("a #b", Slip::TightComment), Some(("a", "#b")));
        for name in ["a#b", r"a\ #b", "\"a # b\""] {
            assert_eq!(split_comment(name, Slip::TightComment), None, "{name}");
        }
    }

    #[test]
    fn only_an_inner_carriage_return_ends_a_line() {
        assert_eq!(split_at_carriage_returns("a\rb[\r]\r"), ["a", "b[\r]\r"]);
    }
}
