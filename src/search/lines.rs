//! Finds the next line of a text that matches a query.

use memchr::memmem::Finder;
use memchr::{memchr, memrchr};
use regex_automata::Input;
use regex_automata::meta::{Cache, Regex};
use regex_syntax::hir::HirKind;

use super::needles::Needles;
use super::query;

/// Bounds the work for each byte searched, as well as the memory.
const MAX_PROGRAM_BYTES: usize = 1 << 20;
/// At worst a regex takes its size times the text's, and this much of that takes some tens of milliseconds.
const WORK_AT_ONCE: usize = 1 << 28;

#[expect(clippy::large_enum_variant, reason = "a search has only one")]
pub enum LineFinder {
    Literal(Finder<'static>),
    Regex { regex: Regex, cache: Cache, needles: Option<Needles> },
}

impl LineFinder {
    pub fn new(query: &str, is_regex: bool) -> Result<Self, String> {
        let hir = query::parse(query, is_regex)?;
        if let HirKind::Literal(literal) = hir.kind() {
            return Ok(Self::Literal(Finder::new(&literal.0).into_owned()));
        }
        let needles = Needles::of(&hir);
        let config = Regex::config()
            .utf8_empty(false)
            .auto_prefilter(needles.is_none())
            .nfa_size_limit(Some(MAX_PROGRAM_BYTES));
        let regex = Regex::builder().configure(config).build_from_hir(&hir).map_err(|_| query::TOO_LARGE)?;
        Ok(Self::Regex { cache: regex.create_cache(), regex, needles })
    }

    /// How many bytes can be searched without keeping other work waiting.
    pub fn bytes_at_once(&self) -> usize {
        WORK_AT_ONCE / if let Self::Regex { regex, .. } = self { regex.memory_usage().max(1) } else { 1 }
    }

    /// Where the first match at or after `from`, which starts a line, ends. For each text `from` must begin
    /// at 0 and grow.
    pub fn find(&mut self, text: &[u8], mut from: usize) -> Option<usize> {
        let (regex, cache, needles) = match self {
            Self::Literal(finder) => {
                return finder.find(&text[from..]).map(|at| from + at + finder.needle().len());
            }
            Self::Regex { regex, cache, needles } => (regex, cache, needles),
        };
        let mut search = |start: usize, end: usize| {
            let input = Input::new(text).range(start..end).earliest(true);
            regex.search_half_with(cache, &input).map(|found| found.offset())
        };
        let Some(needles) = needles else { return search(from, text.len()) };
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
