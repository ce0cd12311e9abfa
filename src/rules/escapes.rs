//! Which characters of a pattern are special, and which are escaped.

use super::class::Class;

pub fn is_special(byte: u8) -> bool {
    matches!(byte, b'*' | b'?' | b'[' | b'\\')
}

/// The glob that, as git reads it, matches `name` and nothing else.
pub fn escape(name: &str) -> String {
    let mut glob = String::with_capacity(name.len());
    for character in name.chars() {
        if matches!(character, '*' | '?' | '[' | ']' | '\\') {
            glob.push('\\');
        }
        glob.push(character);
    }
    glob
}

/// Git drops the spaces that end a line, unless they are escaped.
pub fn without_trailing_spaces(line: &str) -> &str {
    let kept = line.trim_end_matches(' ').len();
    &line[..kept + usize::from(kept < line.len() && ends_in_escape(&line[..kept]))]
}

pub fn ends_in_escape(text: &str) -> bool {
    text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

/// Each character that is neither escaped nor inside a class, with its position. An escaping `\` and a
/// class's `[` are among them.
pub fn bare_characters(text: &str) -> BareCharacters<'_> {
    BareCharacters { text, at: 0, classes_close: true }
}

pub struct BareCharacters<'a> {
    text: &'a str,
    at: usize,
    /// After one bad class the rest are not tried, which keeps a line of `[` linear.
    classes_close: bool,
}

impl Iterator for BareCharacters<'_> {
    type Item = (usize, char);

    fn next(&mut self) -> Option<(usize, char)> {
        let (at, rest) = (self.at, &self.text[self.at..]);
        let mut characters = rest.chars();
        let character = characters.next()?;
        self.at += match character {
            '\\' => 1 + characters.next().map_or(0, char::len_utf8),
            '[' if self.classes_close => {
                let class = Class::parse(rest.as_bytes());
                self.classes_close = class.is_some();
                class.map_or(1, |(_, length)| length)
            }
            _ => character.len_utf8(),
        };
        Some((at, character))
    }
}

/// The pieces of `text` between the bare characters that `is_separator` picks.
pub fn split_bare<'a>(text: &'a str, is_separator: &mut dyn FnMut(char) -> bool) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, character) in bare_characters(text) {
        if is_separator(character) {
            pieces.push(&text[start..at]);
            start = at + character.len_utf8();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// Puts a `\` before each bare character that `needs_escape` picks.
pub fn escape_bare(text: &str, needs_escape: fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut copied = 0;
    for (at, character) in bare_characters(text) {
        if needs_escape(character) {
            escaped.push_str(&text[copied..at]);
            escaped.push('\\');
            copied = at;
        }
    }
    escaped + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_escaped_or_in_a_class_is_not_bare() {
        let bare = |text| bare_characters(text).map(|(_, character)| character).collect::<String>();
        assert_eq!(bare(r"a\,é[,]\é,"), r"a\é[\,");
        assert_eq!(bare("a[,"), "a[,");
        assert_eq!(split_bare(r"a\,b,[,],", &mut |character| character == ','), [r"a\,b", "[,]", ""]);
        assert_eq!(escape_bare(r"a b\ c[ ]", |character| character == ' '), r"a\ b\ c[ ]");
    }

    #[test]
    fn one_escaped_space_survives_at_the_end_of_a_line() {
        assert_eq!(without_trailing_spaces(r"a\  "), r"a\ ");
        assert_eq!(without_trailing_spaces(r"a\\  "), r"a\\");
    }
}
