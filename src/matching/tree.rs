//! One file's patterns as a tree: each part of a pattern leads from one place to the next, and patterns that
//! start alike share their places.

use rustc_hash::FxHashMap;

use super::index::{Bucket, Index, Section};
use crate::glob::{Anchor, Engine, Glob, GlobSet, Literal, Member, Role, Shape};
use crate::rules::pattern::Part;
use crate::rules::{Reading, Rules, Syntax};
use crate::text::unicode::push_skeleton;

pub const ROOT: u32 = 0;

pub struct RulePlace {
    pub parent: u32,
    /// What leads here from the parent. `None` for the root and for a `**`.
    pub glob: Option<Glob>,
    /// Where the glob is filed in the parent's section.
    pub bucket: Bucket,
    /// The set that also holds the glob. Only a glob that leads no further is in one, since a set tells
    /// just its last match.
    pub set: Option<u32>,
    /// The children that a glob leads to.
    pub children: Section,
    /// The child that `**` leads to.
    pub any_directories: Option<u32>,
    /// The last reading that ends here, for a file and for a directory.
    pub decides: [Option<u32>; 2],
    /// A line of the file ends below here, and not only a built-in rule.
    pub has_lines: bool,
}

impl RulePlace {
    #[inline]
    pub fn leads_on(&self) -> bool {
        !self.children.is_empty() || self.any_directories.is_some()
    }
}

pub struct RuleTree {
    /// A place comes after its parent.
    pub places: Vec<RulePlace>,
    pub index: Index,
    pub sets: Vec<GlobSet>,
    /// Where each reading ends: the root for one that can match nothing.
    pub ends: Vec<u32>,
}

impl RuleTree {
    /// `name_count` is that of the rules, with which the largest list is allocated once.
    pub fn of(rules: &Rules, name_count: usize) -> Self {
        let count = rules.readings.len();
        let tree = Self {
            places: Vec::with_capacity(name_count + 2),
            index: Index::with_capacity(count),
            sets: Vec::new(),
            ends: Vec::with_capacity(count),
        };
        let children = FxHashMap::with_capacity_and_hasher(count, Default::default());
        let mut builder = Builder { tree, children, skeleton: Vec::new() };
        builder.add_place(ROOT, None, Bucket::UNKEYED);
        for (number, reading) in (0..).zip(&rules.readings) {
            builder.add_reading(rules, number, reading);
        }
        builder.tree.places.shrink_to_fit();
        builder.tree.gather_sets();
        builder.tree
    }

    #[inline]
    pub fn place(&self, id: u32) -> &RulePlace {
        &self.places[id as usize]
    }

    /// About the most bytes of memory that it and its engine hold.
    pub fn weight(&self) -> usize {
        let mut bytes =
            self.places.capacity() * size_of::<RulePlace>() + self.ends.capacity() * 4 + self.index.weight();
        let mut wild_count = 0;
        for glob in self.places.iter().filter_map(|place| place.glob.as_ref()) {
            bytes += 16 + glob.text().len();
            if let Shape::Wild(screen) = &glob.shape {
                bytes += screen.weight() + size_of::<Member>() + glob.text().len();
                wild_count += 1;
            }
        }
        bytes + Engine::weight(wild_count)
    }

    /// Puts each place's wildcard globs in a set, one for exclusions and one for `!` lines.
    fn gather_sets(&mut self) {
        let mut open: FxHashMap<u32, u32> = FxHashMap::default();
        for place in &mut self.places {
            let Some(glob) = place.glob.as_ref().filter(|glob| glob.fits_a_set() && !place.leads_on()) else {
                continue;
            };
            let next = self.sets.len() as u32;
            let id = open.entry(place.parent * 2 + u32::from(glob.role.hides())).or_insert(next);
            if self.sets.get(*id as usize).is_none_or(GlobSet::is_full) {
                self.sets.push(GlobSet::new(glob.role));
                *id = next;
            }
            let [for_files, for_directories] = place.decides;
            for (rank, directory_only) in
                [(for_files, false), (for_directories.filter(|_| for_directories != for_files), true)]
            {
                if let Some(rank) = rank {
                    self.sets[*id as usize].add(Member { glob: glob.text().into(), directory_only, rank });
                }
            }
            place.set = Some(*id);
        }
    }
}

struct Builder<'a> {
    tree: RuleTree,
    /// By parent, whether the glob hides, and its text.
    children: FxHashMap<(u32, bool, &'a str), u32>,
    skeleton: Vec<u8>,
}

impl<'a> Builder<'a> {
    fn add_reading(&mut self, rules: &'a Rules, number: u32, reading: &Reading) {
        let Ok(pattern) = rules.pattern(reading) else { return self.tree.ends.push(ROOT) };
        let role = match (rules.syntax, reading.negated) {
            (Syntax::Agentsignore, false) => Role::Hides,
            (Syntax::Agentsignore, true) => Role::Reveals,
            (Syntax::Gitignore, false) => Role::GitHides,
            (Syntax::Gitignore, true) => Role::GitReveals,
        };
        let mut end = ROOT;
        for part in &pattern.parts {
            self.tree.places[end as usize].has_lines |= reading.line > 0;
            end = match part {
                Part::AnyDirectories => self.any_directories(end),
                Part::Name(glob) => self.child(end, glob, role),
            };
        }
        self.tree.places[end as usize].decides[usize::from(pattern.directory_only)..].fill(Some(number));
        self.tree.ends.push(end);
    }

    fn add_place(&mut self, parent: u32, glob: Option<Glob>, bucket: Bucket) -> u32 {
        let id = self.tree.places.len() as u32;
        let children = Section::new(id);
        self.tree.places.push(RulePlace {
            parent,
            glob,
            bucket,
            set: None,
            children,
            any_directories: None,
            decides: [None; 2],
            has_lines: false,
        });
        id
    }

    fn any_directories(&mut self, parent: u32) -> u32 {
        let id = self
            .tree
            .place(parent)
            .any_directories
            .unwrap_or_else(|| self.add_place(parent, None, Bucket::UNKEYED));
        *self.tree.places[parent as usize].any_directories.insert(id)
    }

    fn child(&mut self, parent: u32, text: &'a str, role: Role) -> u32 {
        let next = self.tree.places.len() as u32;
        let id = *self.children.entry((parent, role.hides(), text)).or_insert(next);
        if id == next {
            let glob = Glob::new(text, role);
            let bucket = self.file(parent, &glob, id);
            self.add_place(parent, Some(glob), bucket);
        }
        id
    }

    /// Gives the bucket of the glob's first key.
    fn file(&mut self, parent: u32, glob: &Glob, id: u32) -> Bucket {
        let Self { tree: RuleTree { index, places, .. }, skeleton, .. } = self;
        let section = &mut places[parent as usize].children;
        let screen = match &glob.shape {
            Shape::Wild(screen) => screen,
            Shape::Literal(anchor) => {
                skeleton.clear();
                push_skeleton(glob.text(), skeleton);
                return index.file(section, *anchor, skeleton, id);
            }
        };
        // The most selective literal, unless many globs share it.
        let preference = |literal: &&Literal| {
            (index.count(section, literal.anchor, literal.first_key()) / 4, usize::MAX - selectivity(literal))
        };
        let Some(literal) = screen.literals.iter().min_by_key(preference) else {
            return index.file(section, Anchor::Anywhere, &[], id);
        };
        literal.keys().skip(1).for_each(|key| _ = index.file(section, literal.anchor, key, id));
        index.file(section, literal.anchor, literal.first_key(), id)
    }
}

/// Higher for a literal that fewer names hold and that is quicker to look up.
fn selectivity(literal: &Literal) -> usize {
    let length = literal.length.min(6);
    2 * length + if literal.anchor == Anchor::Anywhere { 0 } else { 3 * length.min(3) - 2 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Location;

    fn tree(rules: &str) -> RuleTree {
        RuleTree::of(&Rules::read(rules.as_bytes(), Syntax::Gitignore, &Location::default()).unwrap(), 0)
    }

    #[test]
    fn patterns_that_start_alike_share_their_places() {
        let tree = tree("a/b\na/c\na/b/\n[");
        assert_eq!(tree.ends, [2, 3, 2, ROOT]);
        assert_eq!(tree.place(2).decides, [Some(0), Some(2)]);
    }

    #[test]
    fn the_wildcard_globs_that_end_at_a_place_share_a_set() {
        let tree = tree("a?\nb?\n!c?\n/d?\n/e?/f\n*.g");
        let sets: Vec<_> = tree.ends.iter().map(|&end| tree.place(end).set).collect();
        assert_eq!(sets, [Some(0), Some(0), Some(1), Some(2), None, None]);
    }
}
