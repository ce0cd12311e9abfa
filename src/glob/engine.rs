//! Asks the `ignore` crate whether a glob matches a name.
//!
//! The crate's dialect is not git's: braces alternate, and a class has no escapes and cannot name a byte
//! above 0x7F. So the glob and the name both spell each byte as two letters, `A`–`P` for its high half
//! and `a`–`p` for its low half. Any set of bytes can be said in those, and none of them is special.

use std::cell::RefCell;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use regex_syntax::hir::{ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange};
use regex_syntax::utf8::Utf8Sequences;
use rustc_hash::FxHashMap;

use super::view::{Units, View};
use crate::rules::class::Class;
use crate::rules::pattern::{Token, tokens};
use crate::text::unicode::add_other_cases;

/// A built glob holds some 20 KB, so a file of many is not kept built whole.
const MAX_BUILT: usize = 4096;
/// A regex can take the glob's length times the name's.
const MAX_WORK: u64 = 1 << 26;
const ANY_BYTE: &str = "[A-P]?";
const ANY_CHARACTER: &str = "{[A-H]?,[MN]???,O?????,P???????}";
/// No name is spelled with this letter.
const NOTHING: &str = "Z";

/// The globs of one rule set, each built on first need.
#[derive(Default)]
pub struct Engine {
    built: RefCell<FxHashMap<u32, Option<Gitignore>>>,
}

impl Engine {
    /// `id` stands for `glob` in this engine. `None` means that the crate could not say.
    pub fn matches(&self, id: u32, glob: &str, view: View, name: &str) -> Option<bool> {
        if name.len() > 255 && tokens(glob).count() as u64 * name.len() as u64 > MAX_WORK {
            return None;
        }
        let mut built = self.built.borrow_mut();
        if built.len() >= MAX_BUILT {
            built.clear();
        }
        let matcher = built.entry(id * 8 + view.number()).or_insert_with(|| build(glob, view)).as_ref()?;
        let mut letters = String::with_capacity(name.len() * 2);
        push_text(&view.spell(name), &mut letters);
        // The crate matches nothing against an empty name, which folding can leave.
        (!letters.is_empty()).then(|| matcher.matched(letters, false).is_ignore())
    }
}

#[cold]
fn build(glob: &str, view: View) -> Option<Gitignore> {
    let mut line = String::from("/");
    let mut literal = String::new();
    for token in tokens(glob) {
        if let Token::Literal(text) = token {
            literal.push_str(text);
            continue;
        }
        push_text(&view.spell(&std::mem::take(&mut literal)), &mut line);
        match (token, view.units) {
            (Token::Any, Units::Characters) => line.push_str(ANY_CHARACTER),
            (Token::Any, _) => line.push_str(ANY_BYTE),
            (Token::Class(text), Units::Characters) => line += &character_class(text, view)?,
            (Token::Class(text), _) => line += &byte_class(text, view)?,
            _ => line.push('*'),
        }
    }
    push_text(&view.spell(&literal), &mut line);
    GitignoreBuilder::new(".").add_line(None, &line).ok()?.build().ok()
}

fn push_text(text: &str, letters: &mut String) {
    for byte in text.bytes() {
        letters.push(high_letter(byte >> 4));
        letters.push(low_letter(byte & 15));
    }
}

fn high_letter(half: u8) -> char {
    char::from(b'A' + half)
}

fn low_letter(half: u8) -> char {
    char::from(b'a' + half)
}

fn byte_class(text: &str, view: View) -> Option<String> {
    let (class, _) = Class::parse(text.as_bytes())?;
    let mut set =
        ClassBytes::new(class.ranges.iter().map(|&(low, high)| ClassBytesRange::new(low as u8, high as u8)));
    if view.folded {
        set.case_fold_simple();
    }
    if class.negated {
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
