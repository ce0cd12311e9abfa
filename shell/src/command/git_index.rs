//! Reads the names, sizes and times in git's index, to tell which files a git command would reach.

use crate::facts::Stat;

/// Of an entry before its flags, with a SHA-1 name.
const FIXED_BYTES: usize = 60;
const MAX_NAME_BYTES: usize = 1 << 15;

pub struct Tracked<'i> {
    /// From the top of the working tree.
    pub name: Vec<u8>,
    fields: &'i [u8],
}

impl Tracked<'_> {
    /// Whether the file has changed since git last looked at it, judged as git does, by size and time.
    pub fn is_changed(&self, stat: &Stat) -> bool {
        let field =
            |at: usize| self.fields.as_chunks().0.get(at).map_or(0, |bytes| u32::from_be_bytes(*bytes));
        // Some builds of git keep only whole seconds.
        let latest = |at| {
            f64::from(field(at)) * 1e3 + if field(at + 1) == 0 { 1e3 } else { f64::from(field(at + 1)) / 1e6 }
        };
        stat.size != field(9) as usize || stat.modified > latest(0).max(latest(2)) + 1.0
    }
}

pub fn entries(index: &[u8]) -> impl Iterator<Item = Tracked<'_>> {
    let (version, count, mut rest) = match index {
        [b'D', b'I', b'R', b'C', 0, 0, 0, version @ 2..=4, a, b, c, d, rest @ ..] => {
            (*version, u32::from_be_bytes([*a, *b, *c, *d]), rest)
        }
        _ => (0, 0, index),
    };
    let mut name = Vec::new();
    (0..count).map_while(move |_| {
        let has_more_flags = rest.get(FIXED_BYTES)? & 0x40 != 0;
        let (fields, mut after) = rest.split_at_checked(FIXED_BYTES + if has_more_flags { 4 } else { 2 })?;
        // Version 4 has no padding, and says how much to cut from the name before.
        let cut = if version == 4 { take_number(&mut after)? } else { name.len() };
        let end = memchr::memchr(0, after)?;
        name.truncate(name.len().checked_sub(cut)?);
        name.extend(&after[..end]);
        let padded = (fields.len() + end + 1).next_multiple_of(8);
        rest = if version == 4 { &after[end + 1..] } else { rest.get(padded..)? };
        (name.len() <= MAX_NAME_BYTES).then(|| Tracked { name: name.clone(), fields })
    })
}

/// git's number of varying length: seven bits a byte, and one more for each byte that is followed by another.
fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let mut number = 0_usize;
    loop {
        let byte = *bytes.split_off_first()?;
        number = number.checked_mul(0x80)? | usize::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(number);
        }
        number = number.checked_add(1)?;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_index_that_is_cut_short_gives_its_whole_entries() {
        let entry = [&[0; 62][..], b"ab", &[0; 8]].concat();
        let index = [b"DIRC\0\0\0\x02\0\0\0\x09", &entry[..], &entry[..63]].concat();
        assert_eq!(super::entries(&index).map(|entry| entry.name).collect::<Vec<_>>(), [b"ab"]);
    }
}
