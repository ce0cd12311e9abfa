//! The short way for the paths that lists are made of: relative, and with only one reading.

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
        mut enter: impl FnMut(&T, PlainName, &mut T) -> bool,
    ) -> Option<Leaf<'_, 'p, T>> {
        let start = if matches!(path.as_bytes(), [b'.', b'/', ..]) { 2 } else { 0 };
        let is_directory = matches!(path.as_bytes(), [.., b'/']);
        let path = path.get(start..path.len() - usize::from(is_directory))?;
        self.back_up(shared_length(&self.directory, path.as_bytes()));
        let mut at = self.directory.len();
        let name = loop {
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
        Some(Leaf { directory: &self.levels[self.depth].1, name: name?, is_directory })
    }

    /// Forgets the directories from the first whose name is not plain on `platform`.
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
