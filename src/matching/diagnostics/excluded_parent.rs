//! A `!` line for something inside a directory that stays excluded.
//!
//! Its fix opens each directory on the way and excludes that directory's contents again. That is offered only
//! where it reveals nothing but what `!` lines name inside that directory.

use rustc_hash::FxHashMap;

use super::diagnostic::{Diagnostic, DiagnosticCode};
use crate::glob::{Case, Name, Query};
use crate::matching::rule_set::RuleSet;
use crate::rules::Reading;
use crate::rules::intent::{comment_of, protect};
use crate::rules::pattern::{Part, literal};
use crate::text::unicode::same_when_folded;

/// The most directories that a fix opens, lines that it repeats, and later lines that it is checked against.
const MAX_LINES: usize = 64;
/// A fix is many times longer than its line, so past this much text a file gets no more of them.
const MAX_FIX_BYTES: usize = 1 << 20;

/// A `!` line whose directories are all spelled out.
struct Exception<'a> {
    reading: &'a Reading,
    parents: Vec<&'a str>,
}

pub struct ExcludedParents<'a> {
    set: &'a RuleSet,
    /// The `!` readings with a wildcard before their last name, which can match in more than one directory.
    wide: Vec<(&'a Reading, Vec<Part<'a>>)>,
    /// By excluded directory, the lines so far that have a fix.
    earlier: FxHashMap<String, Vec<Exception<'a>>>,
    last_exclusion: u32,
    fix_bytes: usize,
}

impl<'a> ExcludedParents<'a> {
    pub fn new(set: &'a RuleSet) -> Self {
        let mut wide = Vec::new();
        for reading in set.rules.readings.iter().filter(|reading| reading.negated) {
            let Ok(pattern) = set.rules.pattern(reading) else { continue };
            if literal_names(&pattern.parts).len() < pattern.parts.len() - 1 {
                wide.push((reading, pattern.parts));
            }
        }
        Self { set, wide, earlier: FxHashMap::default(), last_exclusion: 0, fix_bytes: 0 }
    }

    /// Must be given the readings of every line, in order.
    pub fn pass(&mut self, readings: &[Reading]) {
        if readings.iter().any(|reading| !reading.negated) {
            self.last_exclusion = readings[0].line;
        }
    }

    /// Of the line that was passed last.
    pub fn diagnose(&mut self, readings: &'a [Reading]) -> Option<Diagnostic> {
        // Git's own reading comes last, and the most corrected one just before it.
        let (as_git_reads, others) = readings.split_last()?;
        self.diagnose_reading(others.last().unwrap_or(as_git_reads))
    }

    fn diagnose_reading(&mut self, reading: &'a Reading) -> Option<Diagnostic> {
        let parts = reading.negated.then(|| self.set.rules.pattern(reading).ok())??.parts;
        let parents = &parts[..parts.len() - 1];
        let names = literal_names(parents);
        let (depth, excluder) = self.first_excluded(&names)?;
        let names = &names[..=depth];
        let directory = names.join("/");
        let mut message = format!("this line can never work: nothing returns under {directory}/, and ");
        message += &match excluder {
            0 => "it is an ignore file's name".to_owned(),
            line => format!("line {line} excludes it"),
        };
        let parents: Option<Vec<_>> = parents.iter().map(|part| part.name()).collect();
        let is_one_line = !self.set.rules.typed(reading).contains('\r');
        let may_fix = is_one_line && self.fix_bytes < MAX_FIX_BYTES && (1..reading.line).contains(&excluder);
        let fix = parents
            .filter(|parents| may_fix && parents.len() <= MAX_LINES)
            .map(|parents| self.fix(Exception { reading, parents }, names, directory));
        if let Some(Err(advice)) = &fix {
            message += advice;
        }
        Some(Diagnostic::new(reading.line, DiagnosticCode::ExcludedParent, message, fix.and_then(Result::ok)))
    }

    /// The depth of the first of these directories that is excluded, and the line that excludes it.
    fn first_excluded(&self, names: &[String]) -> Option<(usize, u32)> {
        let (mut state, mut inside, mut scratch) = (self.set.start(), Vec::new(), Vec::new());
        for (depth, name) in names.iter().enumerate() {
            let query = Query::new(Name::new(name, &mut scratch), true, Case::Sensitive);
            let decided = self.set.step(&state, &query, Some(&mut inside)).map(|it| self.set.reading(it));
            if let Some(excluder) = decided.filter(|reading| !reading.negated) {
                return Some((depth, excluder.line));
            }
            std::mem::swap(&mut state, &mut inside);
        }
        None
    }

    /// The fix, or the advice that takes its place. `names` lead to the excluded `directory`.
    fn fix(
        &mut self,
        exception: Exception<'a>,
        names: &[String],
        directory: String,
    ) -> Result<String, String> {
        let line = exception.reading.line;
        let later = &self.wide[self.wide.partition_point(|(reading, _)| reading.line <= line)..];
        let reaches_in = later
            .iter()
            .rev()
            .enumerate()
            .find(|(count, (_, parts))| *count == MAX_LINES || may_match_below(parts, names));
        if let Some((_, (reading, _))) = reaches_in {
            return Err(format!(
                "; move it below line {}, which could reveal more once that is opened",
                reading.line
            ));
        }
        // Excluding the contents again would undo the earlier lines for this directory, so they are repeated.
        // That must not carry them past an exclusion.
        let group = self.earlier.entry(directory).or_default();
        if let Some(first) = group.first().map(|first| first.reading.line)
            && (first < self.last_exclusion || group.len() == MAX_LINES)
        {
            return Err(format!("; mend line {first} first"));
        }
        let rules = &self.set.rules;
        let mut lines = Vec::from_iter(comment_of(rules.typed(exception.reading)).map(str::to_owned));
        group.push(exception);
        let mut opened = Vec::new();
        for Exception { parents, .. } in group.iter() {
            for depth in names.len()..=parents.len() {
                let path = parents[..depth].join("/");
                if !opened.contains(&path) {
                    lines.push(format!("!{}", protect(&format!("/{path}/"))));
                    lines.push(protect(&format!("/{path}/*")));
                    opened.push(path);
                }
            }
        }
        lines.extend(group.iter().map(|it| format!("!{}", protect(rules.pattern_text(it.reading)))));
        let fix = lines.join("\n");
        self.fix_bytes += fix.len();
        Ok(fix)
    }
}

/// The names that the parts start with, as far as they have no wildcard.
fn literal_names(parts: &[Part]) -> Vec<String> {
    parts.iter().map_while(|part| literal(part.name()?)).collect()
}

/// Whether a pattern may match something below a directory without naming that directory.
fn may_match_below(parts: &[Part], directory: &[String]) -> bool {
    let names = literal_names(parts);
    let is_deep_enough = parts.len() > directory.len() || parts.contains(&Part::AnyDirectories);
    names.len() < directory.len()
        && is_deep_enough
        && names.iter().zip(directory).all(|(one, other)| same_when_folded(one, other))
}
