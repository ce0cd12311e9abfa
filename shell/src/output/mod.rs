//! Redacts output in two passes. The first takes out what is printed under a hidden file's name: its part of a
//! diff, and search hits. The second takes out the text of hidden files wherever it appears.

mod colour;
mod diffs;
mod edit;
mod extract;
mod grams;
mod hits;
mod names;
mod ordinary;
mod secrets;
mod sources;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use crate::facts::{Facts, Pending};
use crate::paths::Place;
use diffs::Diffs;
use edit::Edit;
pub use edit::PLACEHOLDER;
use hits::Hits;
use names::Names;
use sources::Sources;

/// A longer line is handled in pieces, so that memory stays flat.
const MAX_LINE_BYTES: usize = 1 << 20;
/// Past this many, the answers so far are dropped, for the same reason.
const MAX_FACTS: usize = 100_000;

/// What the first pass remembers from one line to the next.
#[derive(Clone, Default)]
struct Reader {
    diffs: Diffs,
    hits: Hits,
    last_edit: Option<Edit>,
    /// The last line was cut short, so what comes next is more of it.
    is_mid_line: bool,
}

/// Redacts one output, which may arrive in chunks.
pub struct Redactor {
    place: Place,
    pub facts: Facts,
    sources: Sources,
    reader: Reader,
    /// What has been fed and not yet given back.
    input: Vec<u8>,
    /// How much of `input` was left over from earlier chunks.
    held: usize,
    is_last: bool,
    is_first: bool,
}

impl Redactor {
    pub fn new(place: Place) -> Self {
        let (facts, sources, reader) = Default::default();
        Self { place, facts, sources, reader, input: Vec::new(), held: 0, is_last: false, is_first: true }
    }

    /// Takes a chunk, which may end anywhere. Call `advance` until it succeeds before feeding another.
    pub fn feed(&mut self, chunk: &[u8], is_last: bool) {
        self.held = self.input.len();
        self.input.extend_from_slice(chunk);
        self.is_last = is_last;
        if self.facts.count() > MAX_FACTS {
            self.facts = Facts::default();
        }
    }

    /// Looks at the disk afresh for the next chunk. Secrets that it has seen stay secret.
    pub fn refresh(&mut self) {
        self.facts = Facts::default();
        self.sources.mark_stale();
    }

    /// The redacted text of the lines that are complete, or `None` if that is exactly the last chunk.
    /// Call it again after answering the questions in `facts`.
    pub fn advance(&mut self) -> Result<Option<Vec<u8>>, Pending> {
        let whole_output = (self.is_first && self.is_last).then_some(&self.input[..]);
        self.sources.load(&self.place, &mut self.facts, whole_output)?;
        let end = self.ready_length();
        let mut reader = self.reader.clone();
        let mut names = Names::new(&self.place, &mut self.facts, &self.sources);
        let text = reader.read(&self.input[..end], &mut names);
        self.facts.settled()?;
        let redacted = match self.sources.secrets.redact(&text) {
            Some(_) if self.sources.spare_visible_text(&self.place, &mut self.facts)? => {
                self.sources.secrets.redact(&text)
            }
            redacted => redacted,
        };
        let is_whole_chunk = self.held == 0 && end == self.input.len();
        let output = match (redacted, text) {
            (None, Cow::Borrowed(_)) if is_whole_chunk => None,
            (redacted, text) => Some(redacted.unwrap_or_else(|| text.into_owned())),
        };
        self.reader = reader;
        self.is_first = false;
        self.input.drain(..end);
        self.facts.forget_contents();
        Ok(output)
    }

    /// How much of the input can be redacted without seeing more.
    fn ready_length(&self) -> usize {
        let lines = memchr::memrchr(b'\n', &self.input[self.held..]).map_or(0, |at| self.held + at + 1);
        if self.is_last {
            self.input.len()
        } else if self.input.len() - lines > MAX_LINE_BYTES {
            lines + self.sources.secrets.safe_cut(&self.input[lines..])
        } else {
            lines
        }
    }
}

impl Reader {
    fn read<'t>(&mut self, text: &'t [u8], names: &mut Names) -> Cow<'t, [u8]> {
        let has_colour = colour::is_in(text);
        let mut output = Vec::new();
        // `text[..copied]` is accounted for in `output`.
        let (mut start, mut copied) = (0, 0);
        while start < text.len() {
            let end = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |at| start + at + 1);
            let line = &text[start..end];
            let body = line.strip_suffix(b"\n").map_or(line, |body| body.strip_suffix(b"\r").unwrap_or(body));
            let edit = match &self.last_edit {
                Some(edit) if self.is_mid_line => edit.clone(),
                _ => self.edit(body, &if has_colour { colour::strip(body) } else { body.into() }, names),
            };
            if let Edit::Withhold(label) = &edit {
                output.extend_from_slice(&text[copied..start]);
                copied = end;
                let ending = &line[body.len()..];
                if self.last_edit.as_ref() != Some(&edit) {
                    output.extend([label, PLACEHOLDER.as_bytes(), ending].concat());
                } else if self.is_mid_line {
                    output.extend_from_slice(ending);
                }
            }
            self.is_mid_line = body.len() == line.len();
            self.last_edit = Some(edit);
            start = end;
        }
        if copied == 0 {
            return Cow::Borrowed(text);
        }
        output.extend_from_slice(&text[copied..]);
        Cow::Owned(output)
    }

    fn edit(&mut self, raw: &[u8], line: &[u8], names: &mut Names) -> Edit {
        self.diffs.edit(raw, line, names).unwrap_or_else(|| self.hits.edit(line, names))
    }
}
