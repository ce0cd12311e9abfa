//! Names that need no look of their own: plain on any platform, and no dotfile's in any spelling.

use crate::text::batch::Batch;
use crate::text::bytes::{BLOCK, Block, shared_in_block, shared_length};

/// The first byte from `start` on that may make a name other than ordinary, or the text's length. A name
/// starts at `start`.
#[inline(always)]
fn first_odd_byte(text: &[u8], start: usize) -> usize {
    // Whether the byte before a block is a slash, and whether it is one that may not end a name.
    let (mut after_slash, mut after_dot) = (1, 0);
    let mut at = start;
    while at < text.len() {
        let block = Block::at(text, at);
        let (slashes, dots) = (block.any_of(b"/"), block.any_of(b". "));
        // A character that a disk skips may stand before a dotfile's dot.
        let odd = block.any_of(b"\0\\:~")
            | (slashes << 1 | after_slash) & (slashes | dots | block.non_ascii())
            | (dots << 1 | after_dot) & slashes;
        if odd != 0 {
            return at + odd.trailing_zeros() as usize;
        }
        (after_slash, after_dot) = (slashes >> (BLOCK - 1), dots >> (BLOCK - 1));
        at += BLOCK;
    }
    text.len()
}

/// Whether a path has names from `start` on, and all are ordinary. It has no `/` at its end.
#[inline(always)]
pub fn are_ordinary(path: &[u8], start: usize) -> bool {
    start < path.len()
        && !matches!(path[path.len() - 1], b'/' | b'.' | b' ')
        && first_odd_byte(path, start) == path.len()
}

/// Scans a list of paths as one text, which is quicker than scanning each.
#[derive(Default)]
pub struct OrdinaryScan {
    /// No byte from the last path that was looked at up to here is odd.
    clear_until: usize,
}

impl OrdinaryScan {
    /// Takes paths for as long as they are `directory`, which ends in `/`, and then ordinary names. Says how many.
    #[inline(always)]
    pub fn skip_below(&mut self, directory: &[u8], paths: &mut Batch) -> usize {
        let text = paths.text().as_bytes();
        // A short directory is compared as one block.
        let (mut head, head_length) = ([0; BLOCK], directory.len().min(BLOCK));
        head.iter_mut().zip(directory).for_each(|(place, &byte)| *place = byte);
        paths.skip_ranges(|start, end| {
            let rest = start + directory.len();
            let is_below = rest < end
                && text[start..]
                    .first_chunk()
                    .is_some_and(|block| shared_in_block(block, &head) >= head_length)
                && (directory.len() <= BLOCK || shared_length(&text[start..], directory) == directory.len());
            // What comes before a `/` that marks a directory is left to the scan.
            if !is_below || matches!(text[end - 1], b'.' | b' ') {
                return false;
            }
            if self.clear_until < rest {
                self.clear_until = first_odd_byte(text, rest);
            }
            self.clear_until >= end
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_ordinary(name: &str) -> bool {
        name.starts_with(|it: char| it.is_ascii() && !". ".contains(it))
            && !name.ends_with(['.', ' '])
            && !name.contains(['~', '\\'])
    }

    fn path(random: &mut fastrand::Rng) -> String {
        let pieces = ["a", "abcde", "abc.d", "a/b", "a/b", "a/b", "a", "/", ".", " ", "é", "~", "\\"];
        (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]).collect()
    }

    #[test]
    fn a_scan_of_one_path_agrees_with_a_look_at_each_name() {
        let mut random = fastrand::Rng::with_seed(1);
        for path in (0..20_000).map(|_| path(&mut random)) {
            assert_eq!(
                are_ordinary(format!("./{path}").as_bytes(), 2),
                path.split('/').all(is_ordinary),
                "{path:?}"
            );
        }
    }

    #[test]
    fn a_scan_of_a_list_skips_only_ordinary_paths_below_the_directory() {
        let (mut random, mut skipped) = (fastrand::Rng::with_seed(2), 0);
        for directory in ["d/", ".d/", "a-directory/with-a/long-path/"] {
            let list: Vec<_> = (0..5000)
                .map(|_| [directory, directory, "e/"][random.usize(..3)].to_owned() + &path(&mut random))
                .collect();
            let ends: Vec<_> = list
                .iter()
                .scan(0, |end, path| Some(*end + path.len() as u32).inspect(|next| *end = *next))
                .collect();
            let text = list.concat();
            let (mut scan, mut paths, mut at) = (OrdinaryScan::default(), Batch::new(&text, &ends), 0);
            while at < list.len() {
                let count = scan.skip_below(directory.as_bytes(), &mut paths);
                for path in &list[at..at + count] {
                    let rest = path.strip_prefix(directory).unwrap();
                    assert!(rest.strip_suffix('/').unwrap_or(rest).split('/').all(is_ordinary), "{path:?}");
                }
                assert_eq!(paths.next(), list.get(at + count).map(String::as_str));
                (at, skipped) = (at + count + 1, skipped + count);
            }
        }
        assert!(skipped > 1000, "only {skipped} were skipped");
    }
}
