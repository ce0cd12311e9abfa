//! A list of strings that lie one after another, so that one scan can cover many.

pub struct Batch<'a> {
    text: &'a str,
    start: usize,
    ends: &'a [u32],
}

impl<'a> Batch<'a> {
    /// The list stops at an end that is out of order or inside a character.
    pub fn new(text: &'a str, ends: &'a [u32]) -> Self {
        Self { text, start: 0, ends }
    }

    /// All of the strings, those that were taken too.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether the next string may start with `prefix`, going by the last byte of that.
    #[inline(always)]
    pub fn next_may_start_with(&self, prefix: &[u8]) -> bool {
        self.text.as_bytes().get((self.start + prefix.len()).wrapping_sub(1)) == prefix.last()
    }

    /// Takes strings for as long as `is_skipped` holds of where they start and end, and says how many.
    #[inline(always)]
    pub fn skip_ranges(&mut self, mut is_skipped: impl FnMut(usize, usize) -> bool) -> usize {
        let count = self.ends.len();
        while let [end, rest @ ..] = self.ends
            && is_skipped(self.start, *end as usize)
        {
            (self.start, self.ends) = (*end as usize, rest);
        }
        count - self.ends.len()
    }
}

impl<'a> Iterator for Batch<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let end = *self.ends.split_off_first()? as usize;
        self.text.get(std::mem::replace(&mut self.start, end)..end)
    }
}
