//! Reads the names, sizes and times in git's index, to tell which files a git command would reach.

use crate::facts::Stat;

/// Of an entry before its flags, with a SHA-1 name.
const FIXED_BYTES: usize = 60;

pub struct Tracked<'i> {
    /// From the top of the working tree.
    pub name: &'i [u8],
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

/// Gives nothing for version 4, whose names are compressed.
pub fn entries(index: &[u8]) -> impl Iterator<Item = Tracked<'_>> {
    let (count, mut rest) = match index {
        [b'D', b'I', b'R', b'C', 0, 0, 0, 2 | 3, a, b, c, d, rest @ ..] => {
            (u32::from_be_bytes([*a, *b, *c, *d]), rest)
        }
        _ => (0, index),
    };
    (0..count).map_while(move |_| {
        let has_more_flags = rest.get(FIXED_BYTES)? & 0x40 != 0;
        let (fields, after) = rest.split_at_checked(FIXED_BYTES + if has_more_flags { 4 } else { 2 })?;
        let name = &after[..memchr::memchr(0, after)?];
        rest = rest.get((fields.len() + name.len() + 1).next_multiple_of(8)..)?;
        Some(Tracked { name, fields })
    })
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
