//! A glob in git's dialect → the same glob in the `ignore` crate's.
//!
//! The two agree on literals, `*`, `?` and classes of ASCII characters, so such a glob is passed on as it is,
//! with the crate's own escapes. The crate cannot name a byte above 0x7F in a class, nor make `?` take a whole
//! character. Where that is needed, the glob and the name both spell each byte as two letters: `A`–`P` for
//! its high half and `a`–`p` for its low half.

use std::borrow::Cow;

use regex_syntax::hir::{ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange};
use regex_syntax::utf8::Utf8Sequences;

use super::view::{Units, View};
use crate::rules::class::Class;
use crate::rules::pattern::{Token, tokens};
use crate::text::unicode::add_other_cases;

const ANY_BYTE: &str = "[A-P]?";
const ANY_CHARACTER: &str = "{[A-H]?,[MN]???,O?????,P???????}";
/// No name is spelled with this letter.
const NOTHING: &str = "Z";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    AsWritten,
    LetterPairs,
}

impl Alphabet {
    pub fn needed_for(glob: &str, view: View) -> Self {
        let needs_pairs = |token| match token {
            Token::Any => view.units == Units::Characters,
            Token::Class(text) => view.units == Units::Characters || !text.is_ascii(),
            Token::Literal(_) | Token::Star => false,
        };
        if tokens(glob).any(needs_pairs) { Self::LetterPairs } else { Self::AsWritten }
    }

    /// `name` is already spelled in the view.
    #[inline]
    pub fn spell_name(self, name: &str) -> Cow<'_, str> {
        if self == Self::AsWritten {
            return name.into();
        }
        let mut letters = String::with_capacity(name.len() * 2);
        self.push_literal(name, &mut letters);
        letters.into()
    }

    /// The crate's line for the names that `glob` matches in the view. `None` if a class is not well formed.
    pub fn line(self, glob: &str, view: View) -> Option<String> {
        let mut line = String::from("/");
        let mut literal = String::new();
        for token in tokens(glob) {
            if let Token::Literal(text) = token {
                literal.push_str(text);
                continue;
            }
            self.push_literal(&view.spell(&std::mem::take(&mut literal)), &mut line);
            match (token, self, view.units) {
                (Token::Any, Self::AsWritten, _) => line.push('?'),
                (Token::Any, _, Units::Characters) => line += ANY_CHARACTER,
                (Token::Any, ..) => line += ANY_BYTE,
                (Token::Class(text), Self::AsWritten, _) => line += &ascii_class(text, view)?,
                (Token::Class(text), _, Units::Characters) => line += &character_class(text, view)?,
                (Token::Class(text), ..) => line += &byte_class(text, view)?,
                _ => line.push('*'),
            }
        }
        self.push_literal(&view.spell(&literal), &mut line);
        Some(line)
    }

    fn push_literal(self, text: &str, line: &mut String) {
        if self == Self::LetterPairs {
            return text
                .bytes()
                .for_each(|byte| line.extend([high_letter(byte >> 4), low_letter(byte & 15)]));
        }
        for character in text.chars() {
            match character {
                // The crate drops a backslash before the `/` that marks a directory, even an escaped one.
                '\\' => line.push_str(r"[\]"),
                '*' | '?' | '[' | ']' | '{' | '}' | ' ' => line.extend(['\\', character]),
                _ => line.push(character),
            }
        }
    }
}

fn byte_set(text: &str, view: View) -> Option<(ClassBytes, bool)> {
    let (class, _) = Class::parse(text.as_bytes())?;
    let mut set =
        ClassBytes::new(class.ranges.iter().map(|&(low, high)| ClassBytesRange::new(low as u8, high as u8)));
    if view.folded {
        set.case_fold_simple();
    }
    Some((set, class.negated))
}

/// The crate's classes have no escapes, so `]` must come first, `-` last, and neither `!` nor `^` first.
fn ascii_class(text: &str, view: View) -> Option<String> {
    let (set, negated) = byte_set(text, view)?;
    let lists = |byte| set.iter().any(|range| (range.start()..=range.end()).contains(&byte));
    let mut class = String::from(if negated { "[!" } else { "[" });
    // No name has a slash, so that can stand first.
    class.push(if lists(b']') { ']' } else { '/' });
    class.extend((1..0x80).filter(|&byte| lists(byte) && !b"]-".contains(&byte)).map(char::from));
    Some(class + if lists(b'-') { "-]" } else { "]" })
}

fn high_letter(half: u8) -> char {
    char::from(b'A' + half)
}

fn low_letter(half: u8) -> char {
    char::from(b'a' + half)
}

fn byte_class(text: &str, view: View) -> Option<String> {
    let (mut set, negated) = byte_set(text, view)?;
    if negated {
        set.negate();
    }
    Some(any_of(set.iter().map(|range| byte_range(range.start(), range.end()))))
}

fn character_class(text: &str, view: View) -> Option<String> {
    let characters: Vec<char> = View::exact(Units::Characters).spell(text).chars().collect();
    let (class, _) = Class::parse(&characters)?;
    let range = |&(low, high)| Some(ClassUnicodeRange::new(char::from_u32(low)?, char::from_u32(high)?));
    let mut set = ClassUnicode::new(class.ranges.iter().filter_map(range));
    if view.folded {
        add_other_cases(&mut set);
    }
    if class.negated {
        set.negate();
    }
    let sequences = set.iter().flat_map(|range| Utf8Sequences::new(range.start(), range.end()));
    Some(any_of(
        sequences.map(|bytes| bytes.into_iter().map(|byte| byte_range(byte.start, byte.end)).collect()),
    ))
}

fn byte_range(first: u8, last: u8) -> String {
    any_of((first >> 4..=last >> 4).map(|high| {
        let (from, to) = (first.max(high << 4) & 15, last.min(high << 4 | 15) & 15);
        String::from_iter([high_letter(high), '[', low_letter(from), '-', low_letter(to), ']'])
    }))
}

fn any_of(alternatives: impl Iterator<Item = String>) -> String {
    match alternatives.collect::<Vec<_>>().as_slice() {
        [] => NOTHING.to_owned(),
        [only] => only.clone(),
        several => format!("{{{}}}", several.join(",")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_is_passed_on_as_written_where_the_dialects_agree() {
        let view = View::exact(Units::Raw);
        for glob in ["*.sw?", "*cred*.y*ml", "é*"] {
            assert_eq!(Alphabet::needed_for(glob, view), Alphabet::AsWritten);
            assert_eq!(Alphabet::AsWritten.line(glob, view), Some(format!("/{glob}")));
        }
        assert_eq!(Alphabet::AsWritten.line(r"{a}[\]\-a-c]", view).unwrap(), r"/\{a\}[]abc-]");
    }

    #[test]
    fn bytes_above_ascii_and_whole_characters_need_letter_pairs() {
        assert_eq!(Alphabet::needed_for("[é]", View::exact(Units::Raw)), Alphabet::LetterPairs);
        assert_eq!(Alphabet::needed_for("?", View::exact(Units::Characters)), Alphabet::LetterPairs);
        assert_eq!(Alphabet::LetterPairs.spell_name("aé"), "GbMdKj");
    }
}
