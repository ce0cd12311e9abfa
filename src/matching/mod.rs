//! Rules → which of them decides a path.
//!
//! A [`RuleSet`] is a tree of one-name globs that is stepped down a name at a time. An [`index`] of
//! literals finds the few globs that could match a name, and the `ignore` crate matches their wildcards.

mod diagnostics;
mod engine;
mod glob;
mod index;
mod matcher;
mod name;
mod rule_set;
mod screen;
mod view;

pub use diagnostics::{Diagnostic, diagnose};
pub use glob::glob_matches;
pub use matcher::{Explanation, Matcher, MatcherOptions, RuleLine};
pub use name::{Case, Name, Query};
pub use rule_set::{RuleSet, State};
