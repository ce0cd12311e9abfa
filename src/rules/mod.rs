//! An ignore file's text → its rules.

pub mod class;
pub mod decode;
mod escapes;
pub mod intent;
mod line_for;
mod location;
pub mod pattern;

use std::ops::Range;

use crate::error::Error;
use escapes::without_trailing_spaces;
use intent::{Budget, Outcome, Slip};
pub use location::Location;
use pattern::{Flaw, Pattern};

pub const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_RULES: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Syntax {
    /// What git reads, and also what the author plainly meant.
    #[default]
    Agentsignore,
    /// Git exactly.
    Gitignore,
}

/// One way to read a line. Of those that match a path, the last decides.
pub struct Reading {
    /// From 1.
    pub line: u32,
    pub negated: bool,
    pattern: Range<usize>,
    typed: Range<usize>,
}

impl Reading {
    /// An exclusion with no line and no text.
    pub const UNWRITTEN: Self = Self { line: 0, negated: false, pattern: 0..0, typed: 0..0 };
}

/// A line that git reads otherwise than it was meant.
pub struct SlippedLine {
    pub line: u32,
    pub slips: Vec<Slip>,
    pub outcome: Outcome,
    /// The lines that say to git what was meant, unless that is unclear.
    pub fix: Option<String>,
}

pub struct Rules {
    pub syntax: Syntax,
    pub readings: Vec<Reading>,
    pub slipped: Vec<SlippedLine>,
    /// Lines of a `.gitignore` that do not decode.
    pub damaged: Vec<u32>,
    pub line_count: u32,
    /// What the readings' ranges point into.
    text: String,
}

impl Rules {
    /// Fails with `rules-unreadable` if the bytes are not text, or are past a limit.
    pub fn read(bytes: &[u8], syntax: Syntax, location: &Location) -> Result<Self, Error> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let mut rules = Self::empty(syntax);
        rules.text.reserve(bytes.len());
        let mut budget = Budget::default();
        let mut count = 0;
        for (line, text) in (1..).zip(decode::lines(&decode::decode(bytes))) {
            rules.line_count = line;
            let before = rules.readings.len();
            rules.add_line(line, text, location, &mut budget)?;
            count += usize::from(rules.readings.len() > before);
            if count > MAX_RULES {
                return Err(Error::rules_unreadable("it has over 100,000 rules"));
            }
        }
        Ok(rules)
    }

    pub fn empty(syntax: Syntax) -> Self {
        Self {
            syntax,
            readings: Vec::new(),
            slipped: Vec::new(),
            damaged: Vec::new(),
            line_count: 0,
            text: String::new(),
        }
    }

    /// Adds an exclusion that no line says and no line can undo. Its line number is 0.
    pub fn add_built_in(&mut self, pattern: &str) {
        let text = self.store(pattern);
        self.readings.push(Reading { line: 0, negated: false, pattern: text.clone(), typed: text });
    }

    /// The readings of each line that has any.
    pub fn lines(&self) -> impl Iterator<Item = &[Reading]> {
        self.readings.chunk_by(|one, other| one.line == other.line).filter(|readings| readings[0].line > 0)
    }

    /// How many names its patterns have, counting one for each pattern and each `/`.
    pub fn name_count(&self) -> usize {
        let slashes = |reading| self.pattern_text(reading).bytes().filter(|&byte| byte == b'/').count();
        self.readings.iter().map(|reading| 1 + slashes(reading)).sum()
    }

    /// About the bytes of memory that it holds.
    pub fn weight(&self) -> usize {
        let fixes = self.slipped.iter().map(|slipped| 64 + slipped.fix.as_ref().map_or(0, String::capacity));
        self.text.capacity() + self.readings.capacity() * size_of::<Reading>() + fixes.sum::<usize>()
    }

    /// The reading in git's syntax, without its `!`.
    pub fn pattern_text(&self, reading: &Reading) -> &str {
        &self.text[reading.pattern.clone()]
    }

    pub fn pattern(&self, reading: &Reading) -> Result<Pattern<'_>, Flaw> {
        Pattern::parse(self.pattern_text(reading))
    }

    /// The whole line, as `git check-ignore -v` shows it.
    pub fn typed(&self, reading: &Reading) -> &str {
        &self.text[reading.typed.clone()]
    }

    fn store(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    fn add_line(
        &mut self,
        line: u32,
        text: &str,
        location: &Location,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let is_comment = text.starts_with('#');
        let trimmed = without_trailing_spaces(text);
        if trimmed.is_empty() || is_comment && !text.contains('\r') {
            return Ok(());
        }
        let reads_intent = self.syntax == Syntax::Agentsignore;
        let is_plain = !intent::may_slip(trimmed, location);
        if !is_plain && decode::is_damaged(text) {
            if !reads_intent {
                self.damaged.push(line);
                return Ok(());
            }
            if text.split('\r').map(intent::without_comment).any(decode::is_damaged) {
                return Err(Error::bad_line(
                    line,
                    "has a NUL or bytes that are not text; save the whole file as UTF-8",
                ));
            }
        }
        let typed = self.store(trimmed);
        let negated = trimmed.starts_with('!');
        let as_git_reads =
            Reading { line, negated, pattern: typed.start + usize::from(negated)..typed.end, typed };
        if reads_intent && !is_plain {
            self.add_intent(&as_git_reads, text, location, budget)?;
        }
        // Git's own reading comes last, so that no other reading of the line can undo it.
        self.readings.extend((!is_comment).then_some(as_git_reads));
        Ok(())
    }

    fn add_intent(
        &mut self,
        as_git_reads: &Reading,
        text: &str,
        location: &Location,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let line = as_git_reads.line;
        let intent = intent::read(text, location, budget)
            .map_err(|_| Error::bad_line(line, "has braces or a list that stand for too many patterns"))?;
        for (negated, pattern) in intent.readings {
            if negated != as_git_reads.negated || pattern != self.pattern_text(as_git_reads) {
                let pattern = self.store(&pattern);
                self.readings.push(Reading { line, negated, pattern, typed: as_git_reads.typed.clone() });
            }
        }
        if !intent.slips.is_empty() {
            let fix = (intent.outcome != Outcome::Unclear).then(|| intent.fix.join("\n"));
            self.slipped.push(SlippedLine { line, slips: intent.slips, outcome: intent.outcome, fix });
        }
        Ok(())
    }
}

pub fn too_large() -> Error {
    Error::rules_unreadable("it is over 8 MiB")
}
