//! Finds the next line of a text that matches a query.

use memchr::{memchr, memrchr};
use regex_automata::Input;
use regex_automata::meta::{Cache, Regex};

use super::needles::Needles;
use super::query;

/// Bounds the work for each byte searched, as well as the memory.
const MAX_PROGRAM_BYTES: usize = 2 << 20;

pub struct LineFinder {
    regex: Regex,
    cache: Cache,
    needles: Option<Needles>,
}

impl LineFinder {
    pub fn new(query: &str, is_regex: bool) -> Result<Self, String> {
        let hir = query::parse(query, is_regex)?;
        // The engine's own search for a plain literal is as fast as needles are.
        let needles = Needles::of(&hir).filter(|_| !hir.properties().is_literal());
        let config = Regex::config()
            .utf8_empty(false)
            .auto_prefilter(needles.is_none())
            .nfa_size_limit(Some(MAX_PROGRAM_BYTES));
        let regex = Regex::builder().configure(config).build_from_hir(&hir).map_err(|_| query::TOO_LARGE)?;
        Ok(Self { cache: regex.create_cache(), regex, needles })
    }

    /// Where the first match at or after `from`, which starts a line, ends. For each text `from` must begin
    /// at 0 and grow.
    pub fn find(&mut self, text: &[u8], mut from: usize) -> Option<usize> {
        let mut search = |start: usize, end: usize| {
            let input = Input::new(text).range(start..end).earliest(true);
            self.regex.search_half_with(&mut self.cache, &input).map(|found| found.offset())
        };
        let Some(needles) = &mut self.needles else { return search(from, text.len()) };
        if from == 0 {
            needles.load(text);
        }
        loop {
            let place = needles.find(from)?;
            let start = memrchr(b'\n', &text[from..place]).map_or(from, |at| from + at + 1);
            from = memchr(b'\n', &text[place..]).map_or(text.len(), |at| place + at);
            if let Some(end) = search(start, from) {
                return Some(end);
            }
        }
    }
}
