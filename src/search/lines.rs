//! Finds the next line of a text that matches a query.

use memchr::memmem::Finder;
use memchr::{memchr, memrchr};
use regex_automata::Input;
use regex_automata::meta::{Cache, Regex};
use regex_syntax::hir::{Hir, HirKind};

use super::needles::Needles;
use super::query::{self, NOT_TEXT};
use super::stream::Stream;

/// Bounds the work for each byte searched, as well as the memory.
const MAX_PROGRAM_BYTES: usize = 1 << 20;
/// At worst a regex takes its size times the text's, and this much of that takes some tens of milliseconds.
const WORK_AT_ONCE: usize = 1 << 27;

pub enum LineFinder {
    Literal(Box<Finder<'static>>),
    Regex(Box<RegexFinder>),
}

pub struct RegexFinder {
    hir: Hir,
    regex: Regex,
    cache: Cache,
    needles: Option<Needles>,
    /// Built for the first long line.
    stream: Option<Stream>,
}

impl LineFinder {
    pub fn new(query: &str, is_regex: bool) -> Result<Self, String> {
        let hir = query::parse(query, is_regex)?;
        if let HirKind::Literal(literal) = hir.kind() {
            return Ok(Self::Literal(Box::new(Finder::new(&literal.0).into_owned())));
        }
        let needles = Needles::of(&hir);
        let config = Regex::config()
            .utf8_empty(false)
            .auto_prefilter(needles.is_none())
            .nfa_size_limit(Some(MAX_PROGRAM_BYTES));
        let regex = Regex::builder().configure(config).build_from_hir(&hir).map_err(|_| query::TOO_LARGE)?;
        Ok(Self::Regex(Box::new(RegexFinder {
            hir,
            cache: regex.create_cache(),
            regex,
            needles,
            stream: None,
        })))
    }

    /// How many bytes can be searched without keeping other work waiting.
    pub fn bytes_at_once(&self) -> usize {
        WORK_AT_ONCE / if let Self::Regex(finder) = self { finder.regex.memory_usage().max(1) } else { 1 }
    }

    /// How many bytes [`Self::find_in_part`] needs to be shown again.
    pub fn overlap(&self) -> usize {
        if let Self::Literal(finder) = self { finder.needle().len() } else { 0 }
    }

    /// Puts [`NOT_TEXT`] for each byte that is not UTF-8, if the query can match that.
    pub fn mark_damage(&self, mut text: &mut [u8]) {
        if matches!(self, Self::Regex(finder) if !finder.hir.properties().is_utf8()) {
            while let Err(error) = str::from_utf8(text) {
                text[error.valid_up_to()] = NOT_TEXT;
                text = &mut text[error.valid_up_to() + 1..];
            }
        }
    }

    /// Where the first match at or after `from`, which starts a line, ends. For each text `from` must begin
    /// at 0 and grow.
    pub fn find(&mut self, text: &[u8], from: usize) -> Option<usize> {
        match self {
            Self::Literal(finder) => finder.find(&text[from..]).map(|at| from + at + finder.needle().len()),
            Self::Regex(finder) => finder.find(text, from),
        }
    }

    pub fn start_long_line(&mut self) {
        if let Self::Regex(finder) = self {
            finder.stream.get_or_insert_with(|| Stream::new(&finder.hir)).start_line();
        }
    }

    /// The same for a part of a long line, with its line feed if it has one. What is new starts at `from`.
    pub fn find_in_part(&mut self, part: &[u8], from: usize, ends_file: bool) -> Option<usize> {
        match self {
            Self::Literal(_) => self.find(part, 0),
            Self::Regex(finder) => finder.stream.as_mut()?.find(&part[from..], ends_file).map(|at| from + at),
        }
    }
}

impl RegexFinder {
    fn find(&mut self, text: &[u8], mut from: usize) -> Option<usize> {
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
