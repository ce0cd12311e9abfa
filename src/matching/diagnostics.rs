//! What is wrong with an ignore file, and how to mend it.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::rule_set::RuleSet;
use crate::glob::{Case, Name, Query};
use crate::rules::intent::Slip;
use crate::rules::pattern::{Flaw, Part, literal};
use crate::rules::{Reading, Rules, SlippedLine};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u32,
    pub code: &'static str,
    pub message: String,
    /// What to put in the line's place: several lines, one, or none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

impl Diagnostic {
    pub fn new(line: u32, code: &'static str, message: impl Into<String>, fix: Option<String>) -> Self {
        Self { file: None, line, code, message: message.into(), fix }
    }
}

/// In the order of the lines.
pub fn diagnose(set: &RuleSet) -> Vec<Diagnostic> {
    let rules = &set.rules;
    let mut found = Vec::new();
    let mut slipped = rules.slipped.iter().peekable();
    let mut damaged = rules.damaged.iter().peekable();
    let mut duplicates = duplicates(rules);
    let mut lines = rules.readings.chunk_by(|one, other| one.line == other.line).peekable();
    let last_line = rules.readings.iter().map(|reading| reading.line).chain(rules.damaged.last().copied());
    for line in 1..=last_line.chain(rules.slipped.last().map(|slipped| slipped.line)).max().unwrap_or(0) {
        if damaged.next_if_eq(&&line).is_some() {
            found.push(Diagnostic::new(
                line,
                "undecodable",
                "this line is not text, so it matches nothing",
                None,
            ));
        }
        let slip = slipped.next_if(|slipped| slipped.line == line);
        found.extend(slip.map(of_slips));
        let Some(readings) = lines.next_if(|readings| readings[0].line == line) else { continue };
        let flaws: Option<Vec<Flaw>> = readings.iter().map(|reading| rules.pattern(reading).err()).collect();
        match flaws {
            Some(flaws) => {
                found.extend(slip.is_none_or(|slip| !slip.withheld).then(|| of_flaw(line, flaws[0])))
            }
            None => found.extend(readings.iter().find_map(|reading| dead_exception(set, reading))),
        }
        found.extend(duplicates.remove(&line));
    }
    found
}

fn of_slips(slipped: &SlippedLine) -> Diagnostic {
    let describe = |slip: &Slip| match slip {
        Slip::LineEnd => ("line-end", "git does not end a line at a lone CR"),
        Slip::Whitespace => ("whitespace", "git takes the blanks around this line as part of the name"),
        Slip::Comment | Slip::TightComment => {
            ("trailing-comment", "git takes a comment after a pattern as part of the name")
        }
        Slip::Braces => ("braces", "git takes braces literally"),
        Slip::Backslash => ("backslash", "git takes a backslash as an escape, not as a separator"),
        Slip::DotSlash => ("dot-slash", "git matches nothing with a leading ./"),
        Slip::Brackets => ("brackets", "git takes brackets as a choice of one character"),
    };
    let causes: Vec<_> = slipped.slips.iter().map(|slip| describe(slip).1).collect();
    let outcome = if slipped.withheld {
        "so does a ! line here, which reveals nothing on a guess"
    } else {
        "here it is also read as it was meant"
    };
    let message = format!("{}; {outcome}", causes.join("; "));
    Diagnostic::new(slipped.line, describe(&slipped.slips[0]).0, message, Some(slipped.fix.clone()))
}

fn of_flaw(line: u32, flaw: Flaw) -> Diagnostic {
    let cause = match flaw {
        Flaw::EmptyName => "it has an empty name",
        Flaw::DotName => "paths are matched without . and .., and only below this file's directory",
        Flaw::BadClass => "a [ is not closed or names an unknown class; write \\[ for the character",
        Flaw::DanglingBackslash => "it ends in a backslash that escapes nothing",
    };
    Diagnostic::new(line, "never-matches", format!("this pattern can match nothing: {cause}"), None)
}

/// Of two equal lines, the one that can go without changing a verdict.
fn duplicates(rules: &Rules) -> FxHashMap<u32, Diagnostic> {
    let mut found = FxHashMap::default();
    let mut earlier = FxHashMap::default();
    let mut last_line_that = [0; 2];
    for readings in rules.readings.chunk_by(|one, other| one.line == other.line).filter(|it| it[0].line > 0) {
        let (reading, line) = (&readings[0], readings[0].line);
        let first = earlier.entry(rules.typed(reading)).or_insert(line);
        if *first != line {
            let is_overruled = last_line_that[usize::from(!reading.negated)] > *first;
            let (spare, kept) =
                if is_overruled { (std::mem::replace(first, line), line) } else { (line, *first) };
            let message = format!("line {kept} says the same");
            found.insert(spare, Diagnostic::new(spare, "duplicate", message, Some(String::new())));
        }
        readings.iter().for_each(|reading| last_line_that[usize::from(reading.negated)] = line);
    }
    found
}

/// A `!` line for something inside a directory that stays excluded.
fn dead_exception(set: &RuleSet, reading: &Reading) -> Option<Diagnostic> {
    let pattern = reading.negated.then(|| set.rules.pattern(reading).ok())??;
    let parents = &pattern.parts[..pattern.parts.len() - 1];
    let globs: Vec<&str> = parents
        .iter()
        .map_while(|part| if let Part::Name(glob) = part { Some(*glob) } else { None })
        .collect();
    let (mut state, mut inside, mut scratch) = (set.start(), Vec::new(), Vec::new());
    for (depth, glob) in globs.iter().enumerate() {
        let name = literal(glob)?;
        let query = Query::new(Name::new(&name, &mut scratch), true, Case::Sensitive);
        let decided = set.step(&state, &query, Some(&mut inside)).map(|number| set.reading(number));
        if let Some(excluder) = decided.filter(|excluder| !excluder.negated) {
            let cause = if excluder.line == 0 {
                "it is an ignore file's name".into()
            } else {
                format!("line {} excludes it", excluder.line)
            };
            let message = format!(
                "this line can never work: nothing returns under {}/, and {cause}",
                globs[..=depth].join("/")
            );
            let can_mend = (1..reading.line).contains(&excluder.line)
                && globs.len() == parents.len()
                && globs.len() <= 64;
            let fix = can_mend.then(|| reopening(&globs, depth, set.rules.pattern_text(reading)));
            return Some(Diagnostic::new(reading.line, "excluded-parent", message, fix));
        }
        std::mem::swap(&mut state, &mut inside);
    }
    None
}

/// Opens each parent from `depth` on and excludes its contents again, so that only the pattern returns.
fn reopening(parents: &[&str], depth: usize, pattern: &str) -> String {
    let directories = (depth..parents.len()).map(|last| parents[..=last].join("/"));
    directories.map(|directory| format!("!/{directory}/\n/{directory}/*\n")).collect::<String>()
        + "!"
        + pattern
}
