//! Asks the `ignore` crate which of a list of globs is the last to match a name.

use std::cell::RefCell;
use std::path::PathBuf;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use super::cost::{MAX_ASCII_COST, state_count};
use super::dialect::Alphabet;
use super::name::Query;
use super::view::{Units, View};

/// About the memory of one built glob.
const BYTES_PER_GLOB: usize = 16 << 10;
/// Past this many globs, all that is built is dropped. It is more than the limit on work lets one name need.
const MAX_BUILT: usize = 4096;
/// Some automata may grow with each byte of a name, so all is dropped when those have seen this many too.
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
    lists: FxHashMap<u32, Option<Built>>,
    glob_count: usize,
    bytes_seen: usize,
    /// The last name that was not ASCII, and its spelling in each view so far. Normalising is slow.
    name: String,
    spellings: [Option<String>; 8],
}

struct Built {
    list: Gitignore,
    alphabet: Alphabet,
    may_grow: bool,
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
        let Cache { lists, glob_count, bytes_seen, name: last_name, spellings } = cache;
        // An ASCII glob is the same in every view of bytes.
        let is_as_raw = view.units != Units::Characters
            && (view.units == Units::Raw || members.iter().all(|it| it.glob.is_ascii()));
        let list_view = if is_as_raw { View { units: Units::Raw, ..view } } else { view };
        let built = lists.entry(id * 8 + list_view.number()).or_insert_with(|| {
            *glob_count += members.len();
            build(members, list_view)
        });
        let Built { list, alphabet, may_grow } = built.as_ref().ok_or(Unanswered)?;
        *bytes_seen += if *may_grow { query.name.text.len() } else { 0 };
        let name = if query.name.is_ascii {
            view.spell_name(&query.name)
        } else {
            if last_name != query.name.text {
                (*last_name, *spellings) = (query.name.text.to_owned(), Default::default());
            }
            spellings[view.number() as usize]
                .get_or_insert_with(|| view.spell(last_name).into_owned())
                .as_str()
                .into()
        };
        if name.is_empty() {
            return Err(Unanswered);
        }
        let matched = list.matched(&*alphabet.spell_name(&name), query.is_directory);
        Ok(matched.inner().and_then(|glob| glob.from()).map(|tag| members[tag.as_os_str().len()].rank))
    }
}

#[cold]
fn build(members: &[Member], view: View) -> Option<Built> {
    let needs_pairs =
        members.iter().any(|member| Alphabet::needed_for(&member.glob, view) == Alphabet::LetterPairs);
    let alphabet = if needs_pairs { Alphabet::LetterPairs } else { Alphabet::AsWritten };
    let mut builder = GitignoreBuilder::new(".");
    for (at, member) in members.iter().enumerate() {
        let line = alphabet.line(&member.glob, view)? + if member.directory_only { "/" } else { "" };
        // All that the crate keeps with a glob is the path of its file, whose length here is the member's place.
        builder.add_line(Some(PathBuf::from("-".repeat(at))), &line).ok()?;
    }
    let may_grow =
        members.len() > 1 || members.iter().any(|member| state_count(&member.glob) > MAX_ASCII_COST);
    Some(Built { list: builder.build().ok()?, alphabet, may_grow })
}
