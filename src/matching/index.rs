//! Finds the few globs that could match a name, by a literal that each needs: its key.
//!
//! The index has a section for each place in the rule tree, and in it a bucket for each anchor and key. Two
//! bytes of a name pick a mask that says which key lengths are worth a lookup, so most names never reach the
//! hash table.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use crate::glob::Anchor;

/// Keys are cut to this, so that a mask has one bit for each length.
const MAX_KEY: usize = 64;
/// A shorter key that may be anywhere is in too many names to tell them apart.
const MIN_SELECTIVE_KEY: usize = 3;
const END_OF_CHAIN: u32 = u32::MAX;

/// The globs of one place.
#[derive(Clone, Copy)]
pub struct Section {
    id: u32,
    /// Bit `2 * anchor` is set if there are long keys with that anchor, and the next for one-byte keys.
    kinds: u8,
    /// The chain of the globs that have no key.
    unkeyed: u32,
}

impl Section {
    pub fn new(id: u32) -> Self {
        Self { id, kinds: 0, unkeyed: END_OF_CHAIN }
    }

    pub fn is_empty(&self) -> bool {
        self.kinds == 0 && self.unkeyed == END_OF_CHAIN
    }

    fn has(&self, anchor: Anchor, is_short: bool) -> bool {
        self.kinds & kind(anchor, is_short) != 0
    }

    #[inline(always)]
    fn hash(&self, anchor: Anchor, key: &[u8]) -> u32 {
        let mut hasher = FxHasher::with_seed(self.id as usize * 4 + anchor as usize);
        hasher.write(key);
        hasher.finish() as u32
    }
}

fn kind(anchor: Anchor, is_short: bool) -> u8 {
    1 << (2 * anchor as u8 + u8::from(is_short))
}

/// Tells the globs that are found together from those that are not.
#[derive(Clone, Copy)]
pub struct Bucket {
    pub hash: u32,
    /// `None` if an ordinary name may be in many such buckets at once.
    pub selective_anchor: Option<Anchor>,
}

impl Bucket {
    pub const UNKEYED: Self = Self { hash: 0, selective_anchor: None };
}

/// The first link of each bucket that a name is in.
pub type Chains = Vec<u32>;

pub struct Index {
    /// By a hash of a section, an anchor and two bytes, a bit for the length of each key with those bytes.
    length_masks: Vec<u64>,
    mask_shift: u32,
    /// A bit for each two bytes that start some key which may be anywhere. Empty if there is none.
    starting_pairs: Vec<u8>,
    /// By a bucket's hash alone, since a collision only offers a glob too many: its last link, and its size.
    buckets: FxHashMap<u32, (u32, u32)>,
    /// A glob, and the next link.
    links: Vec<(u32, u32)>,
}

impl Index {
    pub fn with_capacity(globs: usize) -> Self {
        let masks = (globs * 8).clamp(256, 1 << 18).next_power_of_two();
        Self {
            length_masks: vec![0; masks],
            mask_shift: 32 - masks.trailing_zeros(),
            starting_pairs: Vec::new(),
            buckets: FxHashMap::with_capacity_and_hasher(globs, Default::default()),
            links: Vec::with_capacity(globs),
        }
    }

    /// About the bytes of memory that it points to.
    pub fn weight(&self) -> usize {
        (self.length_masks.len() + self.links.capacity()) * 8
            + self.starting_pairs.len()
            + self.buckets.capacity() * 15
    }

    /// How many globs are filed under this key already.
    pub fn count(&self, section: &Section, anchor: Anchor, key: &[u8]) -> u32 {
        self.buckets.get(&section.hash(anchor, cut(anchor, key))).map_or(0, |&(_, size)| size)
    }

    /// A glob with an empty key is offered for every name.
    pub fn file(&mut self, section: &mut Section, anchor: Anchor, key: &[u8], glob: u32) -> Bucket {
        let link = self.links.len() as u32;
        let key = cut(anchor, key);
        let (Some(&first), Some(&last)) = (key.first(), key.last()) else {
            self.links.push((glob, std::mem::replace(&mut section.unkeyed, link)));
            return Bucket::UNKEYED;
        };
        let is_short = key.len() == 1 && anchor != Anchor::Whole;
        let pair = match anchor {
            Anchor::Whole => [first, last],
            _ if is_short => [first, 0],
            Anchor::End => [key[key.len() - 2], last],
            Anchor::Start | Anchor::Anywhere => [first, key[1]],
        };
        if anchor == Anchor::Anywhere {
            self.starting_pairs.resize(1 << 13, 0);
            for second in if is_short { 0..=u8::MAX } else { pair[1]..=pair[1] } {
                let (byte, bit) = pair_bit([first, second]);
                self.starting_pairs[byte] |= bit;
            }
        }
        let slot = self.mask_slot(section, anchor, pair);
        self.length_masks[slot] |= length_bit(key.len());
        section.kinds |= kind(anchor, is_short);
        let hash = section.hash(anchor, key);
        let (head, size) = self.buckets.entry(hash).or_insert((END_OF_CHAIN, 0));
        *size += 1;
        self.links.push((glob, std::mem::replace(head, link)));
        let is_selective = anchor != Anchor::Anywhere || key.len() >= MIN_SELECTIVE_KEY;
        Bucket { hash, selective_anchor: is_selective.then_some(anchor) }
    }

    /// Appends the chains that hold every glob of the section that could match.
    #[inline]
    pub fn find(&self, section: &Section, skeleton: &[u8], found: &mut Chains) {
        if section.unkeyed != END_OF_CHAIN {
            found.push(section.unkeyed);
        }
        let (Some(&first), Some(&last)) = (skeleton.first(), skeleton.last()) else { return };
        if section.has(Anchor::Whole, false)
            && self.mask(section, Anchor::Whole, [first, last]) & length_bit(skeleton.len()) != 0
        {
            self.look_up(section, Anchor::Whole, skeleton, found);
        }
        self.find_at_edge(section, Anchor::Start, skeleton, found);
        self.find_at_edge(section, Anchor::End, skeleton, found);
        if section.has(Anchor::Anywhere, false) || section.has(Anchor::Anywhere, true) {
            self.find_anywhere(section, skeleton, found);
        }
    }

    /// False if [`Self::find`] finds nothing for any skeleton that starts and ends with these bytes.
    #[inline]
    pub fn may_find(&self, section: &Section, [first, last]: [[u8; 2]; 2]) -> bool {
        let has_key =
            |anchor, is_short, pair| section.has(anchor, is_short) && self.mask(section, anchor, pair) != 0;
        section.unkeyed != END_OF_CHAIN
            || section.has(Anchor::Anywhere, false)
            || section.has(Anchor::Anywhere, true)
            || has_key(Anchor::Whole, false, [first[0], last[1]])
            || has_key(Anchor::Start, true, [first[0], 0])
            || has_key(Anchor::Start, false, first)
            || has_key(Anchor::End, true, [last[1], 0])
            || has_key(Anchor::End, false, last)
    }

    /// The globs in the chains. One with several keys may come twice, and some may be of other sections.
    #[inline]
    pub fn globs<'a>(&'a self, chains: &'a Chains) -> impl Iterator<Item = u32> + 'a {
        let (mut chains, mut link) = (chains.iter(), END_OF_CHAIN);
        std::iter::from_fn(move || {
            if link == END_OF_CHAIN {
                link = *chains.next()?;
            }
            let glob;
            (glob, link) = self.links[link as usize];
            Some(glob)
        })
    }

    fn find_anywhere(&self, section: &Section, skeleton: &[u8], found: &mut Chains) {
        let Some(starting_pairs) = self.starting_pairs.first_chunk::<{ 1 << 13 }>() else { return };
        let mut second = 0;
        for (at, &first) in skeleton.iter().enumerate().rev() {
            let (byte, bit) = pair_bit([first, second]);
            if starting_pairs[byte] & bit != 0 {
                self.find_at_edge(section, Anchor::Anywhere, &skeleton[at..], found);
            }
            second = first;
        }
    }

    /// Looks up the keys that `text`, which is not empty, ends with (for [`Anchor::End`]) or starts with.
    #[inline(always)]
    fn find_at_edge(&self, section: &Section, anchor: Anchor, text: &[u8], found: &mut Chains) {
        let edge = |length: usize| {
            if anchor == Anchor::End { &text[text.len() - length..] } else { &text[..length] }
        };
        let mut lengths = 0;
        if section.has(anchor, true) {
            lengths |= self.mask(section, anchor, [edge(1)[0], 0]) & 1;
        }
        if section.has(anchor, false) && text.len() > 1 {
            lengths |= self.mask(section, anchor, [edge(2)[0], edge(2)[1]]);
        }
        while lengths != 0 && (lengths.trailing_zeros() as usize) < text.len() {
            self.look_up(section, anchor, edge(lengths.trailing_zeros() as usize + 1), found);
            lengths &= lengths - 1;
        }
    }

    #[inline(always)]
    fn mask(&self, section: &Section, anchor: Anchor, pair: [u8; 2]) -> u64 {
        self.length_masks[self.mask_slot(section, anchor, pair)]
    }

    #[inline(always)]
    fn mask_slot(&self, section: &Section, anchor: Anchor, pair: [u8; 2]) -> usize {
        let place = (section.id << 2 | anchor as u32).wrapping_mul(0x85eb_ca6b);
        ((place ^ u32::from(u16::from_le_bytes(pair))).wrapping_mul(0x9e37_79b1) >> self.mask_shift) as usize
    }

    /// A key may be in a name many times, and its chain is added once.
    #[inline(never)]
    fn look_up(&self, section: &Section, anchor: Anchor, key: &[u8], found: &mut Chains) {
        if let Some(&(head, _)) = self.buckets.get(&section.hash(anchor, key)) {
            insert_sorted(found, head);
        }
    }
}

/// Adds a number to a sorted list, unless it is there.
#[inline(always)]
pub fn insert_sorted(list: &mut Vec<u32>, number: u32) {
    if list.last().is_none_or(|&last| last < number) {
        list.push(number);
    } else if let Err(at) = list.binary_search(&number) {
        list.insert(at, number);
    }
}

#[inline(always)]
fn pair_bit([first, second]: [u8; 2]) -> (usize, u8) {
    (usize::from(first) << 5 | usize::from(second >> 3), 1 << (second & 7))
}

fn length_bit(length: usize) -> u64 {
    1 << ((length - 1) % MAX_KEY)
}

fn cut(anchor: Anchor, key: &[u8]) -> &[u8] {
    match anchor {
        Anchor::Whole => key,
        Anchor::End => &key[key.len().saturating_sub(MAX_KEY)..],
        Anchor::Start | Anchor::Anywhere => &key[..key.len().min(MAX_KEY)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_finds_each_glob_whose_key_it_holds_once() {
        let (mut index, mut section) = (Index::with_capacity(8), Section::new(1));
        let keys = [
            (Anchor::Whole, "ab"),
            (Anchor::Start, "a"),
            (Anchor::End, ".c"),
            (Anchor::Anywhere, "b"),
            (Anchor::Anywhere, ""),
        ];
        for (glob, (anchor, key)) in (0..).zip(keys) {
            index.file(&mut section, anchor, key.as_bytes(), glob);
        }
        let found = |name: &str| {
            let mut chains = Chains::new();
            index.find(&section, name.as_bytes(), &mut chains);
            index.globs(&chains).collect::<Vec<_>>()
        };
        assert_eq!([found("ab"), found("bbb.c"), found("x")], [vec![0, 1, 3, 4], vec![2, 3, 4], vec![4]]);
    }
}
