//! Globs for one name, matched against a name.
//!
//! [`policy`] says in which [`view`]s a glob and a name are compared. The [`literals`] of a glob make a
//! [`screen`] that keeps most names away from the [`engine`], which asks the `ignore` crate.

mod cost;
mod dialect;
mod engine;
mod literals;
mod name;
mod policy;
mod screen;
mod set;
mod single;
mod view;

pub use engine::{Engine, Member};
pub use literals::{Anchor, Literal, literals};
pub use name::{Case, Name, Query};
pub use policy::Role;
pub use set::GlobSet;
pub use single::{Glob, Screening, Shape};
