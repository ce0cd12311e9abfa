//! Looks at text sixteen bytes at a time. Wasm's `memcmp` and a plain loop take one.

use wide::u8x16;

pub const BLOCK: usize = 16;

/// Up to sixteen bytes of a text. Each method gives a bit for each of them, the first lowest.
#[derive(Clone, Copy)]
pub struct Block {
    lanes: u8x16,
    /// The lanes before the bytes, where the load had to start early to stay inside the text.
    skipped: usize,
}

impl Block {
    /// `at` is at most the text's length.
    #[inline(always)]
    pub fn at(text: &[u8], at: usize) -> Self {
        let Some(last) = text.len().checked_sub(BLOCK) else { return Self::of_short(text, at) };
        let start = at.min(last);
        let lanes = text[start..].first_chunk().copied().unwrap_or_default();
        Self { lanes: u8x16::from_array(lanes), skipped: at - start }
    }

    #[inline(always)]
    fn of_short(text: &[u8], at: usize) -> Self {
        let padding = BLOCK - text.len();
        let word = match (text.first_chunk(), text.last_chunk()) {
            (Some(&first), Some(&last)) => {
                u128::from(u64::from_le_bytes(last)) << 64
                    | u128::from(u64::from_le_bytes(first) << (8 * padding - 1) << 1)
            }
            _ => u128::from(text.iter().fold(0, |word: u64, &byte| word >> 8 | u64::from(byte) << 56)) << 64,
        };
        Self { lanes: u8x16::from_array(word.to_le_bytes()), skipped: padding + at }
    }

    #[inline(always)]
    fn bits(self, lanes: u8x16) -> u32 {
        lanes.to_bitmask() >> self.skipped
    }

    #[inline(always)]
    pub fn any_of<const N: usize>(self, bytes: &[u8; N]) -> u32 {
        self.bits(
            bytes.iter().fold(u8x16::splat(0), |found, &byte| found | self.lanes.simd_eq(u8x16::splat(byte))),
        )
    }

    #[inline(always)]
    pub fn upper_case(self) -> u32 {
        self.bits(upper_case(self.lanes))
    }

    #[inline(always)]
    pub fn non_ascii(self) -> u32 {
        self.bits(self.lanes)
    }

    #[inline(always)]
    fn within(self, low: u8, high: u8) -> u32 {
        self.bits((self.lanes - u8x16::splat(low)).simd_lt(u8x16::splat(high - low + 1)))
    }
}

#[inline(always)]
fn upper_case(lanes: u8x16) -> u8x16 {
    (lanes - u8x16::splat(b'A')).simd_lt(u8x16::splat(26))
}

/// How many bytes two texts start with in common.
#[inline(always)]
pub fn shared_length(one: &[u8], other: &[u8]) -> usize {
    let length = one.len().min(other.len());
    let (one, other) = (&one[..length], &other[..length]);
    let mut at = 0;
    while at < length {
        let (one, other) = (Block::at(one, at), Block::at(other, at));
        let differing = one.bits(!one.lanes.simd_eq(other.lanes));
        if differing != 0 {
            return at + differing.trailing_zeros() as usize;
        }
        at += BLOCK;
    }
    length
}

/// How many bytes two blocks start with in common.
#[inline(always)]
pub fn shared_in_block(one: &[u8; BLOCK], other: &[u8; BLOCK]) -> usize {
    u8x16::from_array(*one).simd_eq(u8x16::from_array(*other)).to_bitmask().trailing_ones() as usize
}

/// Turns sorted offsets into `text` that count UTF-16 units into offsets that count bytes. False if one is
/// inside a character or past the end.
pub fn utf16_to_utf8_offsets(text: &str, offsets: &mut [u32]) -> bool {
    let (mut at, mut units) = (0, 0);
    for offset in offsets {
        while at < text.len() {
            let block = Block::at(text.as_bytes(), at);
            let length = (text.len() - at).min(BLOCK);
            // A unit starts at a character's first byte, and another at the second of its four.
            let is_after_long = at > 0 && text.as_bytes()[at - 1] >= 0xf0;
            let second_bytes = block.within(0xf0, 0xf7) << 1 | u32::from(is_after_long);
            let mut starts = (!block.within(0x80, 0xbf) | second_bytes) & ((1 << length) - 1);
            if units + starts.count_ones() > *offset {
                (units..*offset).for_each(|_| starts &= starts - 1);
                (at, units) = (at + starts.trailing_zeros() as usize, *offset);
                break;
            }
            (at, units) = (at + length, units + starts.count_ones());
        }
        if units != *offset || !text.is_char_boundary(at) {
            return false;
        }
        *offset = at as u32;
    }
    true
}

/// Puts `text` in `lowered`, with its ASCII letters in lower case.
#[inline]
pub fn copy_lowered(text: &[u8], lowered: &mut Vec<u8>) {
    lowered.resize(text.len(), 0);
    let ((blocks, rest), (places, last_places)) = (text.as_chunks::<BLOCK>(), lowered.as_chunks_mut());
    for (&block, place) in blocks.iter().zip(places) {
        let lanes = u8x16::from_array(block);
        *place = (lanes | upper_case(lanes) & u8x16::splat(0x20)).to_array();
    }
    rest.iter().zip(last_places).for_each(|(byte, place)| *place = byte.to_ascii_lowercase());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_in_units_become_offsets_in_bytes() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let (mut text, mut offsets, mut expected) = (String::new(), Vec::new(), Vec::new());
            for _ in 0..5 {
                text.extend((0..random.usize(..40)).map(|_| ['a', 'a', 'é', '日', '😀'][random.usize(..5)]));
                offsets.push(text.encode_utf16().count() as u32);
                expected.push(text.len() as u32);
            }
            assert!(utf16_to_utf8_offsets(&text, &mut offsets));
            assert_eq!(offsets, expected);
        }
        assert!(!utf16_to_utf8_offsets("a😀", &mut [2, 3]));
    }

    #[test]
    fn blocks_agree_with_a_plain_loop_at_every_length_and_place() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..50).flat_map(|length| [length; 20]) {
            let text: Vec<u8> = (0..length).map(|_| b"a/AZ@[\0\xc3"[random.usize(..8)]).collect();
            for at in 0..=length {
                let bits = |holds: fn(&u8) -> bool| {
                    text[at..]
                        .iter()
                        .take(BLOCK)
                        .rev()
                        .fold(0, |bits, byte| bits << 1 | u32::from(holds(byte)))
                };
                let block = Block::at(&text, at);
                assert_eq!(block.any_of(b"/\0"), bits(|byte| matches!(byte, b'/' | 0)));
                assert_eq!(block.upper_case(), bits(u8::is_ascii_uppercase));
                assert_eq!(block.non_ascii(), bits(|byte| !byte.is_ascii()));
                assert_eq!(shared_length(&text, &[&text[..at], b"?aaaa"].concat()), at);
            }
            let mut lowered = vec![1; 20];
            copy_lowered(&text, &mut lowered);
            assert_eq!(lowered, text.to_ascii_lowercase());
        }
    }
}
