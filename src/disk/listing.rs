//! A directory's entries.

use std::collections::BinaryHeap;

use crate::names;
use crate::text::unicode::push_skeleton;

names! {
    pub enum Kind {
        File = "file",
        Directory = "directory",
        Symlink = "symlink",
        Other = "other",
    }
}

/// Many strings in one allocation.
#[derive(Default)]
pub struct Strings {
    text: String,
    ends: Vec<u32>,
}

impl Strings {
    pub fn with_capacity(count: usize, bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), ends: Vec::with_capacity(count) }
    }

    #[inline]
    pub fn push(&mut self, string: &str) {
        self.text.push_str(string);
        self.ends.push(self.text.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> &str {
        let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text.get(start as usize..self.ends[at] as usize).unwrap_or_default()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|at| self.get(at))
    }
}

/// Sorted by name.
#[derive(Default)]
pub struct Listing {
    names: Strings,
    kinds: Vec<Kind>,
    is_ascii: bool,
}

impl Listing {
    /// `None` if one of the names cannot be an entry's.
    pub fn new(entries: &mut dyn Iterator<Item = (&str, Kind)>) -> Option<Self> {
        let mut listing = Self { names: Strings::with_capacity(16, 256), ..Self::default() };
        listing.kinds.reserve(16);
        for (name, kind) in entries {
            listing.names.push(Some(name).filter(|name| Self::can_hold(name))?);
            listing.kinds.push(kind);
        }
        listing.is_ascii = listing.names.text.is_ascii();
        if listing.names.iter().is_sorted() {
            return Some(listing);
        }
        // Most hosts sort, and a heap takes 3 KB less wasm than a slice's sort.
        let sorted = BinaryHeap::from_iter(listing.names.iter().zip(0..)).into_sorted_vec();
        Self::new(&mut sorted.iter().map(|&(_, at)| listing.get(at)))
    }

    pub fn can_hold(name: &str) -> bool {
        !matches!(name, "" | "." | "..") && !name.bytes().any(|byte| byte == b'/' || byte == 0)
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> (&str, Kind) {
        (self.names.get(at), self.kinds[at])
    }

    #[inline]
    pub fn kind(&self, at: usize) -> Kind {
        self.kinds[at]
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Kind)> {
        (0..self.len()).map(|at| self.get(at))
    }

    /// Whether another entry has the same name. A host lists bytes that are not UTF-8 as U+FFFD, so a path
    /// with that name would lead to the other one.
    #[inline]
    pub fn is_ambiguous(&self, at: usize) -> bool {
        let is_same = |other: usize| other < self.len() && self.names.get(other) == self.names.get(at);
        !self.is_ascii && (is_same(at.wrapping_sub(1)) || is_same(at + 1))
    }

    /// The place of the one entry with exactly this name. `guess` is tried first.
    #[inline]
    pub fn find(&self, name: &str, guess: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.len());
        let mut at = if guess < high { guess } else { high / 2 };
        while low < high {
            match self.names.get(at).cmp(name) {
                std::cmp::Ordering::Equal => return Some(at).filter(|&at| !self.is_ambiguous(at)),
                std::cmp::Ordering::Less => low = at + 1,
                std::cmp::Ordering::Greater => high = at,
            }
            at = (low + high) / 2;
        }
        None
    }

    /// Whether some entry could be this name, on a disk that ignores case and accents.
    pub fn may_hold(&self, name: &str) -> bool {
        if self.is_ascii && name.is_ascii() {
            return self.names.iter().any(|entry| entry.eq_ignore_ascii_case(name));
        }
        let (mut wanted, mut skeleton) = (Vec::new(), Vec::new());
        push_skeleton(name, &mut wanted);
        self.names.iter().any(|entry| {
            skeleton.clear();
            push_skeleton(entry, &mut skeleton);
            skeleton == wanted
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(names: &[&str]) -> Option<Listing> {
        Listing::new(&mut names.iter().map(|&name| (name, Kind::File)))
    }

    #[test]
    fn each_name_is_found_from_any_guess_unless_it_is_there_twice() {
        let listing = listing(&["c", "d\u{fffd}", "a", "d\u{fffd}", "b"]).unwrap();
        for guess in 0..7 {
            let found = ["a", "b", "c", "d\u{fffd}", "A"].map(|name| listing.find(name, guess));
            assert_eq!(found, [Some(0), Some(1), Some(2), None, None]);
        }
        assert!(listing.may_hold("A") && !listing.may_hold("e"));
    }

    #[test]
    fn a_name_that_is_a_path_spoils_the_listing() {
        assert!(["..", "a/b", ""].iter().all(|name| listing(&["a", name]).is_none()));
    }
}
