//! The short way for the paths that lists are made of: relative, and with only one reading.

use super::spelling::Platform;

/// Whether a name without `/` means only itself.
#[inline]
pub fn is_plain_name(name: &str, platform: Platform) -> bool {
    let bytes = name.as_bytes();
    !matches!(bytes, [] | [b'.'] | [b'.', b'.'])
        && match platform {
            Platform::Posix => !bytes.contains(&0),
            Platform::Unknown => !bytes.iter().any(|byte| matches!(byte, 0 | b'\\' | b':')),
            Platform::Windows => {
                !bytes.iter().any(|byte| matches!(byte, 0 | b'\\' | b':' | b'~'))
                    && !name.ends_with(['.', ' '])
            }
        }
}

pub struct PlainPath<'a> {
    /// Empty or ending in `/`. A [`Cursor`] checks its names.
    pub directory: &'a str,
    pub name: &'a str,
    pub is_directory: bool,
}

impl<'a> PlainPath<'a> {
    #[inline]
    pub fn split(path: &'a str, platform: Platform) -> Option<Self> {
        let path = path.strip_prefix("./").unwrap_or(path);
        let (path, is_directory) = path.strip_suffix('/').map_or((path, false), |path| (path, true));
        let (directory, name) =
            path.split_at(memchr::memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1));
        is_plain_name(name, platform).then_some(Self { directory, name, is_directory })
    }
}

/// Keeps a value for each directory of the last path, so that the next works out only what differs.
pub struct Cursor<T> {
    directory: String,
    /// Each value with where its directory ends. Those past `depth` are kept only for their allocations.
    levels: Vec<(usize, T)>,
    depth: usize,
}

impl<T: Default> Cursor<T> {
    pub fn new(top: T) -> Self {
        Self { directory: String::new(), levels: vec![(0, top)], depth: 0 }
    }

    /// The value of `directory`. `enter` fills in a new level from its parent's value and its name, or says
    /// that it cannot. `None` then, and when a name is not plain.
    #[inline]
    pub fn seek(
        &mut self,
        directory: &str,
        platform: Platform,
        mut enter: impl FnMut(&T, &str, &mut T) -> bool,
    ) -> Option<&T> {
        let shared = shared_length(self.directory.as_bytes(), directory.as_bytes());
        if shared != directory.len() || shared != self.directory.len() {
            self.back_up(shared);
            while let Some(rest) = directory.get(self.directory.len()..).filter(|rest| !rest.is_empty()) {
                let name = &rest[..rest.bytes().position(|byte| byte == b'/')?];
                if self.levels.len() == self.depth + 1 {
                    self.levels.push(Default::default());
                }
                let [(_, parent), (end, level)] =
                    self.levels.get_disjoint_mut([self.depth, self.depth + 1]).ok()?;
                if !is_plain_name(name, platform) || !enter(parent, name, level) {
                    return None;
                }
                self.directory.push_str(&rest[..=name.len()]);
                *end = self.directory.len();
                self.depth += 1;
            }
        }
        Some(&self.levels[self.depth].1)
    }

    /// Forgets the directories from the first whose name is not plain on `platform`.
    pub fn keep_plain(&mut self, platform: Platform) {
        let plain = self.directory.split_terminator('/').take_while(|name| is_plain_name(name, platform));
        self.back_up(plain.map(|name| name.len() + 1).sum());
    }

    fn back_up(&mut self, length: usize) {
        while self.levels[self.depth].0 > length {
            self.depth -= 1;
        }
        self.directory.truncate(self.levels[self.depth].0);
    }
}

/// Eight bytes at a time, since wasm's `memcmp` takes one.
#[inline]
fn shared_length(one: &[u8], other: &[u8]) -> usize {
    let words = one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0);
    let whole =
        8 * words.take_while(|(one, other)| u64::from_le_bytes(**one) == u64::from_le_bytes(**other)).count();
    whole + one[whole..].iter().zip(&other[whole..]).take_while(|(one, other)| one == other).count()
}
