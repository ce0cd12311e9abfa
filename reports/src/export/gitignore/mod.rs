//! All of a project's rules → one file in git's plain syntax.
//!
//! Under git it hides all that the guard hides. Where git's syntax cannot say a rule exactly, it hides more.
//!
//! The guard applies each file on its own, but in one file a `!` line undoes all that is above it. So each `!`
//! line is followed by what the earlier files say about the paths that it matches.

mod join;
mod line;
mod overlap;
mod print;
mod render;
mod spellings;
#[cfg(test)]
mod tests;

pub use join::Joined;
pub use render::{render, state_after_way_down};
