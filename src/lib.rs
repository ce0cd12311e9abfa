//! Decides which paths an AI agent must not have. Nothing here does I/O: a host supplies the facts.
//!
//! Data flows one way: text → [`rules`] → [`matching`]; a spelling → [`paths`] → the names it has on a
//! [`disk`]; names and rules → a [`guard`]'s verdict.

mod bytes;
pub mod disk;
pub mod error;
pub mod guard;
pub mod matching;
pub mod paths;
pub mod permissions;
pub mod rules;
pub mod search;
mod unicode;
