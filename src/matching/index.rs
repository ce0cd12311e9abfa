//! Finds the few globs that could match a name, by a literal that each needs.
//!
//! Globs are filed on shelves, one for each place in the rule tree. Two bytes of a name pick a gate that
//! says which key lengths are worth a lookup, so most names never reach the hash table.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use crate::glob::Anchor;

/// Keys are cut to this, so that a gate has one bit for each length.
const MAX_KEY: usize = 64;
const END_OF_CHAIN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Shelf {
    id: u32,
    /// Bit `2 * anchor` is set if there are long keys with that anchor, and the next for one-byte keys.
    kinds: u8,
    /// The chain of the globs that need no literal.
    unkeyed: u32,
}

impl Shelf {
    pub fn new(id: u32) -> Self {
        Self { id, kinds: 0, unkeyed: END_OF_CHAIN }
    }

    pub fn is_empty(&self) -> bool {
        self.kinds == 0 && self.unkeyed == END_OF_CHAIN
    }

    fn has(&self, anchor: Anchor, is_short: bool) -> bool {
        self.kinds & kind(anchor, is_short) != 0
    }

    fn hash(&self, anchor: Anchor, key: &[u8]) -> u32 {
        let mut hasher = FxHasher::with_seed(self.id as usize * 4 + anchor as usize);
        hasher.write(key);
        hasher.finish() as u32
    }
}

fn kind(anchor: Anchor, is_short: bool) -> u8 {
    1 << (2 * anchor as u8 + u8::from(is_short))
}

#[derive(Clone, Copy)]
struct Chain {
    first: u32,
    length: u32,
}

pub struct Index {
    gates: Vec<u64>,
    gate_shift: u32,
    /// A bit for each two bytes that start some key which may be anywhere. Empty if there is none.
    openings: Vec<u8>,
    /// By a key's hash alone: a collision only offers a glob too many.
    chains: FxHashMap<u32, Chain>,
    /// A glob, and the next link.
    links: Vec<(u32, u32)>,
}

impl Index {
    pub fn with_capacity(globs: usize) -> Self {
        let gates = (globs * 8).clamp(64, 1 << 18).next_power_of_two();
        Self {
            gates: vec![0; gates],
            gate_shift: 32 - gates.trailing_zeros(),
            openings: Vec::new(),
            chains: FxHashMap::with_capacity_and_hasher(globs, Default::default()),
            links: Vec::with_capacity(globs),
        }
    }

    /// How many globs are filed under this key already.
    pub fn crowd(&self, shelf: &Shelf, anchor: Anchor, key: &[u8]) -> u32 {
        self.chains.get(&shelf.hash(anchor, cut(anchor, key))).map_or(0, |chain| chain.length)
    }

    /// A glob with an empty key is offered for every name.
    pub fn file(&mut self, shelf: &mut Shelf, anchor: Anchor, key: &[u8], glob: u32) {
        let link = self.links.len() as u32;
        let key = cut(anchor, key);
        let (Some(&first), Some(&last)) = (key.first(), key.last()) else {
            return self.links.push((glob, std::mem::replace(&mut shelf.unkeyed, link)));
        };
        let is_short = key.len() == 1 && anchor != Anchor::Whole;
        let pair = match anchor {
            Anchor::Whole => [first, last],
            _ if is_short => [first, 0],
            Anchor::End => [key[key.len() - 2], last],
            Anchor::Start | Anchor::Anywhere => [first, key[1]],
        };
        if anchor == Anchor::Anywhere {
            self.openings.resize(1 << 13, 0);
            for second in if is_short { 0..=u8::MAX } else { pair[1]..=pair[1] } {
                let (byte, bit) = opening([first, second]);
                self.openings[byte] |= bit;
            }
        }
        let gate = self.gate(shelf, anchor, pair);
        self.gates[gate] |= length_bit(key.len());
        shelf.kinds |= kind(anchor, is_short);
        let chain =
            self.chains.entry(shelf.hash(anchor, key)).or_insert(Chain { first: END_OF_CHAIN, length: 0 });
        chain.length += 1;
        self.links.push((glob, std::mem::replace(&mut chain.first, link)));
    }

    /// Appends every glob of the shelf that could match, perhaps twice, and perhaps some of other shelves.
    #[inline]
    pub fn find(&self, shelf: &Shelf, skeleton: &[u8], found: &mut Vec<u32>) {
        self.offer(shelf.unkeyed, found);
        let (Some(&first), Some(&last)) = (skeleton.first(), skeleton.last()) else { return };
        if shelf.has(Anchor::Whole, false)
            && self.gates[self.gate(shelf, Anchor::Whole, [first, last])] & length_bit(skeleton.len()) != 0
        {
            self.look_up(shelf, Anchor::Whole, skeleton, found);
        }
        self.find_at_edge(shelf, Anchor::Start, skeleton, found);
        self.find_at_edge(shelf, Anchor::End, skeleton, found);
        if shelf.has(Anchor::Anywhere, false) || shelf.has(Anchor::Anywhere, true) {
            self.find_anywhere(shelf, skeleton, found);
        }
    }

    fn find_anywhere(&self, shelf: &Shelf, skeleton: &[u8], found: &mut Vec<u32>) {
        let mut rest = skeleton;
        while let [first, after @ ..] = rest {
            let (byte, bit) = opening([*first, after.first().copied().unwrap_or(0)]);
            if self.openings[byte] & bit != 0 {
                self.find_at_edge(shelf, Anchor::Anywhere, rest, found);
            }
            rest = after;
        }
    }

    /// Looks up the keys that `text`, which is not empty, ends with (for [`Anchor::End`]) or starts with.
    #[inline(always)]
    fn find_at_edge(&self, shelf: &Shelf, anchor: Anchor, text: &[u8], found: &mut Vec<u32>) {
        let edge = |length: usize| {
            if anchor == Anchor::End { &text[text.len() - length..] } else { &text[..length] }
        };
        let mut lengths = 0;
        if shelf.has(anchor, true) {
            lengths |= self.gates[self.gate(shelf, anchor, [edge(1)[0], 0])] & 1;
        }
        if shelf.has(anchor, false) && text.len() > 1 {
            lengths |= self.gates[self.gate(shelf, anchor, [edge(2)[0], edge(2)[1]])];
        }
        while lengths != 0 && (lengths.trailing_zeros() as usize) < text.len() {
            self.look_up(shelf, anchor, edge(lengths.trailing_zeros() as usize + 1), found);
            lengths &= lengths - 1;
        }
    }

    #[inline]
    fn gate(&self, shelf: &Shelf, anchor: Anchor, pair: [u8; 2]) -> usize {
        let place = (shelf.id << 2 | anchor as u32).wrapping_mul(0x85eb_ca6b);
        ((place ^ u32::from(u16::from_le_bytes(pair))).wrapping_mul(0x9e37_79b1) >> self.gate_shift) as usize
    }

    #[inline(never)]
    fn look_up(&self, shelf: &Shelf, anchor: Anchor, key: &[u8], found: &mut Vec<u32>) {
        if let Some(chain) = self.chains.get(&shelf.hash(anchor, key)) {
            self.offer(chain.first, found);
        }
    }

    #[inline]
    fn offer(&self, mut link: u32, found: &mut Vec<u32>) {
        while let Some(&(glob, next)) = self.links.get(link as usize) {
            found.push(glob);
            link = next;
        }
    }
}

#[inline(always)]
fn opening([first, second]: [u8; 2]) -> (usize, u8) {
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
