//! Decides which paths an AI agent must not have. Nothing here does I/O: a host supplies the facts.
//!
//! The modules are layers, each importing only from those above it here. `docs/architecture.md` follows a
//! call through them.

// What every layer may use.
pub mod access;
pub mod catalog;
pub mod error;
mod shared_enums;
pub mod text;
pub mod waiting;

// A spelling → its names.
pub mod paths;

// An ignore file's bytes → the line that decides a name.
pub mod rules;

pub mod glob;

pub mod matching;

// Names → where they lead on a disk.
pub mod disk;

// A disk → its ignore files → one decision for a name → an answer.
pub mod project;

pub mod policy;

pub mod query;

// The lines of a file that match a search.
pub mod search;
