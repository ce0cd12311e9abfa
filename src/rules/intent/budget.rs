//! A limit on the text that rereading one file may build.

const MAX_BYTES: usize = 48 << 20;
/// About what a pattern costs besides its text.
const OVERHEAD: usize = 64;

/// A line, or a file, stands for more patterns than are worth building.
#[derive(Debug)]
pub struct TooMany;

#[derive(Default)]
pub struct Budget {
    spent: usize,
}

impl Budget {
    pub fn spend(&mut self, pattern: &str) -> Result<(), TooMany> {
        self.spent += pattern.len() + OVERHEAD;
        if self.spent > MAX_BYTES { Err(TooMany) } else { Ok(()) }
    }
}
