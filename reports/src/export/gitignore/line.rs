//! One line of the export, in a form that can be compared and combined. Like git, it works on bytes.

use std::rc::Rc;

use agentsignore::rules::class::Class;
use agentsignore::rules::pattern::{Part, Pattern, Token, escape, tokens};

#[derive(Clone, PartialEq)]
pub struct Line {
    /// [`Item::Name`]s and [`Item::Many`]s, ending in a name.
    pub path: Vec<Item>,
    pub directory_only: bool,
    pub negated: bool,
}

#[derive(Clone, PartialEq)]
pub enum Item {
    /// `**` in a path, and `*` in a name.
    Many,
    Name(Vec<Item>),
    Byte(u8),
    OneOf(Rc<Members>),
}

/// The bytes that a `?` or a class matches.
#[derive(PartialEq)]
pub struct Members {
    /// One bit for each.
    pub ascii: u128,
    /// [`ALL_BEYOND_ASCII`], or the characters whose bytes are members.
    pub beyond_ascii: String,
    /// It was written as `[!…]`, so to ignore case takes members away.
    pub is_complement: bool,
}

/// Read as bytes, this range runs from the last byte of `À` (0x80) to the first of `🫶` (0xf0).
pub const ALL_BEYOND_ASCII: &str = "À-🫶";
/// Every ASCII byte that a name can hold.
pub const ALL_ASCII: u128 = !(1 | 1 << b'/');

impl Item {
    pub fn one_of(ascii: u128, beyond_ascii: &str) -> Self {
        Self::class(ascii, beyond_ascii, false)
    }

    fn class(ascii: u128, beyond_ascii: &str, is_complement: bool) -> Self {
        Self::OneOf(Rc::new(Members {
            ascii: ascii & ALL_ASCII,
            beyond_ascii: beyond_ascii.to_owned(),
            is_complement,
        }))
    }

    pub fn any_byte() -> Self {
        Self::one_of(ALL_ASCII, ALL_BEYOND_ASCII)
    }

    pub fn name(text: &str) -> Self {
        Self::Name(text.bytes().map(Self::Byte).collect())
    }

    /// The ASCII bytes that it matches, if it stands for one byte.
    pub fn ascii(&self) -> u128 {
        match self {
            Self::Byte(byte) if byte.is_ascii() => 1 << byte,
            Self::OneOf(members) => members.ascii,
            _ => 0,
        }
    }
}

/// Appends an item, but no second wildcard in a row.
pub fn push(items: &mut Vec<Item>, item: Item) {
    if item != Item::Many || items.last() != Some(&Item::Many) {
        items.push(item);
    }
}

/// `pattern` of a file in `directory`, as a pattern of a file above that.
pub fn moved_up(pattern: &str, directory: &str) -> String {
    let is_anchored = pattern.strip_suffix('/').unwrap_or(pattern).contains('/');
    if directory.is_empty() || Pattern::parse(pattern).is_err() {
        return pattern.to_owned();
    }
    let between = if is_anchored { "/" } else { "/**/" };
    ["/", &escape(directory), between, pattern.strip_prefix('/').unwrap_or(pattern)].concat()
}

impl Line {
    /// `None` if git matches nothing with `text`, which is a pattern without its `!`.
    pub fn parse(text: &str, negated: bool) -> Option<Self> {
        let Pattern { parts, directory_only } = Pattern::parse(text).ok()?;
        let mut path = Vec::new();
        for part in parts {
            path.push(match part {
                Part::AnyDirectories => Item::Many,
                Part::Name(glob) => Item::Name(parse_name(glob, negated)?),
            });
        }
        Some(Self { path, directory_only, negated })
    }
}

fn parse_name(glob: &str, negated: bool) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    for token in tokens(glob) {
        match token {
            Token::Literal(text) => items.extend(text.bytes().map(Item::Byte)),
            Token::Star => items.push(Item::Many),
            Token::Any => items.push(Item::any_byte()),
            Token::Class(text) => items.push(parse_class(text, negated)?),
        }
    }
    Some(items)
}

/// A class with members beyond ASCII is taken to hold all such bytes in an exclusion, and none in a `!` line.
fn parse_class(text: &str, in_negation: bool) -> Option<Item> {
    let (class, _) = Class::parse(text.as_bytes())?;
    let ascii =
        (0..128).filter(|&byte| class.lists(byte) != class.negated).fold(0, |set, byte| set | 1 << byte);
    let reaches_beyond = if text.is_ascii() { class.negated } else { !in_negation };
    Some(Item::class(ascii, if reaches_beyond { ALL_BEYOND_ASCII } else { "" }, class.negated))
}
