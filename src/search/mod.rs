//! Finds the lines of a file that match a query, a chunk at a time and in linear time.

mod lines;
mod needles;
mod query;
mod stream;

use memchr::{memchr, memchr_iter, memrchr};

use lines::LineFinder;

/// As git does, a file is taken for binary if it has a NUL this early.
const SNIFFED_BYTES: usize = 8000;
/// How much of a long line is shown before and after where the match ends.
const CONTEXT_BYTES: usize = 200;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, PartialEq, Eq)]
pub struct Hit {
    /// From 1.
    pub line: u64,
    pub text: String,
}

pub struct Searcher {
    finder: LineFinder,
    /// Only `..file.filled` is the file's.
    buffer: Vec<u8>,
    file: File,
}

#[derive(Default)]
struct File {
    filled: usize,
    /// What is before this place in the buffer is no longer needed.
    searched: usize,
    /// A place in the buffer, and the number of lines before it. Lines are counted only when needed.
    counted: (usize, u64),
    /// Inside a line that is taken in parts, how many bytes past `searched` have been looked at already.
    long_line: Option<usize>,
    bytes_seen: usize,
    is_binary: bool,
    hits: Vec<Hit>,
    max_hits: usize,
}

impl Searcher {
    /// Fails, with words for the model, on a query that cannot be run.
    pub fn new(query: &str, is_regex: bool) -> Result<Self, String> {
        Ok(Self { finder: LineFinder::new(query, is_regex)?, buffer: Vec::new(), file: File::default() })
    }

    /// The most to give to one call of [`Self::search`], which cannot be interrupted.
    pub fn bytes_at_once(&self) -> usize {
        self.finder.bytes_at_once().clamp(4 * CONTEXT_BYTES, 1 << 16)
    }

    pub fn start_file(&mut self, max_hits: usize) {
        self.file = File { max_hits, ..File::default() };
    }

    /// Where to put the file's next bytes before calling [`Self::search`].
    pub fn room(&mut self, length: usize) -> &mut [u8] {
        let File { searched, filled, .. } = self.file;
        if searched > 0 {
            self.file.counted = (0, self.lines_before(searched));
            self.buffer.copy_within(searched..filled, 0);
            (self.file.filled, self.file.searched) = (filled - searched, 0);
        }
        let end = self.file.filled + length;
        if self.buffer.len() < end {
            self.buffer.resize(end, 0);
        }
        &mut self.buffer[end - length..end]
    }

    /// Takes `length` more bytes. Says whether more of the file is wanted.
    pub fn search(&mut self, length: usize) -> bool {
        let file = &mut self.file;
        let (start, seen_before) = (file.filled, file.bytes_seen);
        (file.filled, file.bytes_seen) = (start + length, seen_before.saturating_add(length));
        let new = &self.buffer[start..file.filled];
        file.is_binary |= memchr(0, &new[..length.min(SNIFFED_BYTES.saturating_sub(seen_before))]).is_some();
        if seen_before == start
            && file.searched == 0
            && self.buffer[..file.filled].starts_with(BYTE_ORDER_MARK)
        {
            file.searched = BYTE_ORDER_MARK.len();
        }
        if let Some((first, last)) = memchr(b'\n', new).zip(memrchr(b'\n', new)) {
            self.finish_long_line(start + first + 1);
            self.search_lines(start + last + 1);
        }
        let File { searched, filled, long_line, .. } = self.file;
        if long_line.is_some() || filled - searched > self.bytes_at_once() {
            // The last character may not be whole yet.
            let starts_character = |&at: &usize| at == searched || self.buffer[at] & 0xc0 != 0x80;
            let end = (searched..filled).rev().take(4).find(starts_character).unwrap_or(filled);
            self.search_part(end, false);
        }
        self.wants_more()
    }

    /// The file's hits; `None` if it is binary.
    pub fn finish_file(&mut self) -> Option<Vec<Hit>> {
        self.finish_long_line(self.file.filled);
        self.search_lines(self.file.filled);
        (!self.file.is_binary).then(|| std::mem::take(&mut self.file.hits))
    }

    fn wants_more(&self) -> bool {
        !self.file.is_binary && self.file.hits.len() < self.file.max_hits
    }

    /// Searches the whole lines up to `end`.
    fn search_lines(&mut self, end: usize) {
        let base = std::mem::replace(&mut self.file.searched, end);
        self.finder.mark_damage(&mut self.buffer[base..end]);
        let mut from = base;
        while from < end && self.wants_more() {
            // The last line end is left off, so that an empty match cannot lie after it.
            let lines = without_line_end(&self.buffer[base..end]);
            let Some(found) = self.finder.find(lines, (from - base).min(lines.len())) else { return };
            let found = base + found;
            let line_start =
                memrchr(b'\n', &self.buffer[from..found.max(from)]).map_or(from, |at| from + at + 1);
            from = memchr(b'\n', &self.buffer[found..end]).map_or(end, |at| found + at + 1);
            let text = excerpt(&self.buffer[line_start..from], found - line_start, [false; 2]);
            let line = self.lines_before(line_start) + 1;
            self.file.hits.push(Hit { line, text });
        }
    }

    fn finish_long_line(&mut self, end: usize) {
        if self.file.long_line.is_some() {
            self.search_part(end, true);
            (self.file.searched, self.file.long_line) = (end, None);
        }
    }

    /// Searches a long line up to `end`, and keeps only as much of it as a later match could need.
    fn search_part(&mut self, end: usize, is_last: bool) {
        let File { searched: start, long_line, .. } = self.file;
        if long_line.is_none() {
            self.finder.start_long_line();
        }
        let from = long_line.unwrap_or(0);
        let end = end.max(start + from);
        let line = self.lines_before(start) + 1;
        if self.wants_more() && self.file.hits.last().is_none_or(|hit| hit.line != line) {
            self.finder.mark_damage(&mut self.buffer[start + from..end]);
            let part = &self.buffer[start..end];
            let found = self.finder.find_in_part(part, from, is_last && !part.ends_with(b"\n"));
            let hit = |found| Hit { line, text: excerpt(part, found, [long_line.is_some(), !is_last]) };
            self.file.hits.extend(found.map(hit));
        }
        let kept = (end - start).min(2 * CONTEXT_BYTES + self.finder.overlap());
        (self.file.searched, self.file.long_line) = (end - kept, Some(kept));
    }

    fn lines_before(&mut self, place: usize) -> u64 {
        let (from, lines) = self.file.counted;
        self.file.counted = (place, lines + memchr_iter(b'\n', &self.buffer[from..place]).count() as u64);
        self.file.counted.1
    }
}

fn without_line_end(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\n").map_or(text, |text| text.strip_suffix(b"\r").unwrap_or(text))
}

/// `is_cut` says whether the line goes on before and after these bytes of it.
fn excerpt(line: &[u8], match_end: usize, is_cut: [bool; 2]) -> String {
    let line = without_line_end(line);
    let boundary = |at: usize| (at..line.len()).find(|&at| line[at] & 0xc0 != 0x80).unwrap_or(line.len());
    let start = match_end.saturating_sub(CONTEXT_BYTES).min(line.len().saturating_sub(2 * CONTEXT_BYTES));
    let start = if start > 0 || is_cut[0] { boundary(start) } else { 0 };
    let end = boundary(start + 2 * CONTEXT_BYTES);
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    let text = String::from_utf8_lossy(&line[start..end]);
    [mark(start > 0 || is_cut[0]), &text, mark(end < line.len() || is_cut[1])].concat()
}
