//! Rules → the same rules in another program's format.

pub mod gitignore;
pub mod permissions;
mod placed;

pub use placed::Placed;
