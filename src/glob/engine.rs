//! Asks the `ignore` crate which of a list of globs is the last to match a name.

use std::cell::RefCell;
use std::path::PathBuf;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use super::dialect::Alphabet;
use super::name::Query;
use super::view::View;

/// About the memory of one built glob.
const BYTES_PER_GLOB: usize = 16 << 10;
/// Past this many globs, all that is built is dropped.
const MAX_BUILT: usize = 2048;
/// The crate's automata may grow with each byte of a name, so they are dropped after this many too.
const MAX_BYTES_SEEN: usize = 1 << 20;

/// A glob in a list.
#[derive(Clone)]
pub struct Member {
    pub glob: Box<str>,
    pub directory_only: bool,
    /// What a match gives. A list is sorted by this.
    pub rank: u32,
}

/// The crate could not say, since a glob is too large for it or a name is empty in the view.
pub struct Unanswered;

/// Builds each list on first need, once for each view, and keeps a bounded number.
#[derive(Default)]
pub struct Engine(RefCell<Cache>);

#[derive(Default)]
struct Cache {
    lists: FxHashMap<u32, Option<(Gitignore, Alphabet)>>,
    glob_count: usize,
    bytes_seen: usize,
}

impl Engine {
    /// About the most memory that an engine holds, for so many globs.
    pub fn weight(glob_count: usize) -> usize {
        glob_count.min(MAX_BUILT) * BYTES_PER_GLOB
    }

    /// The rank of the last member that matches in the view. In one engine, `id` must stand for one list.
    pub fn last_match(
        &self,
        id: u32,
        members: &[Member],
        view: View,
        query: &Query,
    ) -> Result<Option<u32>, Unanswered> {
        let cache = &mut *self.0.borrow_mut();
        if cache.glob_count > MAX_BUILT || cache.bytes_seen > MAX_BYTES_SEEN {
            *cache = Cache::default();
        }
        cache.bytes_seen += query.name.text.len();
        let built = cache.lists.entry(id * 8 + view.number()).or_insert_with(|| {
            cache.glob_count += members.len();
            build(members, view)
        });
        let (list, alphabet) = built.as_ref().ok_or(Unanswered)?;
        let name = view.spell_name(&query.name);
        if name.is_empty() {
            return Err(Unanswered);
        }
        let matched = list.matched(&*alphabet.spell_name(&name), query.is_directory);
        Ok(matched.inner().and_then(|glob| glob.from()).map(|tag| members[tag.as_os_str().len()].rank))
    }
}

#[cold]
fn build(members: &[Member], view: View) -> Option<(Gitignore, Alphabet)> {
    let needs_pairs =
        members.iter().any(|member| Alphabet::needed_for(&member.glob, view) == Alphabet::LetterPairs);
    let alphabet = if needs_pairs { Alphabet::LetterPairs } else { Alphabet::AsWritten };
    let mut builder = GitignoreBuilder::new(".");
    for (at, member) in members.iter().enumerate() {
        let line = alphabet.line(&member.glob, view)? + if member.directory_only { "/" } else { "" };
        // All that the crate keeps with a glob is the path of its file, whose length here is the member's place.
        builder.add_line(Some(PathBuf::from("-".repeat(at))), &line).ok()?;
    }
    Some((builder.build().ok()?, alphabet))
}
