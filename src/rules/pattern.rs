//! One pattern in git's syntax → the names it asks for, from the top down.

use super::class::Class;
pub use super::escapes::{escape, is_special};
pub use super::line_for::{line_at, line_for};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    /// Any number of directories, or none.
    AnyDirectories,
    /// A glob for one name.
    Name(&'a str),
}

impl<'a> Part<'a> {
    pub fn name(self) -> Option<&'a str> {
        if let Self::Name(glob) = self { Some(glob) } else { None }
    }
}

/// Always ends in a [`Part::Name`], and never has two [`Part::AnyDirectories`] in a row.
#[derive(Debug)]
pub struct Pattern<'a> {
    pub parts: Vec<Part<'a>>,
    pub directory_only: bool,
}

/// Why git matches nothing with a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    EmptyName,
    DotName,
    BadClass,
    DanglingBackslash,
}

impl<'a> Pattern<'a> {
    /// `text` is a line without its `!` and its trailing spaces.
    pub fn parse(text: &'a str) -> Result<Self, Flaw> {
        let directory_only = text.ends_with('/');
        let text = text.strip_suffix('/').unwrap_or(text);
        let mut pattern = Self { parts: Vec::with_capacity(4), directory_only };
        if !text.bytes().any(|byte| byte == b'/') {
            pattern.push_any_directories();
        }
        let mut rest = Some(text.strip_prefix('/').unwrap_or(text));
        while let Some(text) = rest {
            let (name, separator) = first_name(text)?;
            rest = (!separator.is_empty()).then(|| &text[name.len() + separator.len()..]);
            match name {
                "" => return Err(Flaw::EmptyName),
                "." | ".." => return Err(Flaw::DotName),
                _ if name.len() < 2 || name.bytes().any(|byte| byte != b'*') => {
                    pattern.parts.push(Part::Name(name))
                }
                _ => {
                    pattern.push_any_directories();
                    // Only before a bare slash may `**` stand for nothing.
                    if separator != "/" {
                        pattern.parts.push(Part::Name("*"));
                    }
                }
            }
        }
        Ok(pattern)
    }

    fn push_any_directories(&mut self) {
        if self.parts.last() != Some(&Part::AnyDirectories) {
            self.parts.push(Part::AnyDirectories);
        }
    }
}

/// The first name, and the `/` or `\/` after it.
fn first_name(text: &str) -> Result<(&str, &str), Flaw> {
    let bytes = text.as_bytes();
    let mut at = 0;
    loop {
        at += match bytes[at..] {
            [] => return Ok((text, "")),
            [b'/', ..] => return Ok((&text[..at], "/")),
            [b'\\', b'/', ..] => return Ok((&text[..at], "\\/")),
            [b'\\'] => return Err(Flaw::DanglingBackslash),
            [b'\\', ..] => 2,
            [b'[', ..] => Class::parse(&bytes[at..]).ok_or(Flaw::BadClass)?.1,
            _ => 1,
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Text with its escapes removed. Several may follow one another.
    Literal(&'a str),
    /// A run of `*`.
    Star,
    /// `?`
    Any,
    /// `[…]`, with its brackets.
    Class(&'a str),
}

/// Splits the glob of a [`Part::Name`].
pub fn tokens(mut glob: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let (token, length) = match glob.as_bytes().first()? {
            b'*' => (Token::Star, glob.bytes().take_while(|&byte| byte == b'*').count()),
            b'?' => (Token::Any, 1),
            b'[' => {
                Class::parse(glob.as_bytes()).map(|(_, length)| (Token::Class(&glob[..length]), length))?
            }
            &first => {
                let escape = usize::from(first == b'\\');
                let end = glob.bytes().enumerate().skip(escape + 1).find(|&(_, byte)| is_special(byte));
                let end = end.map_or(glob.len(), |(at, _)| at);
                (Token::Literal(&glob[escape..end]), end)
            }
        };
        glob = &glob[length..];
        Some(token)
    })
}

/// The one name that a glob matches, if it has no wildcard.
pub fn literal(glob: &str) -> Option<String> {
    tokens(glob).map(|token| if let Token::Literal(text) = token { Some(text) } else { None }).collect()
}

#[cfg(test)]
mod tests {
    use super::Part::{AnyDirectories, Name};
    use super::*;

    fn parts(text: &str) -> Result<Vec<Part<'_>>, Flaw> {
        Pattern::parse(text).map(|pattern| pattern.parts)
    }

    #[test]
    fn only_a_slash_before_the_end_anchors_a_pattern() {
        assert_eq!(parts("a/"), Ok(vec![AnyDirectories, Name("a")]));
        assert_eq!(parts("a/b"), Ok(vec![Name("a"), Name("b")]));
        assert_eq!(parts("/a[/]b"), Ok(vec![Name("a[/]b")]));
    }

    #[test]
    fn two_stars_at_the_end_need_a_name() {
        assert_eq!(parts("a/**/**/b"), Ok(vec![Name("a"), AnyDirectories, Name("b")]));
        assert_eq!(parts("a/**"), Ok(vec![Name("a"), AnyDirectories, Name("*")]));
    }

    #[test]
    fn a_pattern_that_git_cannot_match_has_a_flaw() {
        let flaws = ["a//b", "../a", "[a", "a\\"].map(|text| parts(text).unwrap_err());
        assert_eq!(flaws, [Flaw::EmptyName, Flaw::DotName, Flaw::BadClass, Flaw::DanglingBackslash]);
    }

    #[test]
    fn an_escaped_name_is_a_literal() {
        assert_eq!(literal(&escape(r"a*[b]\?")).as_deref(), Some(r"a*[b]\?"));
        assert_eq!(literal("a[b]"), None);
    }
}
