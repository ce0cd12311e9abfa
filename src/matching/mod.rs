//! Rules → which of them decides a path.
//!
//! A [`RuleSet`] is a [`tree`] of one-name globs that is stepped down a name at a time. An [`index`] of
//! literals finds the few globs that could match a name, and [`workload`] limits how many those can be.

mod diagnostics;
mod index;
mod matcher;
mod rule_set;
mod tree;
mod workload;

pub use diagnostics::{Diagnostic, DiagnosticCode, diagnose};
pub use matcher::{Explanation, Matcher, MatcherOptions, PathStatus, RuleLine};
pub use rule_set::{RuleSet, State};
