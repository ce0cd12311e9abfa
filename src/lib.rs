//! Decides which paths an AI agent must not have. Nothing here does I/O: a host supplies the facts.
//!
//! Data flows one way: text → [`rules`] → [`matching`]; a spelling → [`paths`] → the names it has on a
//! [`disk`]; names and rules → a [`guard`]'s verdict.

pub mod access;
pub mod catalog;
pub mod disk;
pub mod error;
pub mod export;
pub mod glob;
pub mod guard;
pub mod matching;
pub mod paths;
pub mod rules;
pub mod search;
pub mod text;
