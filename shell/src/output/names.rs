//! Finds the files that a line of output names, and asks the guard about them.
//!
//! Names are looked up in directory listings first, so the guard hears of few lines that name nothing.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::sources::Sources;
use crate::escapes::unescape;
use crate::facts::{Action, Facts, Kind, Listing};
use crate::paths::{self, Place};

const MAX_NAMES_IN_PATH: usize = 64;

pub struct Names<'a> {
    pub place: &'a Place,
    pub facts: &'a mut Facts,
    pub sources: &'a Sources,
    /// The names before a colon that have turned out to be visible files. A search repeats them on many lines.
    pub visible: FxHashSet<Box<[u8]>>,
    /// Of the working directory, where nearly every look-up starts and ends.
    listing: Option<Rc<Listing>>,
}

/// A file or directory whose path starts a line.
pub struct Named {
    /// Absolute.
    pub path: String,
    /// Of the path in the line.
    pub length: usize,
    pub is_directory: bool,
}

/// What a search prints after a file's name: `:` for a hit, `-` or `=` for context, and NUL on request.
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b':' | b'-' | b'=' | 0)
}

/// The name in git's quotes that starts `text`, and its length there.
pub fn quoted_name(text: &[u8]) -> Option<(String, usize)> {
    let inner = text.strip_prefix(b"\"")?;
    let mut at = 0;
    while *inner.get(at).filter(|_| at < paths::MAX_PATH_BYTES)? != b'"' {
        at += if inner[at] == b'\\' { 2 } else { 1 };
    }
    Some((String::from_utf8_lossy(&unescape(&inner[..at])).into_owned(), at + 2))
}

impl<'a> Names<'a> {
    pub fn new(place: &'a Place, facts: &'a mut Facts, sources: &'a Sources) -> Self {
        Self { listing: facts.list(&place.cwd), place, facts, sources, visible: FxHashSet::default() }
    }

    /// A path that is too long or malformed names no file, so is not hidden.
    pub fn is_hidden(&mut self, path: &str) -> bool {
        let code = self.facts.refusal(Action::Read, self.place.for_guard(path));
        matches!(code.as_deref(), Some("ignored" | "rules-unreadable" | "outside-roots"))
    }

    /// The longest existing path that starts `line` and is followed by a separator or by nothing.
    pub fn existing(&mut self, line: &[u8]) -> Option<Named> {
        let is_windows = self.place.is_windows;
        let is_slash = |byte: u8| byte == b'/' || is_windows && byte == b'\\';
        let mut at = match *line {
            [first, ..] if is_slash(first) => 1,
            [_, b':', third, ..] if is_windows && is_slash(third) => 3,
            _ => 0,
        };
        let mut directory = Cow::Borrowed(self.place.cwd.as_str());
        if at > 0 {
            directory = self.place.join("", &String::from_utf8_lossy(&line[..at])).into();
        }
        for _ in 0..MAX_NAMES_IN_PATH {
            let listing = if at == 0 { self.listing.clone() } else { self.facts.list(&directory) }?;
            let rest = &line[at..];
            let window = &rest[..rest.len().min(listing.longest_name.max(2) + 1)];
            let slash = window.iter().position(|&byte| is_slash(byte));
            let name = &window[..slash.unwrap_or(window.len())];
            let is_step = |name: &[u8]| {
                matches!(name, b"." | b".." | b"")
                    || listing.kind_of(name).is_some_and(|kind| kind != Kind::File)
            };
            if slash.is_some() && is_step(name) {
                directory = self.place.join(&directory, &String::from_utf8_lossy(name)).into();
                if name == b".." {
                    directory = self.facts.for_host(&directory).into();
                }
                at += name.len() + 1;
                continue;
            }
            let mut ends =
                (1..=name.len()).rev().filter(|&end| rest.get(end).is_none_or(|&byte| is_separator(byte)));
            let (end, kind) = ends.find_map(|end| Some((end, listing.kind_of(&name[..end])?)))?;
            let path = paths::child(&directory, &String::from_utf8_lossy(&name[..end]));
            return Some(Named { path, length: at + end, is_directory: kind == Kind::Directory });
        }
        None
    }

    /// Whether a name in a diff is a hidden file's. git gives it from the top of the working tree, and other
    /// programs from where they ran, which the command may have changed.
    pub fn is_hidden_in_diff(&mut self, name: &str) -> bool {
        if name.is_empty() || name.len() > paths::MAX_PATH_BYTES || name.ends_with("dev/null") {
            return false;
        }
        let top = self.facts.git_top(&self.place.cwd);
        let bases = top.iter().chain([&self.place.cwd]);
        let paths: Vec<String> = bases.map(|base| self.place.join(base, name)).collect();
        if let Some(path) = paths.iter().find(|path| self.facts.stat(path).is_some()) {
            return self.is_hidden(path);
        }
        // `git diff --no-index` drops the first slash of an absolute path.
        let absolute = self.place.join("/", name);
        paths.iter().any(|path| self.is_hidden(path))
            || self.sources.ending_in(name).next().is_some()
            || paths::below(&self.place.base, &absolute).is_some() && self.is_hidden(&absolute)
    }
}
