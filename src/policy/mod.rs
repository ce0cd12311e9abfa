//! A project's rules and a name → one [`Decision`].
//!
//! [`Policy::judge`] decides a spelled path. [`OpenDirectory`] gives the same decision for many entries of one
//! directory, and hands on to it those that take more than the directory's own scopes.

mod decision;
mod directory;
mod gitignored;
mod hidden;
mod judge;
mod linked_rules;
mod protected;
mod routes;
mod scope;

pub use decision::{Cause, Decision, Judgement, RuleId, Visibility};
pub use directory::{OpenDirectory, Place};
pub use hidden::Inside;
pub use judge::{MAX_PATH_CHARACTERS, Policy, outside_roots};
pub use linked_rules::{check_is_out_of_reach, names_its_place};
pub use protected::{check_can_go, linked_waypoints};
pub use scope::{Precedence, Scope, excluding};
