//! Finds the lines of a file that match a query, a chunk at a time and in linear time.

mod lines;
mod needles;
mod query;

use memchr::{memchr, memchr_iter, memrchr};

use lines::LineFinder;

/// As git does, a file is taken for binary if it has a NUL this early.
const SNIFFED_BYTES: usize = 8000;
/// A longer line is searched in pieces, which overlap by [`OVERLAP`].
const MAX_LINE_BYTES: usize = 16 << 20;
const OVERLAP: usize = 4096;
/// How much of a long line is shown before and after where the match ends.
const CONTEXT_BYTES: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub struct Hit {
    /// From 1.
    pub line: u64,
    pub text: String,
}

pub struct Searcher {
    finder: LineFinder,
    /// Only `..filled` is the file's.
    buffer: Vec<u8>,
    filled: usize,
    /// The buffer's whole lines end here, and have been searched.
    searched: usize,
    /// A place in the buffer, and the number of its line. Lines are counted only when needed.
    counted: (usize, u64),
    is_at_start: bool,
    unsniffed: usize,
    is_binary: bool,
    hits: Vec<Hit>,
    max_hits: usize,
}

impl Searcher {
    /// Fails, with words for the model, on a query that cannot be run.
    pub fn new(query: &str, is_regex: bool) -> Result<Self, String> {
        let (buffer, hits) = (Vec::new(), Vec::new());
        Ok(Self {
            finder: LineFinder::new(query, is_regex)?,
            buffer,
            filled: 0,
            searched: 0,
            counted: (0, 1),
            is_at_start: true,
            unsniffed: 0,
            is_binary: false,
            hits,
            max_hits: 0,
        })
    }

    /// The most to give to one call of [`Self::search`], which cannot be interrupted.
    pub fn bytes_at_once(&self) -> usize {
        self.finder.bytes_at_once().clamp(1, 1 << 16)
    }

    pub fn start_file(&mut self, max_hits: usize) {
        (self.filled, self.searched, self.counted, self.unsniffed) = (0, 0, (0, 1), SNIFFED_BYTES);
        (self.is_at_start, self.is_binary, self.max_hits) = (true, false, max_hits);
        self.hits.clear();
    }

    /// Where to put the file's next bytes before calling [`Self::search`].
    pub fn room(&mut self, length: usize) -> &mut [u8] {
        if self.searched > 0 {
            self.counted = (0, self.line_at(self.searched));
            self.buffer.copy_within(self.searched..self.filled, 0);
            (self.filled, self.searched) = (self.filled - self.searched, 0);
        }
        if self.buffer.len() < self.filled + length {
            self.buffer.resize(self.filled + length, 0);
        }
        &mut self.buffer[self.filled..self.filled + length]
    }

    /// Searches the lines that `length` more bytes complete. Says whether more of the file is wanted.
    pub fn search(&mut self, length: usize) -> bool {
        let start = self.filled;
        self.filled += length;
        let new = &self.buffer[start..self.filled];
        self.is_binary |= memchr(0, &new[..length.min(self.unsniffed)]).is_some();
        self.unsniffed = self.unsniffed.saturating_sub(length);
        if let Some(last) = memrchr(b'\n', new) {
            self.search_up_to(start + last + 1);
        } else if self.filled > MAX_LINE_BYTES {
            self.search_up_to(self.filled);
            self.searched -= OVERLAP;
            self.counted.0 = self.counted.0.min(self.searched);
        }
        !self.is_binary && self.hits.len() < self.max_hits
    }

    /// The file's hits; none if it is binary.
    pub fn finish_file(&mut self) -> Vec<Hit> {
        self.search_up_to(self.filled);
        if self.is_binary { Vec::new() } else { std::mem::take(&mut self.hits) }
    }

    fn search_up_to(&mut self, end: usize) {
        let mut from = std::mem::replace(&mut self.searched, end);
        if std::mem::take(&mut self.is_at_start) && self.buffer[..end].starts_with("\u{feff}".as_bytes()) {
            from = 3;
        }
        let base = from;
        while from < end && !self.is_binary && self.hits.len() < self.max_hits {
            // The last line end is left off, so that an empty match cannot lie after it.
            let lines = &self.buffer[base..end];
            let lines =
                lines.strip_suffix(b"\n").map_or(lines, |lines| lines.strip_suffix(b"\r").unwrap_or(lines));
            let Some(found) = self.finder.find(lines, (from - base).min(lines.len())) else { return };
            let found = base + found;
            let line_start =
                memrchr(b'\n', &self.buffer[from..found.max(from)]).map_or(from, |at| from + at + 1);
            let line_end = memchr(b'\n', &self.buffer[found..end]).map_or(end, |at| found + at);
            self.is_binary |= from == base && memchr(0, &self.buffer[base..end]).is_some();
            let line = self.line_at(line_start);
            if self.hits.last().is_none_or(|hit| hit.line != line) {
                self.hits.push(Hit {
                    line,
                    text: excerpt(&self.buffer[line_start..line_end], found - line_start),
                });
            }
            from = line_end + 1;
        }
    }

    fn line_at(&mut self, place: usize) -> u64 {
        let (from, line) = self.counted;
        self.counted = (place, line + memchr_iter(b'\n', &self.buffer[from..place]).count() as u64);
        self.counted.1
    }
}

fn excerpt(line: &[u8], match_end: usize) -> String {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let boundary = |at: usize| (at..line.len()).find(|&at| line[at] & 0xc0 != 0x80).unwrap_or(line.len());
    let start =
        boundary(match_end.saturating_sub(CONTEXT_BYTES).min(line.len().saturating_sub(2 * CONTEXT_BYTES)));
    let end = boundary(start + 2 * CONTEXT_BYTES);
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    [mark(start > 0), &String::from_utf8_lossy(&line[start..end]), mark(end < line.len())].concat()
}
