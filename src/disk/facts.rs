//! What the core asks a host, and what the host answers.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::tree::NodeId;
use crate::error::Error;
use crate::text::unicode::push_skeleton;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Directory,
    Symlink,
    Other,
}

impl Kind {
    /// As the TypeScript binding numbers them.
    pub fn from_number(number: u8) -> Option<Self> {
        [Self::File, Self::Directory, Self::Symlink, Self::Other].get(usize::from(number)).copied()
    }
}

/// What is at a path, without following a link.
#[derive(Clone, Debug)]
pub struct Entry {
    pub kind: Kind,
    pub target: Option<String>,
    /// The name as the disk has it, where the one asked for may be an alias.
    pub stored_name: Option<String>,
    pub size: Option<f64>,
    /// Changes whenever the contents do, unless within one tick of the disk's clock.
    pub version: Option<String>,
    /// In milliseconds since 1970.
    pub modified: Option<f64>,
}

impl Entry {
    pub fn of(kind: Kind) -> Self {
        Self { kind, target: None, stored_name: None, size: None, version: None, modified: None }
    }
}

/// A directory's entries, by name.
#[derive(Default)]
pub struct Listing {
    names: String,
    entries: Vec<(Range<u32>, Kind)>,
}

impl Listing {
    /// `None` if one of the names cannot be an entry's.
    pub fn new<'a>(entries: impl IntoIterator<Item = (&'a str, Kind)>) -> Option<Self> {
        let mut listing = Self { names: String::with_capacity(256), entries: Vec::with_capacity(16) };
        for (name, kind) in entries {
            if !Self::can_hold(name) {
                return None;
            }
            let start = listing.names.len() as u32;
            listing.names.push_str(name);
            listing.entries.push((start..listing.names.len() as u32, kind));
        }
        if !listing.iter().map(|(name, _)| name).is_sorted() {
            // Most hosts sort, and a heap takes 3 KB less wasm than a slice's sort.
            let places = listing.iter().enumerate().map(|(at, (name, _))| (name, at));
            let sorted = BinaryHeap::from_iter(places).into_sorted_vec();
            listing.entries = sorted.iter().map(|&(_, at)| listing.entries[at].clone()).collect();
        }
        Some(listing)
    }

    pub fn can_hold(name: &str) -> bool {
        !matches!(name, "" | "." | "..") && !name.bytes().any(|byte| byte == b'/' || byte == 0)
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Option<(&str, Kind)> {
        let (range, kind) = self.entries.get(at)?;
        Some((self.names.get(range.start as usize..range.end as usize)?, *kind))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Kind)> {
        (0..self.entries.len()).filter_map(|at| self.get(at))
    }

    /// Whether some entry could be this name, on a disk that ignores case and accents.
    pub fn may_hold(&self, name: &str) -> bool {
        if self.names.is_ascii() && name.is_ascii() {
            let bytes = |range: &Range<u32>| &self.names.as_bytes()[range.start as usize..range.end as usize];
            return self.entries.iter().any(|(range, _)| bytes(range).eq_ignore_ascii_case(name.as_bytes()));
        }
        let (mut wanted, mut skeleton) = (Vec::new(), Vec::new());
        push_skeleton(name, &mut wanted);
        self.iter().any(|(entry, _)| {
            skeleton.clear();
            push_skeleton(entry, &mut skeleton);
            skeleton == wanted
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Stat,
    /// A stat whose size, version and time are wanted too.
    Stamp,
    List,
    Read,
    IgnoresCase,
    /// Whether it is a directory whose path has no link in it, and each name as the disk has it.
    IsReal,
}

#[derive(Clone, Copy, Debug)]
pub struct Ask {
    pub question: Question,
    pub node: NodeId,
}

pub enum Answer {
    Entry(Option<Entry>),
    Listing(Listing),
    Contents(Vec<u8>),
    /// `None` if the host cannot say.
    Flag(Option<bool>),
    Failure(String),
}

/// A fact has been asked for.
#[derive(Clone, Copy, Debug)]
pub struct Waiting;

#[derive(Clone, Debug)]
pub enum Halt {
    Waiting,
    Failed(Box<Error>),
}

pub type Step<T> = Result<T, Halt>;

impl From<Waiting> for Halt {
    fn from(_: Waiting) -> Self {
        Self::Waiting
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

/// Parts a failure, which the caller means to handle, from a wait, which it passes on.
pub fn gather<T>(step: Step<T>) -> Result<Result<T, Error>, Waiting> {
    match step {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Failed(error)) => Ok(Err(*error)),
        Err(Halt::Waiting) => Err(Waiting),
    }
}
