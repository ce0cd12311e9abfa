//! One pattern in git's syntax → the names it asks for, from the top down.

use super::class::Class;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    /// Any number of directories, or none.
    AnyDirectories,
    /// A glob for one name.
    Name(&'a str),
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
        if !text.contains('/') {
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

pub fn is_special(byte: u8) -> bool {
    matches!(byte, b'*' | b'?' | b'[' | b'\\')
}

/// The one name that a glob matches, if it has no wildcard.
pub fn literal(glob: &str) -> Option<String> {
    tokens(glob).map(|token| if let Token::Literal(text) = token { Some(text) } else { None }).collect()
}

/// The glob that matches `name` and nothing else.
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

/// The position of each byte that is neither escaped nor inside a class. An escaping `\` is among them.
pub fn bare_positions(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let mut classes_close = true;
    let step = move |&at: &usize| {
        let length = match bytes[at] {
            b'\\' => 2,
            // After one bad class the rest are not tried, which keeps a line of `[` linear.
            b'[' if classes_close => {
                Class::parse(&bytes[at..]).map(|(_, length)| length).unwrap_or_else(|| {
                    classes_close = false;
                    1
                })
            }
            _ => 1,
        };
        Some(at + length).filter(|&next| next < bytes.len())
    };
    std::iter::successors((!bytes.is_empty()).then_some(0), step)
}

/// The line that hides the path with these names, below the file's directory, and nothing else.
pub fn line_for(names: &[&str], is_directory: bool) -> String {
    let path: String = names.iter().map(|name| format!("/{}", escape(name))).collect();
    path + if is_directory { "/" } else { "" }
}
