//! A set of 8-byte sequences that may answer "yes" wrongly, but never "no". It screens text at a byte a step.

/// Also the length of the shortest secret.
pub const GRAM: usize = 8;

pub struct Grams {
    bits: Vec<u64>,
    shift: u32,
}

impl Grams {
    /// Sized so that with `count` members few tests go wrong.
    pub fn with_room_for(count: usize) -> Self {
        let size = count.saturating_mul(64).clamp(1 << 16, 1 << 26).next_power_of_two();
        Self { bits: vec![0; size / 64], shift: 64 - size.trailing_zeros() }
    }

    /// Every sequence in some texts, which are much alike.
    pub fn of(texts: &[&[u8]]) -> Self {
        let mut grams = Self::with_room_for(texts.first().map_or(0, |text| text.len()));
        texts.iter().flat_map(|text| text.array_windows()).for_each(|gram| grams.insert(gram));
        grams
    }

    #[inline(always)]
    fn index(&self, gram: &[u8; GRAM]) -> usize {
        (u64::from_le_bytes(*gram).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }

    pub fn insert(&mut self, gram: &[u8; GRAM]) {
        let index = self.index(gram);
        self.bits[index / 64] |= 1 << (index % 64);
    }

    #[inline(always)]
    pub fn may_hold(&self, gram: &[u8; GRAM]) -> bool {
        let index = self.index(gram);
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    /// The first place in `text` where a member may start.
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        text.array_windows().position(|gram| self.may_hold(gram))
    }
}
