//! Guards a shell: what a command does to files, and what of its output must be withheld.
//!
//! Nothing here does I/O or decides whether a path is hidden. A [`Check`] or a [`Redactor`] puts
//! [`Question`]s to its caller, who answers them from the disk and from the guard.

mod command;
mod escapes;
mod facts;
#[path = "../../src/catalog/generated.rs"]
mod generated;
mod output;
mod paths;
#[cfg(test)]
#[path = "../tests/support/project.rs"]
mod project;
#[cfg(test)]
#[path = "../tests/support/properties.rs"]
mod properties;
#[cfg(test)]
extern crate self as agentsignore_shell;

pub use command::{Check, Refusal, Verdict};
pub use facts::{Action, Answer, Facts, Kind, Listing, Pending, Question, Stat};
pub use output::{PLACEHOLDER, Redactor};
pub use paths::Place;
