//! Rules → which of them decides a path.
//!
//! A [`RuleSet`] is a tree of one-name globs that is stepped down a name at a time. An [`index`] of
//! literals finds the few globs that could match a name, and the `ignore` crate matches their wildcards.

mod diagnostics;
mod index;
mod matcher;
mod rule_set;

pub use diagnostics::{Diagnostic, diagnose};
pub use matcher::{Explanation, Matcher, MatcherOptions, RuleLine};
pub use rule_set::{RuleSet, State};
