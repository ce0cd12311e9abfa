//! The literal text that a glob asks for, which is what globs are indexed, screened and compared by.

use crate::rules::class::Class;
use crate::rules::pattern::{Token, tokens};
use crate::text::unicode::push_skeleton;

/// Where in a name a literal must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Whole,
    Start,
    End,
    Anywhere,
}

impl Anchor {
    fn of(at_start: bool, at_end: bool) -> Self {
        match (at_start, at_end) {
            (true, true) => Self::Whole,
            (true, false) => Self::Start,
            (false, true) => Self::End,
            (false, false) => Self::Anywhere,
        }
    }

    /// The bytes of `text` that a key of this length lies against, if there is only one place for it.
    #[inline]
    pub fn window(self, text: &[u8], length: usize) -> Option<&[u8]> {
        match self {
            Self::Whole => (text.len() == length).then_some(text),
            Self::Start => text.get(..length),
            Self::End => text.get(text.len().checked_sub(length)?..),
            Self::Anywhere => None,
        }
    }
}

/// A run of a glob between wildcards. The skeleton of a name that matches holds one of its keys.
#[derive(Debug)]
pub struct Literal {
    pub anchor: Anchor,
    /// Of each key. It is 0 for a run of combining marks, which skeletons leave out.
    pub length: usize,
    /// One after another.
    keys: Vec<u8>,
    /// A bit for the first byte of each key, modulo 64.
    first_bytes: u64,
}

impl Literal {
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.keys.chunks_exact(self.length.max(1))
    }

    /// Empty if the length is 0.
    pub fn first_key(&self) -> &[u8] {
        &self.keys[..self.length]
    }

    #[inline]
    pub fn may_start_with(&self, byte: u8) -> bool {
        self.first_bytes >> (byte % 64) & 1 == 1
    }

    fn key_count(&self) -> usize {
        self.keys.len().checked_div(self.length).unwrap_or(1)
    }

    /// Makes each key into one for each of the `endings`, which are `length` bytes each.
    fn extend(&mut self, endings: &[u8], length: usize) {
        if self.length == 0 {
            self.first_bytes =
                endings.iter().step_by(length.max(1)).fold(0, |bits, byte| bits | 1 << (byte % 64));
        }
        if self.key_count() == 1 && endings.len() == length {
            self.keys.extend_from_slice(endings);
        } else if length > 0 {
            let mut keys = Vec::new();
            for at in 0..self.key_count() {
                for ending in endings.chunks(length) {
                    keys.extend_from_slice(&self.keys[at * self.length..][..self.length]);
                    keys.extend_from_slice(ending);
                }
            }
            self.keys = keys;
        }
        self.length += length;
    }
}

/// Past this length a run ends at its next class, so that copying its keys stays cheap.
const MAX_MULTIPLIED_LENGTH: usize = 64;

/// A glob's runs, in order. A small class is part of a run while that makes at most `max_keys` keys, so that
/// `*.[ch]` needs `.c` or `.h`. Also says whether the runs and the stars between them are the whole glob.
pub fn literals(glob: &str, max_keys: usize) -> (Vec<Literal>, bool) {
    let mut runs = Vec::new();
    let mut is_complete = true;
    let mut open: Option<Literal> = None;
    let mut skeleton = Vec::new();
    for (at, token) in tokens(glob).enumerate() {
        let addition = match token {
            Token::Literal(text) => {
                skeleton.clear();
                push_skeleton(text, &mut skeleton);
                Some(skeleton.len())
            }
            Token::Class(text) => {
                let members =
                    Class::parse(text.as_bytes()).and_then(|(class, _)| class.few_members(max_keys));
                members.filter(|members| !members.is_empty()).map(|members| {
                    skeleton = members;
                    1
                })
            }
            Token::Star | Token::Any => None,
        };
        let count = addition.map_or(0, |length| skeleton.len().checked_div(length).unwrap_or(1));
        let is_full = |run: &mut Literal| {
            let keys = run.key_count() * count;
            addition.is_none() || keys > 1 && (keys > max_keys || run.length > MAX_MULTIPLIED_LENGTH)
        };
        let closed = open.take_if(is_full);
        is_complete &= token == Token::Star || addition.is_some() && closed.is_none();
        runs.extend(closed);
        if let Some(length) = addition {
            let new = || Literal {
                anchor: Anchor::of(at == 0, false),
                length: 0,
                keys: Vec::new(),
                first_bytes: 0,
            };
            open.get_or_insert_with(new).extend(&skeleton, length);
        }
    }
    runs.extend(open.map(|run| Literal { anchor: Anchor::of(run.anchor == Anchor::Start, true), ..run }));
    (runs, is_complete)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(glob: &str, max_keys: usize) -> (String, bool) {
        let (runs, is_complete) = literals(glob, max_keys);
        let describe = |run: &Literal| {
            let keys: Vec<_> = run.keys().map(String::from_utf8_lossy).collect();
            format!("{:?} {}", run.anchor, keys.join("|"))
        };
        (runs.iter().map(describe).collect::<Vec<_>>().join(", "), is_complete)
    }

    #[test]
    fn runs_are_folded_and_anchored() {
        assert_eq!(described(r"É\**b*.C", 16), ("Start e*, Anywhere b, End .c".to_owned(), true));
        assert_eq!(described("a?", 16), ("Start a".to_owned(), false));
    }

    #[test]
    fn small_classes_multiply_the_keys_up_to_a_limit() {
        assert_eq!(described("[Bb]in.[ch]", 16), ("Whole bin.c|bin.h".to_owned(), true));
        assert_eq!(described("[ab][cd]x", 2), ("Start a|b, End cx|dx".to_owned(), false));
        assert_eq!(described("a[b]c", 0), ("Start a, End c".to_owned(), false));
    }
}
