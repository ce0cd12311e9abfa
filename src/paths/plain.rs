//! The short way for the paths that lists are made of: relative, and with only one reading.

use super::ordinary::are_ordinary;
use super::spelling::Platform;
use crate::text::bytes::{BLOCK, Block, shared_length};

/// A name that means only itself.
#[derive(Clone, Copy)]
pub struct PlainName<'a> {
    pub text: &'a str,
    /// It is ASCII and has no capitals.
    pub is_folded: bool,
}

impl<'a> PlainName<'a> {
    pub fn new(name: &'a str, platform: Platform) -> Option<Self> {
        Self::first(name, 0, platform).filter(|first| first.text.len() == name.len())
    }

    /// The name that starts at a place in a path, if it is plain.
    #[inline(always)]
    fn first(path: &'a str, start: usize, platform: Platform) -> Option<Self> {
        let (mut end, mut special, mut unfolded) = (start, 0, 0);
        loop {
            let block = Block::at(path.as_bytes(), end);
            let length = (block.any_of(b"/") | 1 << (path.len() - end).min(BLOCK)).trailing_zeros();
            let inside = (1 << length) - 1;
            special |= block.any_of(b"\0\\:~") & inside;
            unfolded |= (block.upper_case() | block.non_ascii()) & inside;
            end += length as usize;
            if (length as usize) < BLOCK {
                break;
            }
        }
        let text = path.get(start..end)?;
        let is_surely_plain = special == 0 && !matches!(text.as_bytes().last(), None | Some(b'.' | b' '));
        (is_surely_plain || is_plain(text, platform)).then_some(Self { text, is_folded: unfolded == 0 })
    }
}

#[cold]
fn is_plain(name: &str, platform: Platform) -> bool {
    !matches!(name, "" | "." | "..")
        && match platform {
            Platform::Posix => !name.contains('\0'),
            Platform::Unknown => !name.contains(['\0', '\\', ':']),
            Platform::Windows => !name.contains(['\0', '\\', ':', '~']) && !name.ends_with(['.', ' ']),
        }
}

/// A path's last name, and the value of the directory that it is in.
pub struct Leaf<'c, 'p, T> {
    pub directory: &'c T,
    pub name: PlainName<'p>,
    pub is_directory: bool,
}

/// How far a path was followed.
pub enum Reached<'c, 'p, T> {
    Leaf(Leaf<'c, 'p, T>),
    /// A directory that settles the rest of the path, in which all names are ordinary.
    Settled(&'c T),
}

/// Keeps a value for each directory of the last path, so that the next works out only what differs.
pub struct Cursor<T> {
    /// Empty or ending in `/`.
    directory: Vec<u8>,
    /// Each value with where its directory ends. Those past `depth` are kept only for their allocations.
    levels: Vec<(usize, T)>,
    depth: usize,
}

impl<T: Default> Cursor<T> {
    pub fn new(top: T) -> Self {
        Self { directory: Vec::new(), levels: vec![(0, top)], depth: 0 }
    }

    /// `enter` fills in a new level from its parent's value and its name, or says that it cannot. `None`
    /// then, and when a name is not plain.
    #[inline(always)]
    pub fn seek<'p>(
        &mut self,
        path: &'p str,
        platform: Platform,
        enter: impl FnMut(&T, PlainName, &mut T) -> bool,
    ) -> Option<Leaf<'_, 'p, T>> {
        match self.seek_until(path, platform, enter, |_| false)? {
            Reached::Leaf(leaf) => Some(leaf),
            Reached::Settled(_) => None,
        }
    }

    /// As [`Self::seek`], but may stop at a directory for which `is_settled` holds.
    #[inline(always)]
    pub fn seek_until<'p>(
        &mut self,
        path: &'p str,
        platform: Platform,
        mut enter: impl FnMut(&T, PlainName, &mut T) -> bool,
        is_settled: impl Fn(&T) -> bool,
    ) -> Option<Reached<'_, 'p, T>> {
        let start = if matches!(path.as_bytes(), [b'.', b'/', ..]) { 2 } else { 0 };
        let is_directory = matches!(path.as_bytes(), [.., b'/']);
        let path = path.get(start..path.len() - usize::from(is_directory))?;
        self.back_up(shared_length(&self.directory, path.as_bytes()));
        let mut at = self.directory.len();
        // The rest is scanned only once, which keeps a deep path linear.
        let (mut was_scanned, mut is_ordinary) = (false, false);
        let name = loop {
            if !was_scanned && is_settled(&self.levels[self.depth].1) {
                (was_scanned, is_ordinary) = (true, are_ordinary(path.as_bytes(), at));
                if is_ordinary {
                    break None;
                }
            }
            let name = PlainName::first(path, at, platform);
            let Some(name) = name.filter(|name| at + name.text.len() < path.len()) else { break name };
            if self.levels.len() == self.depth + 1 {
                self.levels.push(Default::default());
            }
            let [(_, parent), (end, level), ..] = &mut self.levels[self.depth..] else { break None };
            if !enter(parent, name, level) {
                break None;
            }
            at += name.text.len() + 1;
            *end = at;
            self.depth += 1;
        };
        if at > self.directory.len() {
            self.directory.extend_from_slice(&path.as_bytes()[self.directory.len()..at]);
        }
        let directory = &self.levels[self.depth].1;
        Some(if is_ordinary {
            Reached::Settled(directory)
        } else {
            Reached::Leaf(Leaf { directory, name: name?, is_directory })
        })
    }

    /// The last directory that was reached, which is empty or ends in `/`, and its value.
    #[inline(always)]
    pub fn current(&self) -> (&[u8], &T) {
        (&self.directory, &self.levels[self.depth].1)
    }

    /// Forgets the directories from the first whose name is not plain on `platform`. A later path that starts
    /// with a directory which is remembered is not checked again that far.
    pub fn keep_plain(&mut self, platform: Platform) {
        let directory = String::from_utf8_lossy(&self.directory);
        let plain = directory.split('/').map_while(|name| PlainName::new(name, platform));
        self.back_up(plain.map(|name| name.text.len() + 1).sum());
    }

    #[inline(always)]
    fn back_up(&mut self, length: usize) {
        if length < self.directory.len() {
            while self.levels[self.depth].0 > length {
                self.depth -= 1;
            }
            self.directory.truncate(self.levels[self.depth].0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_enters_only_the_directories_that_the_last_path_did_not_have() {
        let (mut cursor, mut entered) = (Cursor::new(()), Vec::new());
        let leaves = ["a/b/c", "a/b/d/", "a/bb/e", "a/../f"].map(|path| {
            let leaf = cursor.seek(path, Platform::Posix, |_, name, _| {
                entered.push(name.text.to_owned());
                true
            });
            leaf.map(|leaf| (leaf.name.text, leaf.is_directory))
        });
        assert_eq!(leaves, [Some(("c", false)), Some(("d", true)), Some(("e", false)), None]);
        assert_eq!(entered, ["a", "b", "bb"]);
    }
}
