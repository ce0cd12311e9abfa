//! Git's index → the paths that it tracks. The format is that of gitformat-index(5), versions 2 to 4.

/// The times, device, inode, mode, owner, group and size that start an entry.
const STAT_BYTES: usize = 40;
const EXTENDED_FLAG: usize = 0x4000;
const NAME_LENGTH_MASK: usize = 0xfff;
/// Version 4 says each path as a change to the one before, so a small index could stand for endless text.
const MAX_PATH_BYTES: usize = 1 << 15;

pub struct Index {
    /// From the repository's top. A sparse directory's ends in `/`, and in a split index some are empty.
    pub paths: Vec<String>,
    pub split: Option<Split>,
}

/// Most of a split index is in a second file beside it.
pub struct Split {
    pub file_name: String,
    /// Which entries of that file are tracked no longer, as an EWAH bitmap.
    deleted: Vec<u8>,
}

impl Index {
    /// `None` if the bytes are no index. It does not say its kind of hash, so SHA-1 and SHA-256 are both tried.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        parse_with(bytes, 20).or_else(|| parse_with(bytes, 32))
    }
}

impl Split {
    /// The paths of the second file that are still tracked.
    pub fn remaining(&self, mut shared: Index) -> Option<Vec<String>> {
        let mut bitmap = Reader(&self.deleted);
        let (_bits, count) = (bitmap.number(4)?, bitmap.number(4)?);
        let mut words =
            bitmap.take(count.checked_mul(8)?)?.as_chunks().0.iter().map(|&word| u64::from_be_bytes(word));
        let mut paths = shared.paths.iter_mut();
        // Each marker says how many words of one repeated bit come, and then how many words as they are.
        while let Some(marker) = words.next() {
            let run = std::iter::repeat_n(
                if marker & 1 == 1 { u64::MAX } else { 0 },
                (marker >> 1) as u32 as usize,
            );
            for word in run.take(paths.len().div_ceil(64)).chain(words.by_ref().take((marker >> 33) as usize))
            {
                (0..64)
                    .zip(&mut paths)
                    .filter(|(bit, _)| word >> bit & 1 == 1)
                    .for_each(|(_, path)| path.clear());
            }
        }
        Some(shared.paths)
    }
}

fn parse_with(bytes: &[u8], hash_bytes: usize) -> Option<Index> {
    let mut reader = Reader(bytes.get(..bytes.len().checked_sub(hash_bytes)?)?.strip_prefix(b"DIRC")?);
    let version = reader.number(4).filter(|version| (2..=4).contains(version))?;
    let mut index = Index { paths: Vec::new(), split: None };
    let mut path = Vec::new();
    for _ in 0..reader.number(4)? {
        let before = reader.0.len();
        reader.take(STAT_BYTES + hash_bytes)?;
        let flags = reader.number(2)?;
        reader.take(if flags & EXTENDED_FLAG == 0 { 0 } else { 2 })?;
        let kept = if version == 4 { path.len().checked_sub(reader.varint()?)? } else { 0 };
        path.truncate(kept);
        path.extend(reader.take(memchr::memchr(0, reader.0)?)?);
        reader.take(if version == 4 { 1 } else { 8 - (before - reader.0.len()) % 8 })?;
        (path.len().min(NAME_LENGTH_MASK) == flags & NAME_LENGTH_MASK && path.len() <= MAX_PATH_BYTES)
            .then_some(())?;
        index.paths.push(String::from_utf8_lossy(&path).into_owned());
    }
    while !reader.0.is_empty() {
        let (signature, length) = (reader.take(4)?, reader.number(4)?);
        let data = reader.take(length)?;
        if signature == b"link" {
            let (hash, deleted) = data.split_at_checked(hash_bytes)?;
            let digits = hash.iter().flat_map(|byte| [byte >> 4, byte & 15]);
            let mut file_name = "sharedindex.".to_owned();
            file_name.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
            index.split =
                hash.iter().any(|&byte| byte != 0).then(|| Split { file_name, deleted: deleted.to_vec() });
        }
    }
    Some(index)
}

/// What is left to read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// Big-endian, of at most four bytes.
    fn number(&mut self, bytes: usize) -> Option<usize> {
        Some(self.take(bytes)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Git's own kind, in which each further byte also adds one.
    fn varint(&mut self) -> Option<usize> {
        let mut number = 0usize;
        loop {
            let byte = self.number(1)?;
            number = number.checked_mul(128)? | byte & 127;
            if byte < 128 {
                return Some(number);
            }
            number = number.checked_add(1)?;
        }
    }
}

/// tests/node/audit-git.test.mjs reads what git itself writes.
#[cfg(test)]
mod tests {
    use super::*;

    fn version_4(entries: &[(u8, &str, u8)]) -> Vec<u8> {
        let mut bytes = [b"DIRC\0\0\0\x04\0\0\0", &[entries.len() as u8][..]].concat();
        for &(dropped, added, length) in entries {
            bytes.extend([&[7; 60][..], &[0, length, dropped], added.as_bytes(), &[0]].concat());
        }
        [bytes, vec![7; 20]].concat()
    }

    #[test]
    fn a_path_of_version_4_is_a_change_to_the_one_before() {
        assert_eq!(Index::parse(&version_4(&[(0, "a/b", 3), (1, "cd", 4)])).unwrap().paths, ["a/b", "a/cd"]);
    }

    #[test]
    fn a_damaged_index_is_none() {
        let bytes = version_4(&[(0, "a/b", 3), (1, "cd", 4)]);
        assert!((0..bytes.len()).all(|length| Index::parse(&bytes[..length]).is_none()));
        assert!(Index::parse(&version_4(&[(9, "a", 1)])).is_none());
    }
}
