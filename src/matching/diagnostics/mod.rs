//! What is wrong with an ignore file, and how to mend it.

mod diagnostic;
mod duplicates;
mod excluded_parent;
mod slips;

pub use diagnostic::{Diagnostic, DiagnosticCode};

use super::rule_set::RuleSet;
use crate::rules::intent::Outcome;
use excluded_parent::ExcludedParents;

/// In the order of the lines. Each fix holds for the file as it is, so they are applied one at a time.
pub fn diagnose(set: &RuleSet) -> Vec<Diagnostic> {
    let rules = &set.rules;
    let mut found = Vec::new();
    let mut damaged = rules.damaged.iter().peekable();
    let mut slipped = rules.slipped.iter().peekable();
    let mut lines = rules.lines().peekable();
    let spare_lines = duplicates::spare_lines(rules);
    let mut excluded_parents = ExcludedParents::new(set);
    for line in 1..=rules.line_count {
        if damaged.next_if_eq(&&line).is_some() {
            let message = "this line is not text, so it matches nothing";
            found.push(Diagnostic::new(line, DiagnosticCode::Undecodable, message, None));
        }
        let slip = slipped.next_if(|slipped| slipped.line == line);
        found.extend(slip.map(slips::of_slips));
        let Some(readings) = lines.next_if(|readings| readings[0].line == line) else { continue };
        excluded_parents.pass(readings);
        // Until a line is read as it was meant, what else git makes of it is beside the point.
        if slip.is_none_or(|slip| slip.outcome == Outcome::ReadAsMeant) {
            found.extend(excluded_parents.diagnose(readings));
            if readings.iter().all(|reading| rules.pattern(reading).is_err()) {
                found.extend(rules.pattern(&readings[0]).err().map(|flaw| slips::of_flaw(line, flaw)));
            }
        }
        if let Some(kept) = spare_lines.get(&line) {
            let message = format!("line {kept} says the same");
            found.push(Diagnostic::new(line, DiagnosticCode::Duplicate, message, Some(String::new())));
        }
    }
    found
}
