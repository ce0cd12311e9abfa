//! Rules → the same rules in another program's format.

pub mod gitignore;
pub mod permissions;
pub mod placed;
